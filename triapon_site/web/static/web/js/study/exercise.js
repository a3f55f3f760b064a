// "Try again from here": a finding of a review as an exercise. The server judges each try.

import { ask } from "../net.js";
import { onShow, study, table, tell } from "../pages/analysis.js";
import { byId, colourName, fill, gettext } from "../text.js";

const playFreely = table.onMove;
let finding = null;

function setExercise(item) {
  finding = item;
  table.onMove = item ? attempt : playFreely;
  byId("exercise").hidden = !item;
  document.querySelector(".table").classList.toggle("exercising", Boolean(item));
}

/** Of the same player, in the order of the page. */
function following(item) {
  const own = [...document.querySelectorAll(`.fault[data-colour=${item.dataset.colour}]`)];
  return own[own.indexOf(item) + 1];
}

function offer(item, { canReveal }) {
  byId("exercise").hidden = false;
  byId("reveal").hidden = !canReveal;
  byId("reveal").onclick = async () => {
    if (!(await showLine(item, item.dataset.better))) return;
    offer(item, { canReveal: false });
    tell(item.querySelector(".advice").textContent, "wait");
  };
  byId("next-exercise").hidden = !following(item);
  byId("next-exercise").onclick = () => retry(following(item));
  byId("end-exercise").onclick = async () => {
    await study.go(item.dataset.index);
    item.closest("details").open = true;
    item.querySelector("button").focus();
  };
}

export const showLine = (item, line) => study.change({ at: item.dataset.index, line });

export async function retry(item) {
  if (!(await study.go(item.dataset.index))) return;
  setExercise(item);
  offer(item, { canReveal: true });
  const values = { who: colourName(item.dataset.colour), move: item.dataset.played.split(" ")[0] };
  tell(fill(gettext("%(who)s played %(move)s here. Find a better move."), values), "turn");
  table.board.focus();
}

async function attempt(move) {
  const item = finding;
  const query = new URLSearchParams({ exercise: item.dataset.index, attempt: move });
  const { is_solved: isSolved, text } = await ask("GET", `${location.pathname}?${query}`).catch((failure) => ({
    text: failure.message,
  }));
  if (item !== finding) return;
  if (!isSolved) {
    table.show(table.boardState, text, "bad", []);
    return tell(text, "bad");
  }
  const { better } = item.dataset;
  if (!(await showLine(item, better.split(" ")[0] === move ? better : move))) return;
  offer(item, { canReveal: false });
  tell(text, "good");
}

// Whatever else the board shows ends the exercise. Its buttons stay while its answer is stepped through.
onShow(() => {
  const isInAnswer = !finding && !byId("exercise").hidden && study.at.includes(".");
  setExercise(null);
  byId("exercise").hidden = !isInAnswer;
});
