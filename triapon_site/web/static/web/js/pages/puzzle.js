// Solving a puzzle. The page holds the position alone; every verdict comes from the API.

import { partsOf } from "../board/board.js";
import { Table } from "../board/table.js";
import { copy, toast } from "../dialog.js";
import { api, awaited, pause, fetchBoardState } from "../net.js";
import { byId, element, fill, gettext, given } from "../text.js";

const REPLY_PAUSE = 550;

const { id, streak, retry, themes, nextUrl } = given("state");
const table = new Table({ onMove: (move) => oneAtATime(() => attempt(move)) });
const start = table.boardState;
const record = { misses: 0, hints: 0, solved: false };
// The correct moves so far, and the board state that they led to.
let moves = [];
let reached = start;
let hintLevel = 0;
let isBusy = false;

function post(path, body) {
  const onWait = () => table.say(gettext("Checking that line…"), "wait");
  return awaited("POST", `/puzzles/${id}/${path}`, { streak, ...body }, onWait);
}

/** If the work fails, the board goes back to where the solver was. */
async function oneAtATime(work) {
  if (isBusy) return;
  isBusy = true;
  table.picker.close();
  try {
    await work();
  } catch (failure) {
    table.show(reached, failure.message, "bad");
  }
  isBusy = false;
}

/** Plays `line` on the board, move by move. Returns the last board state, with the last two moves marked. */
async function play(from, line, text, tone) {
  const boardStates = [from];
  for (const move of line) {
    const [boardState] = await Promise.all([
      fetchBoardState(boardStates.at(-1).position, move),
      boardStates.length > 1 && pause(REPLY_PAUSE),
    ]);
    table.show({ ...boardState, choices: null }, text, tone);
    boardStates.push(boardState);
  }
  const played = boardStates.slice(1);
  table.announce(played.map((boardState) => boardState.narration).join(" "));
  return {
    ...boardStates.at(-1),
    marks: played
      .slice(-2)
      .map((boardState) => boardState.marks)
      .join(""),
  };
}

function showRecorded({ mine, rated, streak }) {
  if (rated && byId("rating")) {
    byId("rating").textContent = mine.rating;
    byId("change").textContent = mine.change < 0 ? `−${-mine.change}` : `+${mine.change}`;
    byId("change").className = mine.change < 0 ? "loss" : "gain";
  }
  if (streak?.over) byId("onward").hidden = false;
}

async function attempt(move) {
  const verdict = await post("attempts", { moves: [...moves, move], retry });
  const [text, tone] =
    verdict.status === "wrong" ? [gettext("That does not work."), "bad"] : [gettext("Correct."), "good"];
  const boardState = await play(reached, [move, ...verdict.replies], text, tone);
  showRecorded(verdict);
  if (verdict.status === "wrong") {
    record.misses++;
    table.stand(verdict.explanation, "bad");
    byId("again").hidden = false;
    return byId("again").focus();
  }
  [moves, reached, hintLevel] = [verdict.moves, boardState, 0];
  if (verdict.status === "solved") {
    record.solved = true;
    return finish(gettext("Solved!"), "good", verdict);
  }
  table.show(boardState, gettext("Correct. Go on."), "good", []);
  if (boardState.choices?.pass) await attempt(boardState.choices.pass);
}

function finish(text, tone, { explanation, themes: used }) {
  table.stand(text, tone);
  byId("helps").hidden = true;
  byId("verdict").hidden = byId("onward").hidden = false;
  byId("explanation").textContent = explanation;
  const tag = (theme) => element("a", { class: "tag", href: `${nextUrl}?theme=${theme}` }, themes[theme]);
  byId("themes").replaceChildren(...used.map(tag));
  byId("onward").focus();
  // Fetched now, because a browser lets a page share or copy only straight after a click.
  const shared = api("GET", `/puzzles/${id}/share?${new URLSearchParams(record)}`).catch(() => null);
  byId("share").onclick = async () => {
    const text = (await shared)?.text ?? location.href;
    if (navigator.share && matchMedia("(pointer: coarse)").matches) navigator.share({ text }).catch(() => {});
    else copy(text, gettext("Copied. It gives nothing away."));
  };
}

function resume(text, tone) {
  byId("again").hidden = true;
  table.show(reached, text, tone, []);
}

byId("again").onclick = () => {
  resume(gettext("Look for another move."), "turn");
  table.board.focus();
};

byId("hint").onclick = () =>
  oneAtATime(async () => {
    const hint = await post("hints", { moves, level: Math.min(hintLevel + 1, 2) });
    hintLevel++;
    record.hints++;
    resume(hint.text, "wait");
    table.picker.hint(hint.move ? Object.values(partsOf(hint.move)) : [hint.marble]);
    showRecorded(hint);
  });

byId("give-up").onclick = () =>
  oneAtATime(async () => {
    const answer = await post("solution");
    const text = fill(gettext("The solution: %(line)s"), { line: answer.solution.join(", ") });
    showRecorded(answer);
    table.show({ ...start, choices: null }, text, "wait", []);
    await pause(REPLY_PAUSE);
    await play(start, answer.solution, text, "wait");
    finish(text, "wait", answer);
  });

const votes = [...document.querySelectorAll("[data-vote]")];
for (const button of votes) {
  button.onclick = async () => {
    const vote = button.ariaPressed === "true" ? 0 : Number(button.dataset.vote);
    try {
      await api("POST", `/puzzles/${id}/vote`, { vote });
      for (const each of votes) each.ariaPressed = String(Number(each.dataset.vote) === vote);
    } catch (failure) {
      toast(failure.message);
    }
  };
}
