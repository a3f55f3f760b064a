// Forms that call the API, so that a page can do whatever a program can.
//
//   data-api="POST ADDRESS"        the request, with {% url %}; the form's fields are its JSON body
//   data-ask="Really?"             ask first (on any form)
//   data-done="Saved."             stay on the page and say so
//   data-then="/games/{id}"        go there, with values from the answer
//
// Give it method="post", or its fields would land in the address if this module failed to load.
// With neither of the last two the page reloads, unless it handles the "answered" event itself.

import { isSure, toast } from "./dialog.js";
import { api } from "./net.js";
import { once } from "./once.js";
import { element } from "./text.js";

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "number" || "number" in field.dataset) return field.value ? Number(field.value) : null;
  return field.value;
}

function bodyOf(form) {
  const body = {};
  for (const field of form.elements) {
    if (!field.name || field.disabled || (field.type === "radio" && !field.checked)) continue;
    body[field.name] = valueOf(field);
  }
  return body;
}

function follow(form, answer) {
  if (form.dataset.done) toast(form.dataset.done);
  if (form.dataset.then)
    return location.assign(form.dataset.then.replace(/\{(\w+)\}/g, (_, name) => answer[name]));
  const event = new CustomEvent("answered", { bubbles: true, cancelable: true, detail: answer });
  // A live update may have replaced the form meanwhile.
  if ((form.isConnected ? form : document).dispatchEvent(event) && !form.dataset.done) location.reload();
}

async function send(form) {
  const [method, path] = form.dataset.api.split(" ");
  const body = bodyOf(form);
  form.querySelector(".notice.error")?.remove();
  try {
    await once(form.dataset.api, body, async (key) => {
      const sent = Object.keys(body).length ? body : undefined;
      follow(form, await api(method, path, sent, { "Idempotency-Key": key }));
    });
  } catch (failure) {
    if (!form.isConnected || !form.matches(".stack, .card")) return toast(failure.message);
    form.append(element("p", { class: "notice error", role: "alert" }, failure.message));
  }
}

const busy = new WeakSet();

export async function onSubmit(event) {
  const form = event.target;
  if (!form.dataset.api && !form.dataset.ask) return;
  event.preventDefault();
  if (busy.has(form)) return;
  if (form.dataset.ask && !(await isSure(form.dataset.ask, form.querySelector("button").textContent))) return;
  if (!form.dataset.api) return form.submit();
  busy.add(form);
  await send(form).finally(() => busy.delete(form));
}
