"""Proves for a web process, which never loads the compiler: in a child, and within a time limit."""

import pickle
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from games.engine import Position
from games.search.prover.goal import Goal
from games.service.problems import Invalid
from puzzles.proofs.types import ProvedPuzzle

SECONDS = 55


def prove_puzzles(wanted: Sequence[tuple[Position, Goal]]) -> list[ProvedPuzzle | str]:
    """For each, the puzzle or why it is none. Raises Invalid."""
    command, root = [sys.executable, "-m", __name__], Path(__file__).parents[2]
    try:
        done = subprocess.run(
            command, input=pickle.dumps(wanted), stdout=subprocess.PIPE, cwd=root, timeout=SECONDS, check=True
        )
    except subprocess.TimeoutExpired:
        raise Invalid(f"the proof took over {SECONDS} seconds: use `triapon puzzles import`") from None
    found: list[ProvedPuzzle | str] = pickle.loads(done.stdout)
    return found


if __name__ == "__main__":
    from puzzles.proofs import solutions

    pickle.dump(solutions.prove_puzzles(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
