// An export can hold more games than one request may. Its game is chosen here, and sent alone.

import { byId, element, fill, gettext } from "../text.js";

const LONGEST_SENT = 200_000;
const NAMING = /^\[(?:Event|Red|Yellow|Blue|Date|Result) "(.*)"\]/gm;

export function offerLongFiles() {
  const [file, choice] = [byId("file"), byId("long-file")];
  file.addEventListener("change", async () => {
    const text = file.files[0]?.size > LONGEST_SENT ? await file.files[0].text() : "";
    const games = text.split(/\n\s*\n(?=\[)/);
    choice.parentElement.hidden = games.length < 2;
    if (games.length < 2) return;
    const options = games.map((game, at) => {
      const name = fill(gettext("Game %(number)s of %(total)s"), { number: at + 1, total: games.length });
      return element("option", {}, [name, ...[...game.matchAll(NAMING)].map((header) => header[1])].join(" · "));
    });
    choice.replaceChildren();
    for (const option of options) choice.append(option);
    choice.onchange = () => (byId("record").value = games[choice.selectedIndex]);
    choice.onchange();
    file.value = "";
    choice.focus();
  });
}
