"""`triapon tune`: learns the evaluation's weights from self-play."""

from games.search.tuning.command import main

__all__ = ["main"]
