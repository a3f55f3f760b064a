// Requests to the site. A failure says whether repeating the request could help.

import { gettext, sentence } from "./text.js";

const PATIENCE = 15000;

export class Failure extends Error {
  /** `status` is 0 when no answer came. */
  constructor(message, status, code) {
    super(message);
    Object.assign(this, { status, code, isPassing: status === 0 || status === 429 || status >= 500 });
  }
}

export const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

async function exchange(method, url, body, moreHeaders = {}) {
  const headers = { Accept: "application/json", "Accept-Language": document.documentElement.lang, ...moreHeaders };
  if (method !== "GET") {
    headers["Content-Type"] = "application/json";
    headers["X-CSRFToken"] = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  }
  let response, data;
  try {
    const signal = AbortSignal.timeout(PATIENCE);
    response = await fetch(url, { method, headers, body: body && JSON.stringify(body), signal });
    const text = await response.text();
    data = response.headers.get("Content-Type")?.includes("json") && text ? JSON.parse(text) : null;
  } catch {
    throw new Failure(gettext("No connection to the site."), 0);
  }
  if (response.ok) return { response, data };
  const message = data?.detail ? sentence(data.detail) : gettext("The site is not answering.");
  throw new Failure(message, response.status, data?.code);
}

export async function ask(method, url, body, headers) {
  return (await exchange(method, url, body, headers)).data;
}

const inApi = (path) => (path.startsWith("/api/") ? path : `/api/v1${path}`);

export const api = (method, path, body, headers) => ask(method, inApi(path), body, headers);

/** For answers that a worker computes: repeats the request for as long as it is answered with 202. */
export async function awaited(method, path, body, onWait = () => {}) {
  for (;;) {
    const { response, data } = await exchange(method, inApi(path), body);
    if (response.status !== 202) return data;
    onWait();
    await pause(1000 * (Number(response.headers.get("Retry-After")) || 1));
  }
}

const boardStates = new Map();

/** The server's description of a position, after `move` if one is given. `past` is a board state's. */
export async function fetchBoardState(position, move = "", past = "") {
  const query = [new URLSearchParams({ position, move }), past].filter(Boolean).join("&");
  const url = `${document.body.dataset.boardUrl}?${query}`;
  if (!boardStates.has(url)) boardStates.set(url, await ask("GET", url));
  const boardState = boardStates.get(url);
  if (boardState.refused) throw new Failure(boardState.refused, 400);
  return boardState;
}
