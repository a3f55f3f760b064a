// The game page's private notes, saved as they are typed.

import { api } from "../net.js";
import { byId, gettext } from "../text.js";

const TYPING_PAUSE = 700;
const RETRY_PAUSE = 5000;

export function keepNotes(url) {
  const note = byId("note");
  if (!note) return;
  let saved = note.value;
  let timer;
  // One request at a time, or an older text could arrive after a newer one.
  let queue = Promise.resolve();
  async function save() {
    const text = note.value;
    if (text === saved) return;
    try {
      await api("PUT", url, { text });
      saved = text;
      byId("note-status").textContent = gettext("Saved. Only you can see these notes.");
    } catch (failure) {
      byId("note-status").textContent = failure.message;
      if (failure.isPassing) later(RETRY_PAUSE);
    }
  }
  function later(wait) {
    clearTimeout(timer);
    timer = setTimeout(() => (queue = queue.then(save)), wait);
  }
  note.addEventListener("input", () => later(TYPING_PAUSE));
  note.addEventListener("blur", () => later(0));
  addEventListener("beforeunload", (event) => note.value !== saved && event.preventDefault());
}
