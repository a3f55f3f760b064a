// Keeps what was entered in a page's forms, and not saved, while this tab leaves the page and comes back.

const KEPT = "input[name]:not([type=hidden], [type=password], [hidden]), select, textarea";

const isBox = (field) => field.type === "checkbox" || field.type === "radio";
const entered = (field) => (isBox(field) ? field.checked : field.value);
const nameOf = (field) => field.id || `${field.name}=${field.value}`;

/** What the server has. A refused form holds what was sent instead, so a hidden input says it. */
export function stored(field) {
  const shown = field.form?.elements[`initial-${field.name}`]?.value;
  if (shown === undefined) {
    if (isBox(field)) return field.defaultChecked;
    return field.defaultValue ?? (field.querySelector("[selected]") ?? field.options[0]).value;
  }
  if (isBox(field)) return shown === (field.type === "radio" ? field.value : "True");
  return field.type === "time" ? shown.slice(0, 5) : shown;
}

function enter(field, value) {
  field[isBox(field) ? "checked" : "value"] = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

const unsaved = (within) => [...within.querySelectorAll(KEPT)].filter((it) => entered(it) !== stored(it));

/** A card with a `data-unsaved` note shows it while it has entries to save. The note's button drops them. */
function markUnsaved(main) {
  for (const note of main.querySelectorAll("[data-unsaved]")) {
    const card = note.closest(".card");
    const update = () => (note.hidden = !unsaved(card).length);
    card.addEventListener("input", update);
    note.querySelector(".button").onclick = () => unsaved(card).forEach((it) => enter(it, stored(it)));
    update();
  }
}

export function keepDrafts(main, key) {
  markUnsaved(main);
  const drafts = JSON.parse(sessionStorage.getItem(key)) ?? {};
  // The server has answered for the form that was sent, unless the request never reached it.
  const isAnswered = main.querySelector("[data-outcome], .notice.success");
  for (const field of main.querySelectorAll(KEPT)) {
    const draft = drafts[nameOf(field)];
    if (draft && draft.stored === stored(field) && !(draft.isSent && isAnswered)) enter(field, draft.entered);
  }
  let sent;
  main.addEventListener("submit", ({ target }) => (sent = target));
  addEventListener("pagehide", () => {
    const draftOf = (it) => ({ entered: entered(it), stored: stored(it), isSent: it.form === sent });
    const pairs = unsaved(main).map((field) => [nameOf(field), draftOf(field)]);
    sessionStorage.setItem(key, JSON.stringify(Object.fromEntries(pairs)));
  });
}
