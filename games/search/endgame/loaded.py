"""The whole table in memory, for the search: one copy a process."""

import logging
import threading

from games.search.endgame import table

logger = logging.getLogger(__name__)


class LoadedTable:
    """Reads the file when first asked. A damaged table is solved again, and meanwhile there is none."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._is_asked = False
        self._packed: bytes | bytearray | None = None
        self.repair = threading.Thread(target=self._solve, name="endgame table", daemon=True)

    def get(self) -> bytes | bytearray | None:
        with self._lock:
            if not self._is_asked:
                self._is_asked = True
                try:
                    self._packed = table.read(table.SHIPPED)
                except table.DamagedTable as fault:
                    logger.warning("%s; solving it again", fault)
                    self.repair.start()
        return self._packed

    def _solve(self) -> None:
        from games.search.endgame import retrograde

        self._packed = retrograde.packed(retrograde.solve())
        try:
            table.write(self._packed, table.SHIPPED)
        except OSError as fault:
            logger.warning("The endgame table is kept in memory alone: %s", fault)


DUELS = LoadedTable()
