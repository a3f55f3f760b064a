// The game page: sends the player's moves, and follows the others'.

import { Line } from "../board/line.js";
import { Sender } from "../board/sender.js";
import { Table } from "../board/table.js";
import { tick } from "../clock.js";
import { toast } from "../dialog.js";
import { ask, pause } from "../net.js";
import { byId, fill, gettext, given } from "../text.js";
import { followChat } from "./chat.js";
import { keepNotes } from "./notes.js";

// Polling starts quick after each change, and slows down while nothing happens.
const QUICKEST = { bot: 350, person: 1500 };
const SLOWEST = { visible: 8000, hidden: 60000 };
const REPLAY_PAUSE = 900;

const urls = given("urls");
let state = { ...given("state"), boardState: given("board-state") };
let wait, timer;

const table = new Table({
  confirms: "confirmMoves" in document.documentElement.dataset,
  onMove(move) {
    table.say(fill(gettext("Sending %(move)s…"), { move }), "wait");
    sender.send({ move, ply: state.ply });
  },
});
const line = new Line({ before: state.start, past: state.start_past }, (boardState) => {
  if (line.at === line.length) return showPresent([boardState.move]);
  if (sender.pending) return;
  const text = boardState.narration ?? gettext("The start of the game.");
  table.show({ ...boardState, choices: null }, text, "wait");
});
const sender = new Sender(urls.moves, state.id, state.colour, {
  sent: () => refresh({ isForced: true }),
  async refused(failure) {
    await refresh({ isForced: true });
    showPresent([]);
    table.say(failure.message, "bad");
  },
  delayed: (move) =>
    table.say(fill(gettext("No connection. %(move)s is kept, and will be sent."), { move }), "wait"),
});
const updateChat = followChat(state.id, (text) => table.announce(text));
const plainTitle = document.title.split(" · ").slice(-2).join(" · ");
const shownParts = {};

function showPresent(moves) {
  if (!sender.pending) table.show(state.boardState, state.prompt, state.tone, moves);
}

function replaceParts(parts) {
  for (const [name, html] of Object.entries(parts)) {
    // An unchanged part keeps its focus and its scrolling. A CSRF token looks different every time.
    const content = html.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
    if (byId(name) && shownParts[name] !== content) byId(name).innerHTML = html;
    shownParts[name] = content;
  }
  tick();
}

function adopt(next) {
  const [before, known, wasPresent] = [state, line.length, line.at === line.length];
  state = next;
  replaceParts(next.parts);
  updateChat();
  const hasMoved = ["ply", "status", "prompt"].some((name) => next[name] !== before[name]);
  const news = line.buttons.slice(known);
  line.mark(hasMoved || wasPresent ? line.length : line.at);
  // A chat message must not undo a move that is being chosen.
  if (hasMoved) {
    showPresent(news.map((button) => button.dataset.move));
    const narration = news.slice(-6).map((button) => button.title);
    if (line.length - known < next.ply - before.ply) narration.unshift(gettext("A move was taken back."));
    table.announce(narration.join(" "));
  }
  showSurroundings();
}

function showSurroundings() {
  document.title = state.is_my_turn ? `${gettext("Your turn")} · ${plainTitle}` : plainTitle;
  byId("onward").hidden = state.is_my_turn || !state.others_waiting;
  byId("replay").hidden = !state.recent;
  if (byId("typed")) byId("typed").hidden = !["active", "waiting"].includes(state.status);
  for (const badge of document.querySelectorAll("[data-waiting]")) {
    badge.textContent = state.others_waiting + state.is_my_turn;
    badge.hidden = badge.textContent === "0";
  }
}

async function refresh({ isForced = false } = {}) {
  try {
    const next = await ask("GET", isForced ? urls.changes : `${urls.changes}?version=${state.version}`);
    // Answers can overtake each other. While a move is on its way, its own answer brings the news.
    if (next && next.version >= state.version && !sender.pending) {
      // The seats were dealt at random as the game began.
      if (next.colour !== state.colour) return location.reload();
      adopt(next);
      wait = null;
    }
  } catch (failure) {
    if (!failure.isPassing) return toast(failure.message);
  }
  schedule();
}

function schedule() {
  wait = Math.min(
    wait ? wait * 1.25 : QUICKEST[state.is_bots_turn ? "bot" : "person"],
    SLOWEST[document.visibilityState],
  );
  clearTimeout(timer);
  timer = setTimeout(refresh, wait);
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
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("online", () => refresh());

keepNotes(urls.note);
showSurroundings();
schedule();

const kept = sender.kept;
if (kept) {
  if (kept.ply === state.ply && state.is_my_turn) table.rehearse(kept.move);
  sender.send(kept);
}
