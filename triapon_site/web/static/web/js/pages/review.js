// A game's review: the analysis board, tied to the chart of chances and the findings.

import { partsOf } from "../board/board.js";
import { toast } from "../dialog.js";
import { awaited, pause } from "../net.js";
import { retry, showLine } from "../study/exercise.js";
import { byId, given } from "../text.js";
import { onShow, study, table, tell } from "./analysis.js";

const panel = byId("review");
const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });

function followChances() {
  const chances = given("chances");
  const last = chances.length - 1;
  function showCursor() {
    const now = chances[study.at];
    byId("cursor").setAttribute("d", now ? `M${(100 * study.at) / (last || 1)} 0V100` : "M0 0");
    for (const figure of panel.querySelectorAll("[data-chance]")) {
      figure.textContent = now ? percent.format(now[figure.dataset.chance]) : "";
    }
  }
  onShow(showCursor);
  showCursor();
  byId("chart").onclick = ({ clientX }) => {
    const { left, width } = byId("chart").getBoundingClientRect();
    study.go(String(Math.round(Math.min(Math.max((clientX - left) / width, 0), 1) * last)));
  };
}

const reasonOf = (item) => item.querySelector(".advice").textContent;

const actions = {
  retry,
  async show(item) {
    if (!(await study.go(item.dataset.index))) return;
    table.picker.hint(Object.values(partsOf(item.dataset.better.split(" ")[0])));
    tell(reasonOf(item), "wait");
  },
  played: async (item) => (await showLine(item, item.dataset.played)) && tell(reasonOf(item), "wait"),
  better: async (item) => (await showLine(item, item.dataset.better)) && tell(reasonOf(item), "good"),
};

panel.addEventListener("click", async ({ target }) => {
  const { do: action, at } = target.closest("button")?.dataset ?? {};
  if (action) actions[action](target.closest(".fault"));
  else if (at && (await study.go(at))) tell(...table.standing);
});

// A move that the list marks says what was wrong with it.
onShow(() => {
  const item = panel.querySelector(`.fault[data-index="${study.at - 1}"]`);
  if (item) table.stand(reasonOf(item), "wait");
});

async function awaitReview() {
  while ((await awaited("GET", panel.dataset.url)).outdated) await pause(2000);
  // The review opens at its turning point, unless something was tried meanwhile.
  if (!study.fields.moves) history.replaceState(null, "", location.pathname);
  location.reload();
}

if (byId("chances")) followChances();
if ("pending" in panel.dataset) awaitReview().catch((failure) => toast(failure.message));
