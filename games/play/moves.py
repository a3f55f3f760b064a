"""The public name of the move service."""

from games.play.game.moves import submit_move

__all__ = ["submit_move"]
