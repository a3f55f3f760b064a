// Shows only the fields that apply, and keeps the estimate of the game's length current.

import { ask } from "../net.js";
import { byId } from "../text.js";

const form = byId("new-game");
const fields = form.elements;
let latest;

function showFields() {
  for (const field of form.querySelectorAll("[data-when]")) {
    const [name, value] = field.dataset.when.split("=");
    field.hidden = fields[name].value !== value;
    // Or half an address, out of sight, would keep the form from being sent.
    for (const input of field.querySelectorAll("[type=email]")) input.disabled = field.hidden;
  }
  byId("for-people").hidden = [fields.kind_1, fields.kind_2].every(({ value }) => value.startsWith("bot:"));
}

async function update() {
  showFields();
  if (Number(fields.max.value) < Number(fields.seconds.value)) fields.max.value = fields.seconds.value;
  const names = ["kind", "seconds", "increment", "max", "kind_1", "kind_2", "opening"];
  const query = (latest = new URLSearchParams(names.map((name) => [name, fields[name].value])));
  if (fields.weekend_pause.checked) query.set("weekend_pause", "on");
  const { text } = await ask("GET", `${form.dataset.estimateUrl}?${query}`).catch(() => ({ text: "" }));
  if (query === latest) Object.assign(byId("estimate"), { textContent: text, hidden: !text });
}

form.addEventListener("change", update);
// Going back, the browser fills the fields in again after this script has run, and sends no event.
addEventListener("pageshow", () => performance.getEntriesByType("navigation")[0]?.type !== "navigate" && update());
showFields();
