// Keeps <time data-left> and <time data-ago> current.

import { gettext } from "./text.js";

const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];
const URGENT_SECONDS = 6 * 3600;
const language = document.documentElement.lang;
const relative = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
const narrow = Object.fromEntries(
  UNITS.map(([unit]) => [
    unit,
    new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "narrow" }),
  ]),
);

/** The two largest units, as in "2d 23h". */
function brief(seconds) {
  const at = Math.min(
    UNITS.findIndex(([, size]) => seconds >= size),
    UNITS.length - 2,
  );
  const [[large, size], [small, part]] = UNITS.slice(at);
  const rest = Math.floor((seconds % size) / part);
  return narrow[large].format(Math.floor(seconds / size)) + (rest ? ` ${narrow[small].format(rest)}` : "");
}

function ago(seconds) {
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
  return relative.format(unit === "second" ? 0 : Math.round(seconds / size), unit);
}

export function tick() {
  for (const time of document.querySelectorAll("time[data-left], time[data-ago]")) {
    const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
    let text = ago(seconds);
    if ("left" in time.dataset) {
      text = seconds >= 1 ? brief(seconds) : gettext("overdue");
      time.classList.toggle("urgent", seconds < URGENT_SECONDS);
    }
    if (time.textContent !== text) time.textContent = text;
  }
}
