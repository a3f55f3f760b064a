"""Everything that one search reads and writes, as one record: compiled calls pass a single pointer."""

from typing import Any, TypeAlias

import numba
import numpy as np

from games.engine import QUIET_LIMIT

MAX_PLY = 64
# Below the root a capture is tried with three drops at most, so a list of moves is short.
MAX_CANDIDATES = 9 * 6 * 18 * 3
TABLE_SIZE = 1 << 20
CACHE_SIZE = 1 << 15
TREE_SIZE = 1 << 21

# The network's layers, and its phases. Each ending has four: placing, three players who step, three of whom
# some fly, and two players.
INPUTS, FIRST, SECOND, OUTPUTS = 84, 64, 16, 3
PHASES_AN_ENDING = 4
PHASES = 2 * PHASES_AN_ENDING
# A move's pattern: placing, stepping or flying, and 13 bits of facts.
PATTERNS = 3 << 13
# A layer has a row of weights for each input, then one of biases. `order` grades each pattern.
NETWORK = np.dtype(
    [
        ("first", np.float32, (PHASES, INPUTS + 1, FIRST)),
        ("second", np.float32, (PHASES, FIRST + 1, SECOND)),
        ("last", np.float32, (PHASES, SECOND + 1, OUTPUTS)),
        ("order", np.float32, (PATTERNS,)),
    ]
)

# In the Monte Carlo tree: the move that leads here, the mean of the shares found below, and the children.
# Of a node whose shares are final, `plies` is how far off that result lies.
NODE = np.dtype(
    [
        ("visits", np.int64),
        ("shares", np.float32, (3,)),
        ("prior", np.float32),
        ("bias", np.float32),
        ("move", np.int32),
        ("first", np.int32),
        ("size", np.int16),
        ("state", np.int8),
        ("plies", np.int8),
    ],
    align=True,
)

CACHED = np.dtype([("key", np.int64), ("logits", np.float32, (3,))], align=True)

LAYOUT = np.dtype(
    [
        ("network", NETWORK),
        ("inputs", np.float32, (INPUTS,)),
        ("first", np.float32, (FIRST,)),
        ("second", np.float32, (SECOND,)),
        ("outputs", np.float32, (OUTPUTS,)),
        # The colour searched for, and a bit for each colour that it has to outlast.
        ("me", np.int64),
        ("rivals", np.int64),
        # How much worse than even a draw counts, and the endgame table's address, or 0.
        ("contempt", np.int64),
        ("duels", np.int64),
        ("nodes", np.int64),
        ("max_nodes", np.int64),
        ("next_check", np.int64),
        ("clock", np.int64),
        ("deadline", np.int64),
        ("timespec", np.int64, (2,)),
        ("is_stopped", np.int64),
        # The keys of the game's last positions, then those of the line searched from QUIET_LIMIT on.
        ("path", np.int64, (QUIET_LIMIT + MAX_PLY + 1,)),
        # How often a step, by colour, origin and destination, or a capture, by colour and hole, was best.
        ("step_history", np.int32, (3, 64 * 64)),
        ("capture_history", np.int32, (3, 64)),
        ("killers", np.int32, (MAX_PLY + 1,)),
        ("plain_moves", np.int32, (MAX_CANDIDATES,)),
        ("candidates", np.int64, (MAX_PLY + 1, MAX_CANDIDATES)),
        ("patterns", np.int32, (MAX_CANDIDATES,)),
        ("cache", CACHED, (CACHE_SIZE,)),
        # A small search uses only the start of the transposition table, which is quicker to clear.
        ("table_mask", np.int64),
        ("table", np.int64, (TABLE_SIZE, 2)),
        ("line", np.int64, (MAX_PLY + 1,)),
        ("turns", np.int64, (MAX_PLY + 1,)),
        ("shares", np.float64, (3,)),
        ("tree_size", np.int64),
        ("trials", NODE, (MAX_CANDIDATES,)),
        ("tree", NODE, (TREE_SIZE,)),
    ],
    align=True,
)
WORK = numba.from_dtype(LAYOUT)
# Python passes an array of one record: to pass the record itself costs as much as hundreds of nodes.
WORKSPACE = WORK[::1]
Work: TypeAlias = Any
Workspace: TypeAlias = Any
Node: TypeAlias = Any
