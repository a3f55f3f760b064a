"""The endgame trainer: its tasks, and what it says of a move."""

from games.text.sentences import Plural, Wording

WIN = Plural(
    "trainer.task.win",
    "%(player)s to win: best play takes %(count)s move",
    "%(player)s to win: best play takes %(count)s moves",
)
HOLD = Plural(
    "trainer.task.hold",
    "%(player)s to hold the draw for %(count)s move",
    "%(player)s to hold the draw for %(count)s moves",
)
RESIST = Plural(
    "trainer.task.resist",
    "%(player)s is lost: best play lasts %(count)s move",
    "%(player)s is lost: best play lasts %(count)s moves",
)
OVER = Wording("trainer.task.over", "The duel is over")

QUICKEST = Wording("trainer.quickest", "%(move)s keeps the win, and no move is quicker.")
SLOWER = Wording("trainer.slower", "%(move)s keeps the win, but there was a quicker way.")
HOLDS = Wording("trainer.holds", "%(move)s holds the draw.")
WIN_SLIPS = Wording("trainer.win_slips", "%(move)s lets the win slip.")
DRAW_SLIPS = Wording("trainer.draw_slips", "%(move)s loses.")
HELD = Wording("trainer.held", "You have held the draw against perfect play.")
OUT_OF_MOVES = Wording("trainer.out_of_moves", "The quiet moves have run out, so the duel is a draw.")
