"""Proves for a web process, which never loads the compiler: in a child, and within a time limit."""

import pickle
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from games.engine import Position
from games.search.prover.goal import Goal
from games.service.problems import Invalid
from puzzles.proofs.types import Proved

SECONDS = 55


def study_all(wanted: Sequence[tuple[Position, Goal]]) -> list[Proved | str]:
    """For each, the puzzle or why it is none. Raises Invalid."""
    command, root = [sys.executable, "-m", __name__], Path(__file__).parents[2]
    try:
        done = subprocess.run(
            command, input=pickle.dumps(wanted), stdout=subprocess.PIPE, cwd=root, timeout=SECONDS, check=True
        )
    except subprocess.TimeoutExpired:
        raise Invalid(f"the proof took over {SECONDS} seconds: use `triapon puzzles import`") from None
    found: list[Proved | str] = pickle.loads(done.stdout)
    return found


if __name__ == "__main__":
    from puzzles.mining import study

    pickle.dump(study.study_all(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
