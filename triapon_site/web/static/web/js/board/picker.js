// Builds a move from picked holes: the marble, where it goes, the capture, the blocker.
// What may be picked, and why something may not, comes from the board state's `choices`.

import { fill, gettext } from "../text.js";
import { CENTRES } from "./geometry.js";

export class Picker {
  /** `listener` has `progress(text, tone)`, `complete(move)` and `idle()`. */
  constructor(board, listener) {
    Object.assign(this, { board, listener, boardState: null, choices: null, parts: {}, hinted: [] });
    board.onPick = (hole, isDoubleTap) => this.pick(hole, isDoubleTap);
  }

  offer(boardState) {
    Object.assign(this, { boardState, choices: boardState.choices, parts: {}, hinted: [] });
    this.#decorate();
  }

  /** Keeps what is drawn, and takes no more picks. */
  close() {
    this.choices = null;
    this.board.decorate();
  }

  hint(holes) {
    this.hinted = holes;
    this.#decorate();
  }

  get isBegun() {
    return Boolean(this.parts.origin || this.parts.to);
  }

  get #triad() {
    return this.boardState.choices?.triads?.[`${this.parts.origin}-${this.parts.to}`];
  }

  /** The part of the move that is wanted next, if any. */
  get #wanted() {
    const { origin, to, capture, drop } = this.parts;
    if (!to) return origin || this.choices.place ? "to" : "origin";
    if (!this.#triad?.targets.length) return null;
    if (!capture) return "capture";
    return this.choices.drops && !drop ? "drop" : null;
  }

  pick(hole, isDoubleTap = false) {
    if (!this.choices || this.choices.pass) return;
    const wanted = this.#wanted;
    // A second tap would undo the first. Only a blocker can go where the last pick was.
    if (isDoubleTap && wanted !== "drop") return;
    if (this.parts.drop && !this.board.stones[hole]) return this.set({ ...this.parts, drop: hole });
    if (hole === this.parts.drop) return this.set({ ...this.parts, drop: undefined });
    const changesTarget = !wanted && this.#triad?.targets.includes(hole);
    if (wanted === "capture" || changesTarget) return this.#pickCapture(hole);
    if (wanted === "drop") {
      if (!this.board.stones[hole]) return this.set({ ...this.parts, drop: hole });
      return this.#refuse(gettext("%(hole)s is taken. The blocker needs an empty hole."), hole);
    }
    if (hole === this.parts.to) return this.set({});
    if (!this.choices.place) return this.#pickStep(hole);
    if (this.choices.place.includes(hole)) return this.set({ to: hole });
    this.#refuse(gettext("%(hole)s is taken. Choose an empty hole."), hole);
  }

  #pickStep(hole) {
    const { origin, to } = this.parts;
    const { reach } = this.choices;
    if (hole === origin && !to) return this.set({});
    if (reach[hole]) return this.set({ origin: hole });
    if (reach[origin]?.includes(hole)) return this.set({ origin, to: hole });
    if (to) return;
    if (this.boardState.stones[hole] === this.boardState.turn)
      return this.#refuse(gettext("%(hole)s is hemmed in."), hole);
    if (origin)
      return this.#refuse(gettext("That marble cannot reach %(hole)s. Choose a marked hole."), hole);
    this.listener.progress(gettext("First pick the marble to move."));
  }

  #pickCapture(hole) {
    const { targets, spared } = this.#triad;
    if (targets.includes(hole)) {
      // The marble that is spared after all needs its hole back.
      const drop = this.parts.drop === this.parts.capture ? undefined : this.parts.drop;
      return this.set({ ...this.parts, capture: hole, drop });
    }
    if (hole === this.parts.origin) return this.set({ origin: hole });
    if (spared[hole]) this.listener.progress(spared[hole], "bad");
  }

  #refuse(text, hole) {
    this.listener.progress(fill(text, { hole }), "bad");
  }

  set(parts) {
    this.preview(parts);
    const { origin, to, capture, drop } = parts;
    // The marble's own lines would crowd the marks of where it can go.
    if (origin && !to) this.board.guide();
    if (!this.isBegun) return this.listener.idle();
    const questions = {
      to: fill(gettext("Where should %(origin)s go?"), { origin }),
      capture: gettext("A Triad! Choose a marble to capture."),
      drop: gettext("Choose an empty hole for the blocker."),
    };
    if (this.#wanted) return this.listener.progress(questions[this.#wanted]);
    this.listener.complete(
      [origin && `${origin}-`, to, capture && `x${capture}`, drop && `@${drop}`].join(""),
    );
  }

  preview(parts) {
    const before = this.parts;
    this.parts = parts;
    const { origin, to, capture, drop } = parts;
    if (to) {
      const stones = { ...this.boardState.stones, [to]: this.boardState.turn };
      delete stones[origin];
      delete stones[capture];
      if (drop) stones[drop] = "x";
      const triads = this.#triad?.lines ?? this.boardState.triads;
      this.board.draw({ stones, triads, named: Object.values(parts) }, [`${before.to ?? origin}-${to}`]);
    } else {
      this.board.draw(this.boardState, [`${before.to}-${before.origin}`]);
    }
    this.#decorate();
  }

  #decorate() {
    if (!this.choices) return this.board.decorate();
    const { origin, to } = this.parts;
    const { place, reach = {}, triads } = this.choices;
    const roles = { chosen: [to ?? origin], hinted: this.hinted.filter((hole) => !to && hole !== origin) };
    if (this.#wanted === "capture") {
      const isOpponents = (hole) => this.board.stones[hole] !== this.boardState.turn;
      roles.target = this.#triad.targets;
      roles.spared = Object.keys(this.#triad.spared).filter(isOpponents);
    } else if (this.#wanted === "drop") {
      roles.drop = Object.keys(CENTRES).filter((hole) => !this.board.stones[hole]);
    } else if (!to) {
      roles.free = place;
      roles.movable = Object.keys(reach);
      roles.go = reach[origin];
      roles.makes = reach[origin]?.filter((hole) => triads[`${origin}-${hole}`]);
    }
    this.board.decorate(roles);
  }
}
