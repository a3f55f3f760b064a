// The game page's chat.

import { tick } from "../clock.js";
import { tabs } from "../tabs.js";
import { byId } from "../text.js";

/** Sets up the tabs. Call the result whenever the chat has been replaced. */
export function followChat(gameId, announce) {
  const chat = byId("chat");
  const theirs = () => [...chat.querySelectorAll("[data-id]:not([data-own])")];
  const after = (id) => theirs().filter((message) => Number(message.dataset.id) > id);
  const newest = () => Number(theirs().at(-1)?.dataset.id ?? 0);
  let seen = 0;
  let announced = chat ? newest() : 0;

  function update() {
    if (!chat) return;
    const fresh = after(announced).map(
      (message) => `${message.children[0].textContent}: ${message.children[1].textContent}`,
    );
    if (fresh.length) announce(fresh.join(" "));
    announced = newest();
    const isOpen = !byId("chat-panel").hidden;
    if (isOpen) seen = announced;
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
  byId("chat-form")?.addEventListener("answered", ({ target }) => target.reset());
  return update;
}
