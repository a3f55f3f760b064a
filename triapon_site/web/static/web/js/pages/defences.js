// Explains a finished puzzle, and steps through it on its board: the solution, each defence, and the danger.

import { destination, wayOf } from "../board/line.js";
import { toast } from "../dialog.js";
import { fetchBoardState } from "../net.js";
import { byId, element, gettext } from "../text.js";

/** The text in pieces, so that no move is broken at its hyphen. */
function withWholeMoves(text) {
  const pieces = text.split(/([a-i][1-9]-[a-i][1-9])/);
  return pieces.map((piece, at) => (at % 2 ? element("span", { class: "whole-move" }, piece) : piece));
}

export function showExplanation(text) {
  byId("explanation").replaceChildren(...text.split("\n").map((part) => element("p", {}, ...withWholeMoves(part))));
}

/** `start` is the puzzle's position, and `lines` are the API's. The board shows the end of the first. */
export function showLines(table, start, lines) {
  const [panel, choice, note] = ["lines", "line-choice", "line-note"].map(byId);
  const buttons = [...panel.querySelectorAll("[data-go]")];
  let line = lines[0];
  let at = line.moves.length;

  const placeOf = (way) => destination(way, at, line.moves.length);
  const canGo = (way) => placeOf(way) !== null;

  function markButtons() {
    // A disabled button would drop the keyboard's place.
    for (const button of buttons) button.ariaDisabled = String(!canGo(button.dataset.go));
  }

  async function go(to, text) {
    const [asked, isOnward] = [line, to === at + 1 && !text];
    const played = line.moves[to - 1];
    at = to;
    markButtons();
    try {
      const boardState = await fetchBoardState(line.moves[to - 2]?.position ?? start, played?.move);
      // A slow answer must not undo a later step.
      if (asked !== line || to !== at) return;
      note.replaceChildren(...withWholeMoves(text ?? played?.note ?? gettext("The puzzle’s position.")));
      // Always to the same place, so that the buttons move at most once.
      if (note.getBoundingClientRect().bottom > innerHeight) table.board.root.scrollIntoView({ block: "start" });
      // The holes that the note speaks of show their names.
      const named = note.textContent.match(/[a-i][1-9]/g) ?? [];
      table.board.show({ ...boardState, named }, isOnward ? undefined : []);
    } catch (failure) {
      toast(failure.message);
    }
  }

  const step = (way) => canGo(way) && go(placeOf(way));
  for (const button of buttons) button.onclick = () => step(button.dataset.go);
  document.onkeydown = (event) => {
    // With no value returned, since false would cancel the key.
    step(wayOf(event));
  };
  choice.replaceChildren(...lines.map(({ title }) => element("option", {}, title)));
  choice.hidden = lines.length === 1;
  choice.onchange = () => {
    line = lines[choice.selectedIndex];
    if (line.role === "solution") go(0, gettext("The puzzle’s position."));
    else go(line.branch + 1, line.explanation);
  };
  note.textContent = lines.length > 1 ? gettext("Step through the solution, or choose another line.") : "";
  markButtons();
  panel.hidden = false;
}
