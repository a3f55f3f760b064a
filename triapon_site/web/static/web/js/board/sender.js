// Gets a confirmed move to the server, however bad the connection.
//
// The move is stored with the ply that it answers until the server has ruled on it. The server
// treats a repeat of that pair as the same move, so sending it again can never play twice.

import { api } from "../net.js";

const LONGEST_WAIT = 15000;

export class Sender {
  /** `listener` has `sent()`, `refused(failure, {move, ply})` and `delayed(move)`. */
  constructor(url, gameId, colour, listener) {
    Object.assign(this, { url, listener, key: `move ${gameId} ${colour}`, pending: null, wake: () => {} });
    addEventListener("online", () => this.wake());
  }

  /** A move that an earlier visit could not send. */
  get kept() {
    try {
      return JSON.parse(localStorage.getItem(this.key));
    } catch {
      return null;
    }
  }

  /** Stores a move that cannot be sent for now, or forgets it. */
  store(body) {
    try {
      if (body) localStorage.setItem(this.key, JSON.stringify(body));
      else localStorage.removeItem(this.key);
    } catch {
      // With storage switched off, the move is still kept for as long as the page is open.
    }
  }

  #keep(pending) {
    this.pending = pending;
    this.store(pending);
  }

  async send({ move, ply }) {
    const body = { move, ply };
    this.#keep(body);
    for (let wait = 1000; ; wait = Math.min(2 * wait, LONGEST_WAIT)) {
      const failure = await api("POST", `${this.url}?legal_moves=false`, body).then(
        () => null,
        (failure) => failure,
      );
      // The game has gone on, and the player has chosen their next move.
      if (this.pending !== body) return;
      if (!failure?.isPassing) {
        this.#keep(null);
        return failure ? this.listener.refused(failure, body) : this.listener.sent();
      }
      this.listener.delayed(move);
      await new Promise((wake) => setTimeout((this.wake = wake), wait));
    }
  }
}
