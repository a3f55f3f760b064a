// The analysis board's moves and variations, and its address. The server makes every change to them.

import { Failure, ask, fetchBoardState } from "../net.js";
import { byId, given } from "../text.js";

const START = "0";

/** A path names a place: "18" is after 18 moves of the main line, "18.1.2" within a variation. */
export class Study {
  #changes = Promise.resolve();
  #turn = 0;

  /** `onShow(boardState)` is called for each step, and `onFailure(text)` for what was refused or lost. */
  constructor(onShow, onFailure) {
    Object.assign(this, given("study"), { onShow, onFailure, list: byId("moves") });
    this.#highlight(this.at);
    this.shown = this.at;
    this.list.addEventListener("click", ({ target }) => {
      const path = target.closest("button")?.dataset.path;
      if (path) this.go(path);
    });
    for (const button of document.querySelectorAll("[data-go]"))
      button.onclick = () => this.#step(button.dataset.go);
    addEventListener("keydown", (event) => {
      const way = { ArrowLeft: "back", ArrowRight: "forward" }[event.key];
      const isForUs = !event.defaultPrevented && !event.altKey && !event.target.matches("input, textarea, select");
      if (way && isForUs && this.list.offsetParent) this.#step(way);
    });
    addEventListener("popstate", ({ state }) => state && this.change(state, "replaceState"));

    const long = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    if (long.moves) this.change({ at: "", ...long }, "replaceState");
    else if (!this.is_refused) this.#follow("replaceState");
  }

  /** What the list says of the move that leads to `path`. */
  place(path = this.at) {
    return this.#button(path)?.dataset ?? this.start;
  }

  #button(path) {
    return this.list.querySelector(`[data-path="${path}"]`);
  }

  #step(way) {
    let path = { first: START, back: this.place().back, forward: this.place().next, last: this.at }[way];
    while (way === "last" && this.place(path).next) path = this.place(path).next;
    if (path && path !== this.at) this.go(path);
  }

  /** Returns whether the board shows `path`: a slow answer must not undo a later step. */
  async go(path) {
    const turn = ++this.#turn;
    const { before, past, move, repeats } = this.place(path);
    this.#highlight(path);
    try {
      const query = [past, this.query, repeats && `repeats=${repeats}`].filter(Boolean).join("&");
      const boardState = await fetchBoardState(before, move, query);
      if (turn === this.#turn) this.#show(boardState, "replaceState");
      return turn === this.#turn;
    } catch (failure) {
      if (turn === this.#turn) this.#highlight(this.shown);
      this.onFailure(failure.message);
      return false;
    }
  }

  /** Sends `fields` with the address, after any change that is on its way. Returns whether it was made. */
  change(fields, entry = "pushState") {
    return (this.#changes = this.#changes.then(async () => {
      try {
        const answer = await ask("POST", location.pathname, { ...this.fields, at: this.at, ...fields });
        if (answer.refused) throw new Failure(answer.refused, 400);
        const { html, board, ...study } = answer;
        const isNew = study.address !== this.address;
        this.#turn++;
        this.list.innerHTML = html;
        Object.assign(this, study).#highlight(study.at);
        // Back undoes a change, but not each step.
        this.#show(board, isNew ? entry : "replaceState");
        return true;
      } catch (failure) {
        this.onFailure(failure.message);
        return false;
      }
    }));
  }

  /** For a hint: the position, and enough of what led to it to know its repetitions. */
  recent({ position, past }) {
    const moves = [];
    for (let place = this.place(this.shown); place.move && position.split(" ")[3] !== "0"; ) {
      moves.unshift(place.move);
      [position, past, place] = [place.before, place.past, this.place(place.back)];
    }
    const { ending, capturers } = Object.fromEntries(new URLSearchParams(past));
    return { position, ending, capturers, moves };
  }

  #show(boardState, entry) {
    this.shown = this.at;
    this.#follow(entry);
    this.onShow(boardState);
  }

  #follow(entry) {
    const fields = { ...this.fields, at: this.at };
    for (const field of document.querySelectorAll("[data-study]")) field.value = fields[field.name];
    try {
      history[entry](fields, "", `${this.address}${this.address.endsWith("?") ? "" : "&"}at=${this.at}`);
    } catch {
      // Safari refuses more than a hundred in ten seconds, as when an arrow key is held.
    }
  }

  #highlight(path) {
    this.at = path;
    const current = this.#button(path);
    const buttons = this.list.querySelectorAll("button");
    for (const button of buttons) {
      button.ariaCurrent = button === current ? "step" : null;
      // One tab stop for the list, however long the game.
      button.tabIndex = button === (current ?? buttons[0]) ? 0 : -1;
    }
    this.list.scrollTop = (current?.offsetTop ?? 0) - this.list.clientHeight / 2;
  }
}
