// Sets up a position. The server says whether it is possible, and draws its Triads.

import { Board } from "../board/board.js";
import { CENTRES } from "../board/geometry.js";
import { clearError } from "../field_errors.js";
import { fetchBoardState } from "../net.js";
import { byId, gettext, given } from "../text.js";

const board = new Board();
const fields = byId("setup").elements;
const text = byId("position");
const ending = byId("ending");
const verdict = byId("prompt");

function draw(boardState) {
  board.draw(boardState);
  board.decorate({ free: Object.keys(CENTRES) });
}

function written() {
  const rows = {};
  for (const hole of Object.keys(CENTRES)) {
    rows[hole[0]] = (rows[hole[0]] ?? "") + (board.stones[hole] ?? ".").replace("x", "#");
  }
  const hands = [..."ryb"].map((letter) => fields[`hand-${letter}`].value || 0);
  return [
    Object.values(rows).join("/"),
    fields.turn.value,
    hands,
    fields.quiet.value || 0,
    fields.variant.value,
  ].join(" ");
}

function adopt(boardState) {
  const [, turn, hands, quiet, variant] = boardState.position.split(" ");
  hands.split(",").forEach((count, at) => (fields[`hand-${"ryb"[at]}`].value = count));
  for (const [name, value] of Object.entries({ turn, quiet, variant })) fields[name].value = value;
}

/** A position that cannot be played yet is drawn as far as its text says. */
function sketch(position) {
  const [, rows] = /^([ryb#./]{53}) [ryb] \d,\d,\d \d+ (standard|blockers)$/.exec(position) ?? [];
  if (!rows) return;
  const contents = rows.replaceAll("/", "").replaceAll("#", "x");
  const stones = Object.keys(CENTRES).map((hole, at) => [hole, contents[at]]);
  adopt({ position });
  draw({ stones: Object.fromEntries(stones.filter(([, kind]) => kind !== ".")) });
}

/** The address follows the board. A `draft` is a position that the server would refuse. */
function follow(position, isPossible, isTyped) {
  const query = new URLSearchParams({ [isPossible ? "position" : "draft"]: position, ending: ending.value });
  if (location.search === `?${query}`) return;
  // Back undoes a tap, but not each letter that is typed.
  history[isTyped ? "replaceState" : "pushState"](null, "", `?${query}`);
}

function load() {
  const query = new URLSearchParams(location.search);
  text.value = query.get("draft") ?? query.get("position") ?? given("board-state").position;
  ending.value = query.get("ending") ?? ending.value;
  check({ isTyped: true });
}

async function check({ isTyped = false } = {}) {
  clearError(text);
  const asked = isTyped ? text.value : (text.value = written());
  const chosen = ending.value;
  const { boardState, message } = await fetchBoardState(asked, "", `ending=${chosen}`).then(
    (boardState) => ({ boardState }),
    (failure) => failure,
  );
  if (asked !== text.value || chosen !== ending.value) return;
  follow(asked, Boolean(boardState), isTyped);
  const isPlayable = Boolean(boardState?.turn);
  verdict.firstElementChild.textContent = isPlayable
    ? gettext("This position can be played.")
    : (message ?? boardState.prompt);
  verdict.dataset.tone = isPlayable ? "good" : "wait";
  for (const button of byId("uses").querySelectorAll("button[formaction]")) button.disabled = !boardState;
  if (!boardState) return isTyped && sketch(asked);
  fields.quiet.max = boardState.quiet_limit;
  if (isTyped) adopt(boardState);
  board.show(boardState);
  draw(boardState);
}

function emptyHands() {
  for (const letter of "ryb") fields[`hand-${letter}`].value = 0;
}

board.onPick = (hole) => {
  const { [hole]: old, ...stones } = board.stones;
  // A marble cannot be added to full hands, and whoever begins on an empty board wants none.
  if (!Object.keys(board.stones).length && fields["hand-r"].value === "9") emptyHands();
  const brush = fields.brush.value;
  if (brush && brush !== old) stones[hole] = brush;
  if (stones[hole] === "x") fields.variant.value = "blockers";
  draw({ stones });
  check();
};
byId("clear").onclick = () => {
  emptyHands();
  draw({ stones: {} });
  check();
};
byId("setup").addEventListener("input", () => check());
text.addEventListener("input", () => check({ isTyped: true }));
ending.addEventListener("input", () => check({ isTyped: true }));

adopt(given("board-state"));
draw(given("board-state"));
addEventListener("popstate", load);
if (!text.ariaInvalid) load();
