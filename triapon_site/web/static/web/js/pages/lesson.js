// One step of the tutorial. The server judges the move.

import { Table } from "../board/table.js";
import { ask, pause } from "../net.js";
import { byId, given } from "../text.js";

const { hint, guide } = given("lesson");
const table = new Table({ onMove });
const start = table.boardState;

function showLine() {
  if (table.picker.choices) table.board.guide(...guide);
}

function showHint() {
  table.picker.hint(hint);
  showLine();
}

async function onMove(move) {
  try {
    const { boardState, text, is_passed } = await ask("GET", `?${new URLSearchParams({ move })}`);
    table.show({ ...boardState, choices: null }, text, is_passed ? "good" : "bad");
    if (is_passed) {
      byId("hint").hidden = true;
      byId("onward").hidden = false;
      return byId("onward").focus();
    }
    await pause(900);
    table.show(start, text, "bad");
    showHint();
  } catch (failure) {
    table.show(start, failure.message, "bad");
  }
}

byId("hint").onclick = showHint;
table.board.root.addEventListener("pointerleave", showLine);
showLine();
