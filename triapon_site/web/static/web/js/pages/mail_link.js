// The move that a mail's link allows. It is always confirmed, and goes as the page's own form.

import { Table } from "../board/table.js";
import { byId } from "../text.js";

new Table({
  confirms: true,
  onMove(move) {
    byId("move").value = move;
    byId("typed").submit();
  },
});
