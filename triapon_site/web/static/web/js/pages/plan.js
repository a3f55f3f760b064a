// The editor for a placing list and conditional moves.

import { Table } from "../board/table.js";
import { isSure } from "../dialog.js";
import { api, ask, fetchBoardState } from "../net.js";
import { tabs } from "../tabs.js";
import { byId, colourName, element, fill, gettext, given } from "../text.js";

const ANY = "any";
let state = given("state");
const plan = state.plan;
const table = new Table({ onMove: play });
let present = table.boardState;
let saved = JSON.stringify(plan);
// The branches that lead to the board as shown, and the opponents' moves played since the last.
let path = [];
let replies = [];

function button(text, onClick, label) {
  const made = element("button", { type: "button", class: "slight" }, text);
  if (label) made.setAttribute("aria-label", label);
  made.onclick = onClick;
  return made;
}

function showPlacements() {
  // A saved list may name holes that have been taken since.
  const holes = (plan.placements = plan.placements.filter((hole) => !present.stones[hole]));
  const free = [...table.board.holes.keys()].filter((hole) => !present.stones[hole]);
  table.show({ ...present, choices: null }, gettext("Pick the holes that you want, best first."), "turn");
  table.board.decorate({ free, listed: holes });
  table.board.number(holes);
  const change = (at, ...replacement) => {
    holes.splice(at, replacement.length || 1, ...replacement);
    showPlacements();
  };
  table.board.onPick = (hole, isDoubleTap) => {
    if (isDoubleTap) return;
    if (holes.includes(hole)) change(holes.indexOf(hole));
    else if (free.includes(hole)) change(holes.length, hole);
  };
  const rows = holes.map((hole, at) => {
    const earlier = button(
      "↑",
      () => change(at - 1, hole, holes[at - 1]),
      fill(gettext("Move %(hole)s up"), { hole }),
    );
    earlier.disabled = at === 0;
    const remove = button("✕", () => change(at), fill(gettext("Remove %(hole)s"), { hole }));
    return element("li", {}, element("b", { class: "grow" }, `${at + 1}. ${hole}`), earlier, remove);
  });
  byId("placements").replaceChildren(...rows);
}

function rowsOf(branches, above) {
  return branches.map((branch) => {
    const theirs = branch.if.map((move) => (move === ANY ? gettext("any move") : move)).join(", ");
    let pattern = gettext("After %(theirs)s: %(own)s");
    if (branch.if.every((move) => move === ANY))
      pattern = theirs ? gettext("Whatever they play: %(own)s") : gettext("Now: %(own)s");
    const text = fill(pattern, { theirs, own: branch.then });
    const visit = button(text, () => follow([...above, branch]));
    if (branch === path.at(-1)) visit.ariaCurrent = "true";
    const remove = () => {
      branches.splice(branches.indexOf(branch), 1);
      follow(above);
    };
    const row = element(
      "div",
      {},
      visit,
      button("✕", remove, fill(gettext("Remove: %(line)s"), { line: text })),
    );
    return element(
      "li",
      {},
      row,
      element("ul", { class: "branches" }, ...rowsOf(branch.next, [...above, branch])),
    );
  });
}

function showLine(boardState) {
  const isOwn = boardState.turn === state.seat;
  const question = isOwn ? gettext("Now choose your answer.") : gettext("Suppose %(who)s plays…");
  table.show(
    boardState,
    boardState.turn ? fill(question, { who: colourName(boardState.turn) }) : boardState.prompt,
    isOwn ? "turn" : "",
  );
  byId("any").disabled = isOwn || !boardState.turn;
  byId("branches").replaceChildren(...rowsOf(plan.conditions, []));
  if (boardState.choices?.pass) play(boardState.choices.pass);
}

async function follow(branches) {
  let boardState = present;
  try {
    for (const move of branches.flatMap((branch) => [...branch.if, branch.then]))
      boardState = await fetchBoardState(boardState.position, move, boardState.past);
  } catch (failure) {
    await follow([]);
    return table.say(failure.message, "bad");
  }
  [path, replies] = [branches, []];
  showLine(boardState);
}

