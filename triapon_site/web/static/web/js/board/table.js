// The board with its prompt and its typed-move form: what every playing page starts from.

import { fetchBoardState } from "../net.js";
import { byId, fill, gettext, given } from "../text.js";
import { Board, partsOf } from "./board.js";
import { Picker } from "./picker.js";

export class Table {
  /** `onMove(move)` is called with a whole move, once confirmed if `confirms` is set. */
  constructor({ onMove, confirms = false }) {
    Object.assign(this, { onMove, confirms, staged: null, board: new Board(), prompt: byId("prompt") });
    this.picker = new Picker(this.board, {
      progress: (text, tone = "turn") => this.#ask(null, text, tone),
      complete: (move) => this.#complete(move),
      idle: () => this.#ask(null, ...this.standing),
    });
    this.boardState = given("board-state");
    this.standing = [this.prompt.firstElementChild.textContent, this.prompt.dataset.tone];
    this.board.show(this.boardState, []);
    this.picker.offer(this.boardState);

    this.board.onEscape = byId("cancel").onclick = () => this.picker.choices && this.picker.set({});
    byId("confirm").onclick = () => this.#send(this.staged);
    // Left and Right would step through the game, away from the move that is being chosen.
    document.addEventListener("keydown", (event) => {
      const isStep = /^Arrow(Left|Right)$/.test(event.key) && !event.altKey;
      if (isStep && this.isChoosing && !event.target.matches("input, textarea, select")) event.preventDefault();
    });
    byId("typed")?.addEventListener("submit", (event) => {
      if (event.submitter?.hasAttribute("formaction")) return;
      event.preventDefault();
      this.#type(byId("move").value);
    });
  }

  get isChoosing() {
    return Boolean(this.picker.choices) && this.picker.isBegun;
  }

  /** Draws a board state, which can be played on if it has choices. `text` stays until a move is begun. */
  show(boardState, text = boardState.prompt, tone = undefined, moves = undefined) {
    this.boardState = boardState;
    this.board.show(boardState, moves);
    this.picker.offer(boardState);
    this.stand(text, tone);
  }

  stand(text, tone) {
    this.standing = [text, tone];
    this.#ask(null, text, tone);
  }

  say(text, tone) {
    const line = this.prompt.firstElementChild;
    if (line.textContent !== text) line.textContent = text;
    this.prompt.dataset.tone = tone ?? "";
  }

  announce(text) {
    byId("announcer").textContent = text;
  }

  /** Shows a move that is already on its way. */
  rehearse(move) {
    this.picker.preview(partsOf(move));
    this.picker.close();
  }

  #ask(staged, text, tone) {
    this.staged = staged;
    this.say(text, tone);
    this.prompt.classList.toggle("choosing", this.isChoosing);
    const hadFocus = document.activeElement?.matches("#confirm, #cancel");
    byId("confirm").hidden = !staged;
    byId("cancel").hidden = !(this.picker.choices && this.picker.parts.to);
    if (staged) {
      if (!hadFocus) this.returnsToField = document.activeElement === byId("move");
      byId("confirm").focus({ preventScroll: true });
      this.prompt.scrollIntoView({ block: "nearest" });
    } else if (hadFocus) {
      // A button that is hidden would take the keyboard's place with it.
      if (this.returnsToField) byId("move").focus({ preventScroll: true });
      else this.board.focus();
    }
  }

  #complete(move) {
    if (!this.confirms) return this.#send(move);
    byId("confirm").setAttribute("aria-label", fill(gettext("Confirm move %(move)s"), { move }));
    this.#ask(move, move, "turn");
  }

  #send(move) {
    this.picker.close();
    this.board.guide();
    this.#ask(null, `${move}…`);
    if (byId("move")) byId("move").value = "";
    this.onMove(move);
  }

  async #type(text) {
    if (!this.picker.choices) return this.say(gettext("You cannot move now."), "bad");
    const boardState = this.boardState;
    try {
      const { move } = await fetchBoardState(boardState.position, text);
      if (boardState.position !== this.boardState.position || !this.picker.choices) return;
      if (partsOf(move).to) this.picker.set(partsOf(move));
      else if (move === this.picker.choices.pass) this.#send(move);
      else this.say(gettext("That is not a move."), "bad");
    } catch (failure) {
      this.say(failure.message, "bad");
    }
  }
}
