// Draws board states, and reports which hole was picked. It knows no rule.

import { byId, element, gettext, shape } from "../text.js";
import { CENTRES, HEIGHT, LINES, WIDTH } from "./geometry.js";
import { followKeys, followPointer } from "./input.js";

const NAMED_ROLES = ["chosen", "go", "target", "hinted", "listed"];
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** "e3-e4xg2@b1" in its parts. Anything but a move has none. */
export function partsOf(move) {
  const [, origin, to, capture, drop] = /^(?:(\w\d)-)?(\w\d)(?:x(\w\d))?(?:@(\w\d))?$/.exec(move ?? "") ?? [];
  return { origin, to, capture, drop };
}

function animate(node, frames, options) {
  if (calm.matches) return Promise.resolve();
  return node.animate(frames, { duration: 260, easing: "ease-out", ...options }).finished.catch(() => {});
}

export class Board {
  onPick = () => {};
  onEscape = () => {};

  constructor() {
    this.root = byId("board");
    const layer = (name) => this.root.querySelector(`.${name}`);
    this.layers = Object.fromEntries(
      ["guides", "cleared", "marks", "marbles", "triads", "names"].map((name) => [name, layer(name)]),
    );
    this.drawn = {};
    this.labels = new Map([...this.layers.names.children].map((node) => [node.textContent, node]));
    this.marbles = new Map([...this.layers.marbles.children].map((node) => [node.dataset.at, node]));
    this.holes = new Map(Object.keys(CENTRES).map((hole) => [hole, this.#button(hole)]));
    this.holes.get("e3").tabIndex = 0;
    const label = gettext("The board. Arrow keys go from hole to hole, and Enter picks one.");
    this.root.append(element("div", { role: "group", "aria-label": label }, ...this.holes.values()));
    followPointer(this);
    followKeys(this);
  }

  #button(hole) {
    const button = element("button", { type: "button", class: "hole", "data-hole": hole, tabindex: -1 });
    button.style.left = `${(100 * CENTRES[hole][0]) / WIDTH}%`;
    button.style.top = `${(100 * CENTRES[hole][1]) / HEIGHT}%`;
    return button;
  }

  /** A whole board state, with the counts around the board. `moves` are those to slide. */
  show(boardState, moves = [boardState.move]) {
    this.draw(boardState, moves);
    this.root.querySelector("svg").setAttribute("aria-label", boardState.words);
    for (const seat of document.querySelectorAll("[data-seat]")) {
      seat.querySelector(".tally").innerHTML = boardState.tallies[seat.dataset.seat];
      seat.classList.toggle("to-move", boardState.turn === seat.dataset.seat);
    }
    this.#showStanding(boardState);
  }

  #showStanding({ standing, verdict, repeated }) {
    const said = { ...standing, verdict, repeated };
    for (const part of document.querySelectorAll("[data-says]")) {
      const text = said[part.dataset.says] ?? "";
      if (part.textContent !== text) part.textContent = text;
    }
    const corner = this.root.querySelector("[data-quiet]");
    if (!corner) return;
    corner.hidden = !standing;
    if (!standing) return;
    corner.title = standing.quiet;
    corner.querySelector("b").textContent = standing.quiet_moves_left;
    corner.classList.toggle("near", standing.is_near_stop);
  }

  /** `cleared`, `marks` and `triads` are SVG that the server drew. The holes `named` show their names. */
  draw({ stones, cleared = "", marks = "", triads = "", named = [] }, moves = []) {
    Object.assign(this, { stones, named });
    const holds = (node, kind) => node?.getAttribute("href") === `#marble-${kind}`;
    for (const { origin, to } of moves.map(partsOf)) {
      if (holds(this.marbles.get(origin), stones[to]) && !this.marbles.has(to)) this.#slide(origin, to);
    }
    for (const [hole, node] of this.marbles) {
      if (holds(node, stones[hole])) continue;
      this.marbles.delete(hole);
      delete node.dataset.at;
      animate(node, { opacity: 0, translate: "0 -24px" }).then(() => node.remove());
    }
    for (const [hole, kind] of Object.entries(stones)) {
      if (this.marbles.has(hole)) continue;
      const node = this.#put(shape("use", { href: `#marble-${kind}` }), hole);
      animate(node, { opacity: [0, 1], translate: ["0 -14px", "0 0"] }, { duration: 180 });
    }
    for (const [name, drawing] of Object.entries({ cleared, marks, triads })) {
      if (this.drawn[name] !== drawing) this.layers[name].innerHTML = this.drawn[name] = drawing;
    }
    this.decorate();
  }

  #put(node, hole) {
    node.setAttribute("x", CENTRES[hole][0]);
    node.setAttribute("y", CENTRES[hole][1]);
    node.dataset.at = hole;
    this.marbles.set(hole, node);
    return this.layers.marbles.appendChild(node);
  }

