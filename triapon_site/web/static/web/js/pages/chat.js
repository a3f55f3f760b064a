// The game page's chat and notes.

import { tick } from "../clock.js";
import { api } from "../net.js";
import { tabs } from "../tabs.js";
import { byId, gettext } from "../text.js";

const TYPING_PAUSE = 700;
const RETRY_PAUSE = 5000;

export function keepNotes(gameId) {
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
      await api("PUT", `/games/${gameId}/note`, { text });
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

/** Sets up the tabs. Call the result whenever the chat has been replaced. */
export function followChat(gameId, announce) {
  const chat = byId("chat");
  const theirs = () => [...chat.querySelectorAll("[data-id]:not([data-own])")];
  const after = (id) => theirs().filter((message) => Number(message.dataset.id) > id);
  const newest = () => Number(theirs().at(-1)?.dataset.id ?? 0);
  let seen = 0;
  let heard = chat ? newest() : 0;

  function update() {
    if (!chat) return;
    const fresh = after(heard).map(
      (message) => `${message.children[0].textContent}: ${message.children[1].textContent}`,
    );
    if (fresh.length) announce(fresh.join(" "));
    heard = newest();
    const isOpen = !byId("chat-panel").hidden;
    if (isOpen) seen = heard;
    try {
      seen = Math.max(seen, Number(localStorage.getItem(`chat ${gameId}`)));
      if (isOpen) localStorage.setItem(`chat ${gameId}`, seen);
    } catch {
      // Without storage, what was read is forgotten when the page closes.
    }
    byId("unseen").textContent = after(seen).length;
    byId("unseen").hidden = !after(seen).length;
    tick();
    chat.scrollTop = chat.scrollHeight;
  }
  tabs(byId("tabs"), update);
  byId("say")?.addEventListener("answered", ({ target }) => target.reset());
  return update;
}
