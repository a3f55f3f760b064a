// Sets up a position. The server says whether it is possible, and draws its Triads.

import { Board } from "../board/board.js";
import { CENTRES } from "../board/geometry.js";
import { clearError } from "../field_errors.js";
import { sceneOf } from "../net.js";
import { byId, gettext, given } from "../text.js";

const board = new Board();
const fields = byId("setup").elements;
const text = byId("position");
const verdict = byId("prompt");

function draw(scene) {
  board.draw(scene);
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

function adopt(scene) {
  const [, turn, hands, quiet, variant] = scene.position.split(" ");
  hands.split(",").forEach((count, at) => (fields[`hand-${"ryb"[at]}`].value = count));
  for (const [name, value] of Object.entries({ turn, quiet, variant })) fields[name].value = value;
}

async function check({ isTyped = false } = {}) {
  clearError(text);
  const asked = isTyped ? text.value : (text.value = written());
  const { scene, message } = await sceneOf(asked).then(
    (scene) => ({ scene }),
    (failure) => failure,
  );
  if (asked !== text.value) return;
  verdict.firstElementChild.textContent = message ?? gettext("This position can be played.");
  verdict.dataset.tone = scene ? "good" : "wait";
  for (const button of byId("uses").querySelectorAll("button[formaction]")) button.disabled = !scene;
  if (!scene) return;
  if (isTyped) adopt(scene);
  board.show(scene);
  draw(scene);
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

adopt(given("scene"));
draw(given("scene"));
if (!text.ariaInvalid) check();
