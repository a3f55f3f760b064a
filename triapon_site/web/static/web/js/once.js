// The browser's part in "a second tap never acts twice". The server's is web/idempotency.py.

// A tap this soon after the same action was answered is the second of two.
const ECHO = 1000;
const DOUBLE_TAP = 700;

/** What a tap has changed takes no second tap, which would be meant for what stood there before. */
export function settle(node) {
  node.classList.add("settling");
  setTimeout(() => node.classList.remove("settling"), DOUBLE_TAP);
}

// For a button whose second press does something else: a stronger hint, or "Unfollow" on the next page.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-settles]");
  if (!button) return;
  settle(button);
  sessionStorage.setItem("tapped at", Date.now());
});
if (Date.now() - sessionStorage.getItem("tapped at") < DOUBLE_TAP)
  document.querySelectorAll("[data-settles]").forEach(settle);

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// Sending a form again from one showing of a page is a repeat. After Back, it is meant anew.
let showing = newKey();
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) showing = newKey();
});

document.addEventListener("formdata", ({ target, formData }) => {
  if (target.getAttribute("method") !== "post") return;
  formData.set("once", showing);
  // Signing in replaces the token. An account's forms keep their own, so as never to change another account.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  const isForAnybody = "visitor" in document.body.dataset || formData.has("sitter");
  if (token && isForAnybody) formData.set("csrfmiddlewaretoken", token);
});

// By the second click another button may stand there: "Unmute" for "Mute".
let submitted = null;
document.addEventListener("click", (event) => {
  const form = event.target.closest("button")?.form;
  if (event.detail > 1 && submitted && form?.dataset.api && form !== submitted) event.preventDefault();
  else submitted = form?.dataset.api ? form : null;
});

const unanswered = new Map();
const echoesUntil = new Map();

/** Calls `send(key)`, unless this is a second tap. A request that got no answer keeps its key. */
export async function once(address, body, send) {
  // The first tap can move the game on, and so change the form's ply.
  const action = JSON.stringify([address, { ...body, ply: null }]);
  const request = JSON.stringify([address, body]);
  if (performance.now() < echoesUntil.get(action)) return;
  echoesUntil.set(action, Infinity);
  if (!unanswered.has(request)) unanswered.set(request, newKey());
  try {
    await send(unanswered.get(request));
    unanswered.delete(request);
    echoesUntil.set(action, performance.now() + ECHO);
  } catch (failure) {
    const mayHaveActed = failure.status === 0 || failure.status > 500 || failure.code === "in_progress";
    if (!mayHaveActed) unanswered.delete(request);
    echoesUntil.delete(action);
    throw failure;
  }
}