async function play(move) {
  const before = table.boardState;
  let boardState;
  try {
    boardState = await fetchBoardState(before.position, move, before.past);
  } catch (failure) {
    return table.show(before, failure.message, "bad");
  }
  if (before.turn === state.seat) {
    const branches = path.at(-1)?.next ?? plan.conditions;
    let branch = branches.find((each) => String(each.if) === String(replies));
    if (!branch) branches.push((branch = { if: replies }));
    if (branch.then !== move) Object.assign(branch, { then: move, next: [] });
    [path, replies] = [[...path, branch], []];
  } else {
    replies.push(move);
  }
  showLine(boardState);
}

let panel;
function showPanel(id = panel) {
  panel = id;
  byId("line-tools").hidden = id === "placing-panel";
  replies = [];
  if (id === "placing-panel") return showPlacements();
  table.board.number([]);
  table.board.onPick = (hole, isDoubleTap) => table.picker.pick(hole, isDoubleTap);
  return follow([]);
}

byId("any").onclick = () => play(ANY);
byId("restart").onclick = () => follow([]);
byId("clear").onclick = () => {
  Object.assign(plan, { placements: [], conditions: [] });
  showPanel();
};

function complain(text) {
  table.say(text, "bad");
  table.prompt.scrollIntoView({ block: "nearest" });
}

/** The branches that are left once `move` has been played, by whomever. */
function branchesAfter(branches, move) {
  const left = branches.flatMap(({ if: [first, ...rest], then, next }) => {
    if (!first) return then === move ? next : [];
    // Somebody's leaving, or a takeback, is no move that a line can foresee.
    return first === move || (first === ANY && !move.includes(":")) ? [{ if: rest, then, next }] : [];
  });
  return left.filter((branch, at) => at === left.findIndex((each) => String(each.if) === String(branch.if)));
}

const exactFirst = (branches) => {
  const key = (branch) => branch.if.map((move) => Number(move === ANY)).join("");
  return branches
    .map((branch) => ({ ...branch, next: exactFirst(branch.next) }))
    .sort((one, other) => key(one).localeCompare(key(other)));
};

/** Carries the plan over the moves made since the page was opened. Returns whether all of a kind was lost. */
async function catchUp() {
  state = await ask("GET", `?ply=${state.ply}`);
  present = state.boardState;
  const had = [plan.placements.length, plan.conditions.length];
  plan.placements = state.is_placing ? plan.placements.filter((hole) => !present.stones[hole]) : [];
  plan.conditions = state.since.reduce(branchesAfter, exactFirst(plan.conditions));
  await showPanel();
  return (had[0] && !plan.placements.length) || (had[1] && !plan.conditions.length);
}

async function save() {
  const first = plan.conditions[0]?.then ?? plan.placements[0];
  const question = fill(gettext("It is your turn, so this plays %(move)s now."), { move: first });
  if (state.is_my_turn && first && !(await isSure(question, gettext("Save and play")))) return;
  try {
    await api("PUT", given("urls").plan, { ...plan, ply: state.ply });
  } catch (failure) {
    if (failure.code !== "stale_ply") throw failure;
    if (!(await catchUp())) return save();
    return complain(gettext("Nothing is saved yet: moves were made meanwhile that your plan does not fit."));
  }
  saved = JSON.stringify(plan);
  location.assign(given("urls").page);
}

let isSaving = false;
byId("save").onclick = async () => {
  if (isSaving) return;
  if (replies.some((move) => move !== "pass") || table.isChoosing) {
    return complain(gettext("Not saved: this line has no answer of yours yet. Finish it, or start a new line."));
  }
  if (!plan.placements.length && !plan.conditions.length && JSON.stringify(plan) === saved) {
    return complain(gettext("There is nothing to save yet. Choose your moves on the board."));
  }
  isSaving = true;
  await save().catch((failure) => complain(failure.message));
  isSaving = false;
};
addEventListener("beforeunload", (event) => JSON.stringify(plan) !== saved && event.preventDefault());
tabs(byId("tabs"), showPanel);
