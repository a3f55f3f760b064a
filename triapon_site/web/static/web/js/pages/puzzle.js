// Solving a puzzle. The page holds the position alone; every verdict comes from the API.

import { partsOf } from "../board/board.js";
import { Table } from "../board/table.js";
import { copy, isSure, toast } from "../dialog.js";
import { api, awaited, pause, fetchBoardState } from "../net.js";
import { byId, element, fill, gettext, given } from "../text.js";
import { showExplanation, showLines } from "./defences.js";

const REPLY_PAUSE = 550;

const { id, streak, retry, course, shared, themes, nextUrl } = given("state");
const table = new Table({ onMove: (move) => oneAtATime(() => attempt(move)) });
const start = table.boardState;
const record = { misses: 0, hints: 0, solved: false };
// The correct moves so far, and the board state that they led to.
let moves = [];
let reached = start;
let hintLevel = 0;
let isBusy = false;
let isInStreak = Boolean(streak);

const OUTCOMES = {
  solved: [gettext("Solved"), "good"],
  solved_later: [gettext("Solved later"), "warning"],
  not_solved: [gettext("Not solved"), "bad"],
};

function post(path, body) {
  const onWait = () => table.say(gettext("Checking that line…"), "wait");
  return awaited("POST", `/puzzles/${id}/${path}`, { streak, retry, course, ...body }, onWait);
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

function showRecorded({ mine, rated, outcome, streak }) {
  if (rated && byId("rating")) {
    byId("rating").textContent = mine.rating;
    byId("change").textContent = mine.change < 0 ? `−${-mine.change}` : `+${mine.change}`;
    byId("change").className = mine.change < 0 ? "loss" : "gain";
  }
  if (outcome) {
    const [label, tone] = OUTCOMES[outcome];
    byId("outcome").replaceChildren(element("span", { class: `tag ${tone}` }, label));
  }
  if (streak) showStreak(streak);
}

function showStreak({ length, over }) {
  byId("streak-length").textContent = fill(gettext("Streak: %(length)s solved"), { length });
  if (!over) return;
  isInStreak = byId("onward").hidden = byId("streak-over").hidden = false;
  byId("streak-over").textContent = fill(gettext("Your streak ended at %(length)s"), { length });
}

async function attempt(move) {
  const verdict = await post("attempts", { moves: [...moves, move] });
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
    const isCopied = verdict.outcome === "not_solved";
    return finish(isCopied ? gettext("That is the solution that you saw.") : gettext("Solved!"), "good", verdict);
  }
  table.show(boardState, gettext("Correct. Go on."), "good", []);
  if (boardState.choices?.pass) await attempt(boardState.choices.pass);
}

function finish(text, tone, { explanation, themes: used, lines }) {
  table.stand(text, tone);
  byId("helps").hidden = true;
  byId("verdict").hidden = byId("onward").hidden = false;
  showExplanation(explanation);
  showLines(table, start.position, lines);
  const tag = (theme) => element("a", { class: "tag", href: `${nextUrl}?theme=${theme}` }, themes[theme]);
  byId("themes").replaceChildren(...used.map(tag));
  byId("onward").focus();
  // Fetched now, because a browser lets a page share or copy only straight after a click.
  offerToShare(api("GET", `/puzzles/${id}/share?${new URLSearchParams(record)}`).catch(() => null));
}

function offerToShare(result) {
  byId("share").onclick = async () => {
    const text = (await result)?.text ?? location.href;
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

if (shared) offerToShare({ text: shared });

byId("hint").onclick = async () => {
  if (isInStreak && !(await isSure(gettext("A hint ends your streak."), gettext("Take the hint")))) return;
  oneAtATime(async () => {
    const hint = await post("hints", { moves, level: Math.min(hintLevel + 1, 2) });
    hintLevel++;
    record.hints++;
    resume(hint.text, "wait");
    table.picker.hint(hint.move ? Object.values(partsOf(hint.move)) : [hint.marble]);
    showRecorded(hint);
  });
};

function wantsSolution() {
  // Whoever has been here before has nothing left to lose by it.
  if (shared) return true;
  const question = isInStreak
    ? gettext("Give up, and see the solution? That ends your streak.")
    : gettext("Give up, and see the solution? The puzzle then counts as not solved.");
  return isSure(question, gettext("Show the solution"));
}

byId("give-up").onclick = async () => {
  if (isBusy || !(await wantsSolution())) return;
  oneAtATime(async () => {
    const answer = await post("solution");
    const text = fill(gettext("The solution: %(line)s"), { line: answer.solution.join(", ") });
    showRecorded(answer);
    table.show({ ...start, choices: null }, text, "wait", []);
    await pause(REPLY_PAUSE);
    await play(start, answer.solution, text, "wait");
    finish(text, "wait", answer);
    if (course) byId("yourself").hidden = false;
  });
};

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
