// Keeps a list of games current. The server renders it again, or answers 204 if it is the one shown.

import { tick } from "../clock.js";
import { follow } from "../live.js";
import { pause } from "../net.js";

// A busy lobby must not move under the reader's finger all the time.
const REST = 700;
const RETRY = 4000;
const PATIENCE = 15000;

const list = document.querySelector("[data-list]");
let [isBusy, isOwed] = [false, false];

async function replace() {
  const headers = { "Triapon-List": list.dataset.version };
  const signal = AbortSignal.timeout(PATIENCE);
  const response = await fetch(list.dataset.list, { headers, cache: "no-store", redirect: "manual", signal });
  // Signed out in another tab: the page itself says what to do.
  if (response.type === "opaqueredirect") return location.reload();
  if (response.status === 429 || response.status >= 500) throw new Error(response.statusText);
  if (response.status !== 200) return;
  const html = await response.text();
  const focused = list.contains(document.activeElement) && document.activeElement.getAttribute("href");
  list.innerHTML = html;
  list.dataset.version = response.headers.get("Triapon-List");
  if (focused) list.querySelector(`[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  tick();
}

async function refresh() {
  isOwed = true;
  if (isBusy) return;
  isBusy = true;
  while (isOwed) {
    isOwed = false;
    try {
      await replace();
      await pause(REST);
    } catch {
      // While a stream is open, no poll would soon make up for it.
      isOwed = !document.hidden;
      await pause(RETRY);
    }
  }
  isBusy = false;
}

const { events } = list.dataset;
const poll = () => document.hidden || refresh();
follow(events, events ? { game: refresh, poll } : { poll });
