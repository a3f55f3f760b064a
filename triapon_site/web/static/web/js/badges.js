// The header's counts: games that wait for the player, and unread notices.

import { follow } from "./live.js";
import { api } from "./net.js";

// A page may poll for its own news far more often than these need.
const REST = 20000;
let askedAt = Date.now();

function show({ waiting, unread }) {
  for (const [name, count] of Object.entries({ waiting: waiting.length, unread })) {
    for (const badge of document.querySelectorAll(`[data-${name}]`)) {
      badge.textContent = count;
      badge.hidden = !count;
    }
  }
  const next = waiting.find((id) => !location.pathname.includes(id)) ?? null;
  document.dispatchEvent(new CustomEvent("counts", { detail: { waiting: waiting.length, unread, next } }));
}

export async function refreshBadges() {
  askedAt = Date.now();
  show(await api("GET", "/events/badges"));
}

export function followBadges() {
  const poll = ({ isDue }) => {
    if (!live.isOpen && !document.hidden && (!isDue || Date.now() - askedAt > REST)) return refreshBadges();
  };
  const live = follow("/api/v1/events", { badges: show, poll }, { isDefault: true });
  document.addEventListener("quickened", () => (askedAt = 0));
}
