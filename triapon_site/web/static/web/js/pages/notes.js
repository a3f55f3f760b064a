// The game page's private notes, saved as they are typed.

import { api } from "../net.js";
import { byId, gettext } from "../text.js";

const TYPING_PAUSE = 700;
const RETRY_PAUSE = 5000;

/** `own` and `theirs` were both made from `base`. Nothing of either is dropped. */
function merged(base, own, theirs) {
  if (own === base || theirs.includes(own)) return theirs;
  return own.startsWith(base) ? theirs + own.slice(base.length) : `${theirs}\n\n${own}`;
}

export function keepNotes(url) {
  const note = byId("note");
  if (!note) return;
  let saved = note.defaultValue;
  // It may have arrived, even if no answer did.
  let sent = null;
  let timer;
  // One request at a time, or an older text could arrive after a newer one.
  let queue = Promise.resolve();
  /** Another tab or device may have written since. */
  async function catchUp() {
    const { text } = await api("GET", url);
    if (text !== saved && text !== sent) note.value = merged(saved, note.value, text);
    [saved, sent] = [text, null];
  }
  async function save() {
    if (note.value === saved && sent === null) return;
    try {
      await catchUp();
      sent = note.value;
      await api("PUT", url, { text: sent });
      [saved, sent] = [sent, null];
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
  // If this fails, saving tries again.
  note.addEventListener("focus", () => (queue = queue.then(catchUp).catch(() => {})));
  note.addEventListener("blur", () => later(0));
  addEventListener("beforeunload", (event) => note.value !== saved && event.preventDefault());
}
