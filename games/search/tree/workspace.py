"""Everything that one search reads and writes, as one record: compiled calls pass a single pointer."""

from typing import Any, TypeAlias

import numba
import numpy as np

from games.engine import QUIET_LIMIT

MAX_PLY = 64
# Below the root a capture is tried with three drops at most, so a list of moves is short.
MAX_CANDIDATES = 9 * 6 * 18 * 3
TABLE_SIZE = 1 << 20
STATICS_SIZE = 1 << 16
TREE_SIZE = 1 << 21

# The network's layers, and its phases: placing, three players moving, two players moving.
INPUTS, FIRST, SECOND, OUTPUTS = 72, 32, 16, 3
PHASES = 3
# A layer has a row of weights for each input, then one of biases.
NETWORK = np.dtype(
    [
        ("first", np.float32, (PHASES, INPUTS + 1, FIRST)),
        ("second", np.float32, (PHASES, FIRST + 1, SECOND)),
        ("last", np.float32, (PHASES, SECOND + 1, OUTPUTS)),
    ]
)

# In the Monte Carlo tree: the move that leads here, the mean of the shares found below, and the children.
NODE = np.dtype(
    [
        ("visits", np.int64),
        ("shares", np.float32, (3,)),
        ("attention", np.float32),
        ("bias", np.float32),
        ("move", np.int32),
        ("first", np.int32),
        ("size", np.int32),
    ],
    align=True,
)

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
        ("step_merit", np.int32, (3, 64 * 64)),
        ("capture_merit", np.int32, (3, 64)),
        ("killers", np.int32, (MAX_PLY + 1,)),
        ("plain_moves", np.int32, (MAX_CANDIDATES,)),
        ("candidates", np.int64, (MAX_PLY + 1, MAX_CANDIDATES)),
        # A small search uses only the start of each table, which is quicker to clear.
        ("table_mask", np.int64),
        ("statics", np.int64, (STATICS_SIZE,)),
        ("table", np.int64, (TABLE_SIZE, 2)),
        ("line", np.int64, (MAX_PLY + 1,)),
        ("trials", NODE, (MAX_CANDIDATES,)),
        ("tree", NODE, (TREE_SIZE,)),
    ],
    align=True,
)
WORK = numba.from_dtype(LAYOUT)
Work: TypeAlias = Any
Node: TypeAlias = Any
