// The game page's tabs and its chat.

import { tabs } from "../tabs.js";
import { byId } from "../text.js";

export class Chat {
  #list = byId("chat");
  #seen = 0;

  constructor(gameId, announce) {
    Object.assign(this, { key: `chat ${gameId}`, announce });
    tabs(byId("tabs"), () => this.#list && this.#show());
    const form = byId("chat-form");
    if (!form) return;
    const field = form.elements.text;
    // More may have been typed while the message was on its way.
    form.addEventListener("answered", ({ detail: { text } }) => {
      const typed = field.value.trimStart();
      if (typed.startsWith(text)) field.value = typed.slice(text.length).trimStart();
    });
    addEventListener("beforeunload", (event) => field.value.trim() && event.preventDefault());
  }

  get lastId() {
    return Number(this.#list?.lastElementChild?.dataset.id ?? 0);
  }

  /** `messages` are HTML from the server. */
  add(messages) {
    if (!this.#list || !messages.length) return;
    const known = this.lastId;
    byId("no-chat")?.remove();
    this.#list.insertAdjacentHTML("beforeend", messages.join(""));
    const fresh = this.#theirsAfter(known).map(
      ({ children: [author, text] }) => `${author.textContent}: ${text.textContent}`,
    );
    if (fresh.length) this.announce(fresh.join(" "));
    this.#show();
  }

  /** What a moderator has hidden. */
  drop(ids) {
    for (const id of ids) this.#list?.querySelector(`[data-id="${id}"]`)?.remove();
    if (ids.length) this.#show();
  }

  #theirsAfter(id) {
    const theirs = [...this.#list.querySelectorAll("[data-id]:not([data-own])")];
    return theirs.filter((message) => Number(message.dataset.id) > id);
  }

  #show() {
    const isOpen = !byId("chat-panel").hidden;
    if (isOpen) this.#seen = this.lastId;
    try {
      this.#seen = Math.max(this.#seen, Number(localStorage.getItem(this.key)));
      if (isOpen) localStorage.setItem(this.key, this.#seen);
    } catch {
      // Without storage, what was read is forgotten when the page closes.
    }
    const unseen = this.#theirsAfter(this.#seen).length;
    byId("unseen").textContent = unseen;
    byId("unseen").hidden = !unseen;
    this.#list.scrollTop = this.#list.scrollHeight;
  }
}
