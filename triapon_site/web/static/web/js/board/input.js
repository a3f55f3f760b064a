// Tapping, dragging and the keyboard all end in `board.onPick(hole, isDoubleTap)`.

import { CENTRES, WIDTH } from "./geometry.js";

const DRAG_PIXELS = 6;

const holeOf = (node) => node?.dataset?.hole;

export function followPointer(board) {
  const root = board.root;
  let drag = null;
  let wasDragged = false;
  let tapped = null;

  root.addEventListener("click", (event) => {
    const hole = holeOf(event.target);
    // A drag that ends on its own hole is followed by a click, which would put the marble down again.
    if (hole && !(wasDragged && event.detail)) board.onPick(hole, event.detail === 2 && hole === tapped);
    tapped = hole;
  });
  root.addEventListener("pointerover", ({ target }) => drag?.node || board.guide(holeOf(target)));
  root.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && board.guide());

  root.addEventListener("pointerdown", ({ target, clientX, clientY, button }) => {
    wasDragged = false;
    if (button === 0 && target.classList.contains("movable"))
      drag = { hole: holeOf(target), clientX, clientY };
  });
  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!drag) return;
    const [x, y] = [clientX - drag.clientX, clientY - drag.clientY];
    if (!drag.node) {
      if (Math.hypot(x, y) < DRAG_PIXELS) return;
      if (!board.holes.get(drag.hole).classList.contains("chosen")) board.onPick(drag.hole);
      drag.node = board.marbles.get(drag.hole);
      if (!drag.node) return void (drag = null);
      drag.node.classList.add("lifted");
      drag.node.parentNode.append(drag.node);
      board.guide();
    }
    const scale = WIDTH / root.clientWidth;
    drag.node.style.translate = `${x * scale}px ${y * scale}px`;
  });
  function release({ type, clientX, clientY }) {
    const node = drag?.node;
    drag = null;
    if (!node) return;
    wasDragged = true;
    const under = document.elementFromPoint(clientX, clientY);
    if (type === "pointerup" && under?.classList.contains("go")) board.onPick(holeOf(under));
    node.classList.remove("lifted");
    node.style.translate = "";
  }
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
}

export function followKeys(board) {
  const rows = [...new Set(Object.keys(CENTRES).map((hole) => hole[0]))];
  // Rows are staggered, so going up and down keeps to a remembered column instead of drifting sideways.
  let column = null;

  function beside(hole, key) {
    const row = rows[rows.indexOf(hole[0]) + ({ ArrowUp: -1, ArrowDown: 1 }[key] ?? 0)];
    const holes = Object.keys(CENTRES).filter((each) => each[0] === row);
    const at = holes.indexOf(hole);
    if (at >= 0) {
      column = null;
      return holes[{ ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: holes.length - 1 }[key]];
    }
    column ??= CENTRES[hole][0];
    const distance = (each) => Math.abs(CENTRES[each][0] - column);
    return holes.sort((one, other) => distance(one) - distance(other))[0];
  }

  board.root.addEventListener("keydown", (event) => {
    const hole = holeOf(event.target);
    if (!hole || event.altKey || !/^(Arrow|Home|End)/.test(event.key)) return;
    event.preventDefault();
    board.holes.get(beside(hole, event.key))?.focus();
  });
  board.root.addEventListener("focusin", ({ target }) => {
    if (!holeOf(target)) return;
    for (const button of board.holes.values()) button.tabIndex = button === target ? 0 : -1;
    if (target.matches(":focus-visible")) board.guide(holeOf(target));
  });
  board.root.addEventListener("focusout", ({ relatedTarget }) => holeOf(relatedTarget) || board.guide());
  addEventListener("keydown", ({ key }) => key === "Escape" && board.onEscape());
}
