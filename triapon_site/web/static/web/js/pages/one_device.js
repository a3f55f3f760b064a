// Three people at one screen. The address holds the game, and this device remembers the last one.

import { Table } from "../board/table.js";
import { isSure } from "../dialog.js";
import { ask } from "../net.js";
import { byId } from "../text.js";

const KEY = "one device";

function begin() {
  const table = new Table({ onMove: (move) => go(`${address}&${new URLSearchParams({ move })}`) });
  let address;

  function remember(present, isOver) {
    address = present;
    history.replaceState(null, "", address);
    if (isOver) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, address);
  }

  async function go(url) {
    const before = table.boardState;
    try {
      const answer = await ask("GET", url);
      if (answer.refused) return table.show(before, answer.refused, "bad");
      for (const [name, html] of Object.entries(answer.parts)) byId(name).innerHTML = html;
      byId("moves").scrollTop = byId("moves").scrollHeight;
      table.show(answer.board_state, answer.prompt);
      remember(answer.address, !answer.board_state.turn);
    } catch (failure) {
      table.show(before, failure.message, "bad");
    }
  }

  byId("actions").addEventListener("click", async (event) => {
    const link = event.target.closest("a[data-step]");
    if (!link) return;
    event.preventDefault();
    if (!link.dataset.ask || (await isSure(link.dataset.ask, link.textContent))) go(link.href);
  });
  remember(byId("actions").dataset.address, !table.boardState.turn);
}

if (byId("board")) begin();
else if (localStorage.getItem(KEY)) Object.assign(byId("resume"), { href: localStorage.getItem(KEY), hidden: false });
