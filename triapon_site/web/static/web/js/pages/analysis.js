// The analysis board: any colour can be moved, and the server stores nothing.

import { partsOf } from "../board/board.js";
import { Line } from "../board/line.js";
import { Table } from "../board/table.js";
import { clearError } from "../field_errors.js";
import { awaited } from "../net.js";
import { byId, fill, gettext, given } from "../text.js";

const { start, at, query } = given("line");
export const table = new Table({ onMove });
export const line = new Line(start, show, query);
const original = { html: byId("moves").innerHTML, length: line.length };
const listeners = [];
// How many of the moves that the page came with are still in the list, once one has been tried instead.
let branchedAt = null;

export const onShow = (listener) => listeners.push(listener);

function show(boardState) {
  table.show(boardState, [boardState.narration, boardState.prompt].filter(Boolean).join(" "));
  for (const field of document.getElementsByName("position")) field.value = boardState.position;
  const past = new URLSearchParams(boardState.past);
  for (const field of document.querySelectorAll("input[data-past]")) field.value = past.get(field.name) ?? "";
  [byId("position"), byId("move")].forEach(clearError);
  for (const listener of listeners) listener({ isPlayed: line.at <= (branchedAt ?? original.length) });
  if (boardState.choices?.pass && line.at === line.length) onMove(boardState.choices.pass);
}

async function onMove(move) {
  const [before, at] = [table.boardState, line.at];
  try {
    const boardState = await line.after(before, move);
    if (line.at !== at) return;
    if (line.add(before, boardState) && original.length) {
      branchedAt = Math.min(branchedAt ?? at, at);
      byId("restore").hidden = false;
    }
    show(boardState);
  } catch (failure) {
    table.show(before, failure.message, "bad");
  }
}

/** Puts the original moves back, and goes to the position after `at` of them. */
export function restore(at) {
  if (branchedAt !== null) byId("moves").innerHTML = original.html;
  byId("restore").hidden = true;
  branchedAt = null;
  return line.go(at);
}

async function hint() {
  const { position, past } = table.boardState;
  const { ending, capturers } = Object.fromEntries(new URLSearchParams(past));
  table.say(gettext("Thinking…"), "wait");
  try {
    const { move } = await awaited("POST", byId("hint").dataset.url, { position, ending, capturers });
    if (position !== table.boardState.position) return;
    table.picker.hint(Object.values(partsOf(move)));
    table.stand(fill(gettext("The bot would play %(move)s."), { move }), "good");
  } catch (failure) {
    table.say(failure.message, "bad");
  }
}

byId("restore").onclick = () => restore(branchedAt);
byId("hint")?.addEventListener("click", hint);
line.mark(at);

// A line that was tried outlives a reload, and a visit to another page.
const key = `line ${location.href} ${start.before} ${original.length}`;
addEventListener("pagehide", () => {
  const html = branchedAt === null && line.length === original.length ? null : byId("moves").innerHTML;
  sessionStorage.setItem(key, JSON.stringify({ html, at: line.at, branchedAt }));
});
const left = performance.getEntriesByType("navigation")[0]?.type !== "navigate" && sessionStorage.getItem(key);
if (left) {
  const tried = JSON.parse(left);
  if (tried.html) byId("moves").innerHTML = tried.html;
  branchedAt = tried.branchedAt;
  byId("restore").hidden = branchedAt === null;
  if (tried.html || tried.at !== at) line.go(tried.at);
}
