// Asking again before something final, and saying briefly how something went.

import { settle } from "./once.js";
import { byId } from "./text.js";

let fading;

export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => byId("toast").replaceChildren(), 3000 + 50 * text.length);
}

export function isSure(question, action) {
  const dialog = byId("question");
  byId("question-text").textContent = question;
  dialog.querySelector("[value=yes]").textContent = action;
  dialog.returnValue = "";
  dialog.showModal();
  // Its "Resign" may appear under the very finger that asked, and the board lies under its buttons.
  settle(dialog.firstElementChild);
  dialog.onsubmit = () => settle(byId("main"));
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true });
  });
}

export async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    toast(done);
  } catch {
    // Without https there is no clipboard, so the text is shown to copy by hand.
    window.prompt("", text);
  }
}
