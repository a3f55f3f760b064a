"""Stops a search when its nodes or its time are used up."""

from typing import Any

from numba import types

from games.search.kernel import inlined
from games.search.tree.workspace import Work

_NODES_PER_CHECK = 1024
# Linked by name, so that the compiled code can be cached.
_ExternalFunction: Any = types.ExternalFunction
_clock_gettime = _ExternalFunction("clock_gettime", types.int32(types.int32, types.uintp))


@inlined
def check_limits(work: Work) -> None:
    if work.nodes < work.next_check:
        return
    work.next_check = min(work.nodes + _NODES_PER_CHECK, work.max_nodes)
    _clock_gettime(work.clock, work.timespec.ctypes.data)
    if work.nodes >= work.max_nodes or work.timespec[0] * 1_000_000_000 + work.timespec[1] >= work.deadline:
        work.is_stopped = 1
