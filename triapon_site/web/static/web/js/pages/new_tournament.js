// Shows only the fields that apply, and keeps the tournament's longest time current.

import { showFieldsThatApply, summaryIn, valuesOf } from "../options_form.js";
import { byId } from "../text.js";

const form = byId("new-tournament");
const longest = summaryIn(byId("longest"), form.dataset.longestUrl);

form.addEventListener("change", () => {
  showFieldsThatApply(form);
  longest(valuesOf(form, ["format", "rounds", "round_days", "starts_at", "ends_at"]));
});
showFieldsThatApply(form);
