// Shows only the fields that apply, and keeps the estimate of the game's length current.

import { showFieldsThatApply, summaryIn, valuesOf } from "../options_form.js";
import { byId } from "../text.js";

const form = byId("new-game");
const fields = form.elements;
const estimate = summaryIn(byId("estimate"), form.dataset.estimateUrl);

function showFields() {
  showFieldsThatApply(form);
  byId("for-people").hidden = [fields.kind_1, fields.kind_2].every(({ value }) => value.startsWith("bot:"));
}

function update() {
  showFields();
  if (Number(fields.max.value) < Number(fields.seconds.value)) fields.max.value = fields.seconds.value;
  const query = valuesOf(form, ["kind", "seconds", "increment", "max", "kind_1", "kind_2", "opening"]);
  if (fields.weekend_pause.checked) query.set("weekend_pause", "on");
  estimate(query);
}

form.addEventListener("change", update);
// Going back, the browser fills the fields in again after this script has run, and sends no event.
addEventListener("pageshow", () => performance.getEntriesByType("navigation")[0]?.type !== "navigate" && update());
showFields();
