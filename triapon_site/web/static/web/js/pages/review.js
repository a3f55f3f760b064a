// A game's review: the analysis board, tied to the chart of chances and the list of mistakes.

import { partsOf } from "../board/board.js";
import { toast } from "../dialog.js";
import { awaited } from "../net.js";
import { byId, given } from "../text.js";
import { line, onShow, restore, table } from "./analysis.js";

const panel = byId("review");
const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });

function followChances() {
  const chances = given("chances");
  const last = chances.length - 1;
  function showCursor({ isPlayed }) {
    const now = isPlayed ? chances[line.at] : null;
    byId("cursor").setAttribute("d", now ? `M${(100 * line.at) / (last || 1)} 0V100` : "M0 0");
    for (const figure of panel.querySelectorAll("[data-chance]")) {
      figure.textContent = now ? percent.format(now[figure.dataset.chance]) : "";
    }
  }
  onShow(showCursor);
  showCursor({ isPlayed: true });
  byId("chart").onclick = ({ clientX }) => {
    const { left, width } = byId("chart").getBoundingClientRect();
    restore(Math.round(Math.min(Math.max((clientX - left) / width, 0), 1) * last));
  };
  for (const finding of panel.querySelectorAll("[data-at]")) {
    finding.onclick = async () => {
      await restore(Number(finding.dataset.at));
      table.board.root.scrollIntoView({ block: "nearest" });
      if (!finding.dataset.better) return;
      table.picker.hint(Object.values(partsOf(finding.dataset.better)));
      table.stand(finding.querySelector(".advice").textContent, "wait");
    };
  }
}

if (byId("chances")) followChances();
if ("pending" in panel.dataset) {
  awaited("GET", panel.dataset.url).then(
    () => location.reload(),
    (failure) => toast(failure.message),
  );
}
