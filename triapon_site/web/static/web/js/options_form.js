// For a form of options: fields that apply only to some choices, and a sentence that follows the choices.

import { ask } from "./net.js";

export function showFieldsThatApply(form) {
  for (const field of form.querySelectorAll("[data-when]")) {
    const [name, value] = field.dataset.when.split("=");
    field.hidden = form.elements[name].value !== value;
    // Or half an address, out of sight, would keep the form from being sent.
    for (const input of field.querySelectorAll("[type=email]")) input.disabled = field.hidden;
  }
}

export const valuesOf = (form, names) => new URLSearchParams(names.map((name) => [name, form.elements[name].value]));

// Answers may overtake each other, so only the last question's is shown.
export function summaryIn(element, url) {
  let latest;
  return async (query) => {
    latest = query;
    const { text } = await ask("GET", `${url}?${query}`).catch(() => ({ text: "" }));
    if (query === latest) Object.assign(element, { textContent: text, hidden: !text });
  };
}