  #slide(origin, to) {
    const node = this.#put(this.marbles.get(origin), to);
    this.marbles.delete(origin);
    const [x, y] = [0, 1].map((axis) => CENTRES[origin][axis] - CENTRES[to][axis]);
    // A marble that was dragged is there already.
    if (!node.style.translate) animate(node, { translate: [`${x}px ${y}px`, "0 0"] });
  }

  /** `roles` maps a class of board.css to the holes that have it. A screen reader is told the same. */
  decorate(roles = {}) {
    const meanings = {
      movable: gettext("can move"),
      chosen: gettext("selected"),
      go: gettext("can move here"),
      makes: gettext("makes a Triad"),
      target: gettext("can be captured"),
      drop: gettext("can take the blocker"),
      hinted: gettext("hint"),
    };
    for (const [hole, button] of this.holes) {
      const held = Object.keys(roles).filter((role) => roles[role]?.includes(hole));
      button.className = ["hole", ...held].join(" ");
      const isNamed = this.named.includes(hole) || held.some((role) => NAMED_ROLES.includes(role));
      this.labels.get(hole).classList.toggle("shown", isNamed);
      const words = [hole, this.#contents(hole), ...held.map((role) => meanings[role])];
      button.setAttribute("aria-label", words.filter(Boolean).join(", "));
    }
    for (const [hole, node] of this.marbles)
      node.classList.toggle("ghost", Boolean(roles.spared?.includes(hole)));
  }

  /** Writes 1, 2, 3… on `holes`. */
  number(holes) {
    for (const [hole, button] of this.holes) {
      const rank = holes.indexOf(hole) + 1;
      button.ariaPressed = holes.length ? String(rank > 0) : null;
      if (rank) button.dataset.rank = rank;
      else delete button.dataset.rank;
    }
  }

  #contents(hole) {
    const kind = this.stones[hole];
    if (!kind) return gettext("empty");
    return kind === "x"
      ? gettext("blocker")
      : { r: gettext("Red marble"), y: gettext("Yellow marble"), b: gettext("Blue marble") }[kind];
  }

  /** The lines on which a Triad could pass through a hole, or the one line through several. */
  guide(...through) {
    const lines = LINES.filter(
      (line) => through.length && through.every((hole) => line.holes.includes(hole)),
    );
    const drawn = lines.map(({ holes, size }) => {
      const dots = holes.map((each) => shape("circle", { cx: CENTRES[each][0], cy: CENTRES[each][1], r: 6 }));
      return shape(
        "g",
        { class: size },
        shape("path", { d: `M${CENTRES[holes[0]]} ${CENTRES[holes.at(-1)]}` }),
        ...dots,
      );
    });
    this.layers.guides.replaceChildren(...drawn);
    for (const [hole, label] of this.labels) label.classList.toggle("pointed", through.includes(hole));
  }

  focus() {
    this.root.querySelector(".hole[tabindex='0']").focus({ preventScroll: true });
  }
}
