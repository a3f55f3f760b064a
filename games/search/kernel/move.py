"""A move as one integer: origin, destination, capture and drop, six bits each."""

from games.search.kernel.compiler import inlined

PASS_CODE = (1 << 24) - 1


@inlined
def move_code(origin: int, to: int, capture: int, drop: int) -> int:
    return origin | to << 6 | capture << 12 | drop << 18


@inlined
def origin_of(move: int) -> int:
    return move & 63


@inlined
def to_of(move: int) -> int:
    return move >> 6 & 63


@inlined
def capture_of(move: int) -> int:
    return move >> 12 & 63


@inlined
def drop_of(move: int) -> int:
    return move >> 18 & 63
