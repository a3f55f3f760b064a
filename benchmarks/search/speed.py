"""Move generation against the opponent's, keeping to time, and memory."""

import time
from statistics import geometric_mean, median

from benchmarks.search.engines import Engine, peak_megabytes
from games.engine import Position
from tests.support.vectors import vectors

_TIMES = (0.02, 0.1, 1.0)
_LONG_SEARCH = 5
_DEEPEST = 12
# One more ply takes some 25 times as long.
_LONG_ENOUGH = 0.2


def _running() -> list[Position]:
    positions = [Position.from_text(case["position"]) for case in vectors("perft")]
    return [position for position in positions if not position.is_over]


def _count(engine: Engine, depth: int, position: Position) -> tuple[int, float]:
    leaves, _, seconds = engine.ask(f"perft {depth} {position}")
    return int(leaves), float(seconds)


def perft(ours: Engine, opponent: Engine) -> None:
    """Each position at the depth that takes the opponent nearest to a second."""
    ratios = []
    for position in _running():
        for depth in range(1, _DEEPEST + 1):
            leaves, theirs = _count(opponent, depth, position)
            if theirs >= _LONG_ENOUGH:
                break
        our_leaves, mine = _count(ours, depth, position)
        if our_leaves != leaves:
            raise SystemExit(f"perft {depth} {position}: we count {our_leaves}, the opponent {leaves}")
        ratios.append(theirs / mine)
        print(f"perft {depth}: {leaves:>13,} leaves, {mine:.3f} s against {theirs:.3f} s, {ratios[-1]:.1f}×")
    print(
        f"perft: {geometric_mean(ratios):.1f}× the opponent's speed, and {min(ratios):.1f}× at worst",
        flush=True,
    )


def timing(ours: Engine) -> None:
    """From writing `go` to reading its answer."""
    ours.ask(f"go 0 {Position.start()}")
    for seconds in _TIMES:
        gaps = []
        for position in _running():
            started = time.perf_counter()
            ours.ask(f"go {seconds} {position}")
            gaps.append(1000 * (time.perf_counter() - started - seconds))
        print(f"go {seconds}: {median(gaps):+.1f} ms in the median, {min(gaps):+.1f} to {max(gaps):+.1f} ms")


def memory(ours: Engine) -> None:
    answer = ours.ask(f"go {_LONG_SEARCH} {_running()[1]}")
    peak = peak_megabytes(ours.usage)
    print(f"go {_LONG_SEARCH}: {' '.join(answer)}; {peak:.0f} MB resident at the peak", flush=True)
