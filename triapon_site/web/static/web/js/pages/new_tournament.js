// Shows only the fields that apply, and keeps the tournament's longest time current.

import { ask } from "../net.js";
import { byId } from "../text.js";

const form = byId("new-tournament");
const fields = form.elements;
let latest;

function showFields() {
  for (const field of form.querySelectorAll("[data-when]")) {
    const [name, value] = field.dataset.when.split("=");
    field.hidden = fields[name].value !== value;
  }
}

form.addEventListener("change", async () => {
  showFields();
  const names = ["format", "rounds", "round_days", "starts_at", "ends_at"];
  const query = (latest = new URLSearchParams(names.map((name) => [name, fields[name].value])));
  const { text } = await ask("GET", `${form.dataset.longestUrl}?${query}`).catch(() => ({ text: "" }));
  if (query === latest) Object.assign(byId("longest"), { textContent: text, hidden: !text });
});
showFields();
