// The endgame trainer. The address follows the board, so a reload goes on where the duel stands.

import { partsOf } from "../board/board.js";
import { Table } from "../board/table.js";
import { api, fetchBoardState, pause } from "../net.js";
import { byId, gettext, given } from "../text.js";

const REPLY_PAUSE = 550;

const { tones, task } = given("state");
const table = new Table({ onMove: (move) => oneAtATime(() => play(move)) });
// Each position that was reached with its task, the present one last.
const reached = [{ boardState: table.boardState, task }];
let isBusy = false;

/** If the work fails, the board goes back to where the player was. */
async function oneAtATime(work) {
  if (isBusy) return;
  isBusy = true;
  try {
    await work();
  } catch (failure) {
    show(failure.message, "bad", []);
  }
  isBusy = false;
}

function show(text, tone, moves) {
  const { boardState, task } = reached.at(-1);
  const isOver = !boardState.choices;
  table.show(boardState, text, tone, moves);
  byId("task").textContent = task;
  byId("take-back").hidden = reached.length === 1;
  byId("hint").hidden = byId("typed").hidden = isOver;
  byId("onward").hidden = !isOver;
  if (isOver) return byId(tone === "good" ? "onward" : "take-back").focus({ preventScroll: true });
  const address = new URL(location);
  address.searchParams.set("position", boardState.position);
  for (const name of ["move", "hint"]) address.searchParams.delete(name);
  history.replaceState(null, "", address);
}

async function play(typed) {
  const { position } = reached.at(-1).boardState;
  const { outcome, move, reply, duel, explanation } = await api("POST", "/puzzles/duels/moves", {
    position,
    move: typed,
  });
  let boardState = await fetchBoardState(position, move);
  if (reply) {
    table.show({ ...boardState, choices: null }, `${move}…`);
    [boardState] = await Promise.all([fetchBoardState(boardState.position, reply), pause(REPLY_PAUSE)]);
  }
  reached.push({ boardState: duel.aim ? boardState : { ...boardState, choices: null }, task: duel.task });
  show(explanation, tones[outcome]);
}

byId("take-back").onclick = (event) => {
  // A move that was sent without this script is taken back by the link.
  if (reached.length === 1) return;
  event.preventDefault();
  oneAtATime(() => {
    reached.pop();
    show(gettext("Look for another move."), "turn", []);
    table.board.focus();
  });
};

byId("hint").onclick = (event) => {
  event.preventDefault();
  oneAtATime(async () => {
    const hint = await api("POST", "/puzzles/duels/hints", { position: reached.at(-1).boardState.position });
    show(hint.text, "wait", []);
    table.picker.hint(Object.values(partsOf(hint.move)));
  });
};
