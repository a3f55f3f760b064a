// Steps through the list of moves. Each button holds its move, and the position and its past before it.

import { toast } from "../dialog.js";
import { fetchBoardState } from "../net.js";
import { byId, element, marble } from "../text.js";

/** The way that a key steps, unless it is meant for a field, the board or the browser. */
export function wayOf(event) {
  const isTaken = event.defaultPrevented || event.altKey || event.target.matches("input, textarea, select");
  return isTaken ? undefined : { ArrowLeft: "back", ArrowRight: "forward" }[event.key];
}

/** Where a step from `at` leads among `length` moves, or null if it leads nowhere. */
export function destination(way, at, length) {
  const to = { first: 0, back: at - 1, forward: at + 1, last: length }[way];
  return to >= 0 && to <= length && to !== at ? to : null;
}

export class Line {
  /**
   * `start` is `{before, past}`. `onShow(boardState)` is called for each step, and `query` goes with each
   * request for one. `at` counts the moves that have been played.
   */
  constructor(start, onShow, query = "") {
    Object.assign(this, { start, onShow, query, list: byId("moves") });
    this.mark(this.length);
    this.list.addEventListener("click", ({ target }) => {
      const at = this.buttons.indexOf(target.closest("button"));
      if (at >= 0) this.go(at + 1);
    });
    for (const button of document.querySelectorAll("[data-go]"))
      button.onclick = () => this.#step(button.dataset.go);
    addEventListener("keydown", (event) => this.#step(wayOf(event)));
  }

  get buttons() {
    return [...this.list.querySelectorAll("button")];
  }

  get length() {
    return this.buttons.length;
  }

  #step(way) {
    const at = destination(way, this.at, this.length);
    if (at !== null) this.go(at);
  }

  boardStateAt(at) {
    const { before, past, move } = this.buttons[at - 1]?.dataset ?? this.start;
    return this.after({ position: before, past }, move);
  }

  after({ position, past }, move) {
    return fetchBoardState(position, move, [past, this.query].filter(Boolean).join("&"));
  }

  async go(at) {
    this.#highlight(at);
    try {
      const boardState = await this.boardStateAt(at);
      // A slow answer must not undo a later step.
      if (this.at !== at) return;
      this.shown = at;
      this.onShow(boardState);
    } catch (failure) {
      if (this.at === at) this.mark(this.shown);
      toast(failure.message);
    }
  }

  /** For a step that the board shows already. */
  mark(at) {
    this.shown = at;
    this.#highlight(at);
  }

  #highlight(at) {
    this.at = at;
    const buttons = this.buttons;
    const current = buttons[at - 1];
    for (const button of buttons) {
      button.ariaCurrent = button === current ? "step" : null;
      // One tab stop for the list, however long the game.
      button.tabIndex = button === (current ?? this.list.children[1]) ? 0 : -1;
    }
    this.list.scrollTop = (current?.offsetTop ?? 0) - this.list.clientHeight / 2;
  }

  /** Puts `html` in place of the rows from `row` on. */
  replaceRows(row, html) {
    const first = row ? this.list.querySelectorAll(":scope > span")[row] : this.list.firstChild;
    while (first?.isConnected) this.list.lastChild.remove();
    this.list.insertAdjacentHTML("beforeend", html);
  }

  /** Plays on from the present step, whose board state is `before`. Returns whether that changed the list. */
  add(before, { move, label, mover, narration }) {
    const [last, next] = [this.buttons[this.at - 1], this.buttons[this.at]];
    if (next?.dataset.move !== move) {
      while (this.list.lastChild && this.list.lastChild !== last) this.list.lastChild.remove();
      if (!last || "ryb".indexOf(mover) <= "ryb".indexOf(last.classList[0])) {
        this.list.append(element("span", {}, this.list.querySelectorAll("span").length + 1));
      }
      const kind = move.includes("x") ? `${mover} takes` : mover;
      const attributes = {
        type: "button",
        class: kind,
        title: narration,
        "data-before": before.position,
        "data-past": before.past,
        "data-move": move,
      };
      this.list.append(element("button", attributes, marble(mover), label));
    }
    this.mark(this.at + 1);
    return next?.dataset.move !== move;
  }
}
