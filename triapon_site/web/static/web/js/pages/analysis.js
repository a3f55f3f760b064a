// The analysis board: any colour can be moved, and the server stores nothing.

import { partsOf } from "../board/board.js";
import { Table } from "../board/table.js";
import { copy } from "../dialog.js";
import { clearError } from "../field_errors.js";
import { awaited } from "../net.js";
import { offerLongFiles } from "../study/long_file.js";
import { Study } from "../study/study.js";
import { byId, gettext } from "../text.js";

export const table = new Table({ onMove: (move) => study.change({ move }) });
export const study = new Study(show, (text) => table.show(table.boardState, text, "bad", []));
const listeners = [];

export const onShow = (listener) => listeners.push(listener);

/** Says something of the position, where a phone shows it together with the board. */
export function tell(text, tone) {
  table.stand(text, tone);
  table.board.root.scrollIntoView({ block: "nearest" });
  byId("exercise")?.scrollIntoView({ block: "nearest" });
  document.querySelector(".stepper").scrollIntoView({ block: "nearest" });
}

function showControls() {
  const place = study.place();
  // A late answer must not wipe what is being typed.
  if (document.activeElement !== byId("comment")) byId("comment").value = place.comment ?? "";
  byId("cut").hidden = !("canCut" in place);
  byId("promote").hidden = !("canPromote" in place);
  byId("restore").hidden = !(study.is_fixed && study.at.includes("."));
  if (byId("hint-line")) byId("hint-line").hidden = true;
  if (byId("sign-in")) byId("sign-in").search = new URLSearchParams({ next: location.pathname + location.search });
}

function show(boardState) {
  table.show(boardState, [boardState.narration, boardState.prompt].filter(Boolean).join(" "));
  byId("here").elements.position.value = boardState.position;
  // A position that was refused stays, to be corrected.
  if (!byId("position").ariaInvalid) byId("position").value = boardState.position;
  clearError(byId("move"));
  showControls();
  for (const listener of listeners) listener();
}

async function hint() {
  const boardState = table.boardState;
  tell(gettext("Thinking…"), "wait");
  try {
    const { move, reason, line } = await awaited("POST", byId("hint").dataset.url, study.recent(boardState));
    if (boardState !== table.boardState) return;
    table.picker.hint(Object.values(partsOf(move)));
    byId("hint-line").hidden = false;
    byId("hint-line").onclick = async () => (await study.change({ line: line.join(" ") })) && tell(reason, "good");
    tell(reason, "good");
  } catch (failure) {
    if (boardState === table.boardState) tell(failure.message, "bad");
  }
}

byId("hint")?.addEventListener("click", hint);
byId("restore").onclick = () => study.go(String(parseInt(study.at) - 1));
byId("cut").onclick = () => study.change({ change: "cut" });
byId("promote").onclick = () => study.change({ change: "promote" });
byId("share").onclick = () => copy(location.href, gettext("Copied."));
byId("annotate").onsubmit = (event) => {
  event.preventDefault();
  study.change({ change: "comment", comment: byId("comment").value });
};
showControls();
offerLongFiles();
