// The game page: sends the player's moves, and follows the others'.

import { Line } from "../board/line.js";
import { Sender } from "../board/sender.js";
import { Table } from "../board/table.js";
import { tick } from "../clock.js";
import { toast } from "../dialog.js";
import { follow } from "../live.js";
import { ask, pause } from "../net.js";
import { settle } from "../once.js";
import { byId, fill, gettext, given } from "../text.js";
import { Chat } from "./chat.js";
import { keepNotes } from "./notes.js";

// Without a stream, how soon after a change the page asks again.
const QUICKEST = { bot: 350, person: 1500 };
const REPLAY_PAUSE = 900;
const RETRY_PAUSE = 3000;

const urls = given("urls");
let state = { ...given("state"), boardState: given("board-state") };
let isSignedOut = false;
// The move that was being chosen when the player looked back through the game.
let setAside = null;

const table = new Table({
  confirms: "confirmMoves" in document.documentElement.dataset,
  onMove(move) {
    table.say(fill(gettext("Sending %(move)s…"), { move }), "wait");
    settle(byId("onward"));
    sender.send({ move, ply: state.ply });
    showSurroundings();
  },
});
const line = new Line({ before: state.start, past: state.start_past }, (boardState) => {
  if (line.at === line.length) return showPresent([boardState.move]);
  if (sender.pending) return;
  if (table.isChoosing) setAside = { ply: state.ply, parts: table.picker.parts };
  const text = boardState.narration ?? gettext("The start of the game.");
  table.show({ ...boardState, choices: null }, text, "wait");
});
const sender = new Sender(urls.moves, state.id, state.seat, {
  sent: () => refresh({ isForced: true }),
  async refused(failure, body) {
    await refresh({ isForced: true });
    if (failure.status === 401) showSignedOut(true);
    showPresent([]);
    if (!isSignedOut) return table.say(failure.message, "bad");
    sender.store(body);
    table.say(fill(gettext("%(move)s is not played yet. It is kept until you sign in."), body), "bad");
  },
  delayed: (move) =>
    table.say(fill(gettext("No connection. %(move)s is kept, and will be sent."), { move }), "wait"),
});
const chat = new Chat(state.id, (text) => table.announce(text));
const siteName = document.title.split(" · ").at(-1);

function showPresent(moves) {
  if (sender.pending) return;
  table.show(state.boardState, state.prompt, state.tone, moves);
  if (setAside?.ply === state.ply && table.picker.choices) table.picker.set(setAside.parts);
  setAside = null;
}

function adopt(next) {
  const [before, wasPresent, { moves }] = [state, line.at === line.length, next];
  state = next;
  for (const [name, html] of Object.entries(next.parts)) byId(name).innerHTML = html;
  if (moves) line.replaceRows(moves.row, moves.html);
  chat.drop(next.hidden_chat);
  chat.add(next.chat);
  tick();
  // A chat message must not undo a move that is being chosen.
  if (["ply", "status", "prompt"].some((name) => next[name] !== before[name])) {
    const news = moves?.played ? line.buttons.slice(-moves.played) : [];
    line.mark(line.length);
    showPresent(news.map((button) => button.dataset.move));
    const narration = news.slice(-6).map((button) => button.title);
    if (moves?.is_taken_back) narration.unshift(gettext("A move was taken back."));
    table.announce(narration.join(" "));
  } else if (wasPresent) {
    line.mark(line.length);
  }
  showSurroundings();
}

function showSurroundings() {
  byId("heading").textContent = state.title;
  document.title = [state.is_my_turn && gettext("Your turn"), state.title, siteName].filter(Boolean).join(" · ");
  byId("onward").hidden = !state.is_next_due || Boolean(sender.pending);
  byId("replay").hidden = !state.recent;
  if (byId("typed")) byId("typed").hidden = !state.may_type;
}

/** The page stays as it is, with all that was typed, and goes on once its reader is back. */
function showSignedOut(isOut) {
  const isBack = isSignedOut && !isOut;
  isSignedOut = isOut;
  byId("signed-out").hidden = !isOut;
  if (isBack) sendKept();
}

function sendKept() {
  const kept = sender.kept;
  if (!kept || sender.pending) return;
  if (kept.ply === state.ply && state.is_my_turn) table.rehearse(kept.move);
  sender.send(kept);
}

async function fetchChanges(isForced) {
  const query = new URLSearchParams({ ply: state.ply, chat: chat.lastId, parts: state.digests.join(" ") });
  // Neither a session nor a rematch is part of the game's version.
  if (!isForced && !isSignedOut && !state.awaits_rematch) query.set("version", state.version);
  let next;
  try {
    next = await ask("GET", `${urls.changes}?${query}`);
  } catch (failure) {
    // A stream does not say again what it has said once.
    if (failure.isPassing) return void ((isForced || live.isOpen) && retry(isForced));
    return state.seat && failure.status === 404 ? showSignedOut(true) : toast(failure.message);
  }
  // While a move is on its way, its own answer brings the news.
  if (!next || sender.pending) return;
  if (state.seat && next.reader !== state.reader) return showSignedOut(true);
  // The seats were dealt at random as the game began.
  if (next.seat !== state.seat) return location.reload();
  const isNew = next.version !== state.version;
  adopt(next);
  if (isSignedOut) showSignedOut(false);
  if (isNew) live.quicken(QUICKEST[state.is_bots_turn ? "bot" : "person"]);
}

let retrying;
function retry(isForced) {
  clearTimeout(retrying);
  retrying = setTimeout(() => refresh({ isForced }), RETRY_PAUSE);
}

// An answer fits only the page that asked for it, so requests go one at a time, and those that wait share one.
let running = Promise.resolve();
let waiting = null;
function refresh({ isForced = false } = {}) {
  if (!waiting) {
    waiting = { isForced };
    running = running.then(() => {
      const asked = waiting;
      waiting = null;
      return fetchChanges(asked.isForced).catch(reportError);
    });
  }
  waiting.isForced ||= isForced;
  return running;
}

byId("replay").onclick = async () => {
  const { version, recent } = state;
  const from = line.length - recent;
  for (let at = from; at <= line.length; at++) {
    await line.go(at);
    if (at < line.length) await pause(at === from ? REPLAY_PAUSE / 2 : REPLAY_PAUSE);
    if (line.at !== at) return;
    if (state.version !== version) return line.go(line.length);
  }
  table.announce(
    line.buttons
      .slice(from)
      .map((button) => button.title)
      .join(" "),
  );
};

document.addEventListener("answered", (event) => {
  event.preventDefault();
  refresh({ isForced: true });
});
document.addEventListener("submit", ({ target }) => {
  if (target.closest("#actions, #offers")) [byId("actions"), byId("offers")].forEach(settle);
});

const live = follow(`${urls.game}/events`, {
  game: ({ version }) => version > state.version && refresh(),
  poll: refresh,
});
live.quicken(QUICKEST[state.is_bots_turn ? "bot" : "person"]);
// Another game has begun or ceased to wait, or a notice has come, perhaps of a rematch.
document.addEventListener("counts", ({ detail }) => {
  if (state.awaits_rematch || Boolean(detail.next) !== state.others_wait) refresh({ isForced: true });
});

keepNotes(urls.note);
showSurroundings();
sendKept();
