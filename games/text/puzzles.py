"""Puzzles: their tasks, themes, hints and explanations, and how they are shared."""

from games.engine import Colour
from games.text.sentences import Plural, Sentence, Wording

# Tasks. In these, `count` is the number of the solver's moves.

_MARBLES = Plural("puzzle.marbles", "a marble", "%(count)s marbles")
_TASKS = {
    "capture": Plural(
        "puzzle.task.capture",
        "%(solver)s to capture %(marbles)s in one move",
        "%(solver)s to capture %(marbles)s in %(count)s moves",
    ),
    "defend": Plural(
        "puzzle.task.defend",
        "%(solver)s to lose no marble for one move",
        "%(solver)s to lose no marble for %(count)s moves",
    ),
    "eliminate": Plural(
        "puzzle.task.eliminate",
        "%(solver)s to knock an opponent out in one move",
        "%(solver)s to knock an opponent out in %(count)s moves",
    ),
    "win": Plural("puzzle.task.win", "%(solver)s to win in one move", "%(solver)s to win in %(count)s moves"),
}
_GOAL_MISSED = {
    "capture": Plural(
        "puzzle.missed.capture",
        "After %(move)s comes %(replies)s, and you can no longer be sure to capture %(marbles)s in one move.",
        "After %(move)s comes %(replies)s, and you can no longer be sure to capture %(marbles)s "
        "in %(count)s moves.",
    ),
    "defend": Wording(
        "puzzle.missed.defend",
        "After %(move)s comes %(replies)s, and you can no longer keep all your marbles.",
    ),
    "eliminate": Plural(
        "puzzle.missed.eliminate",
        "After %(move)s comes %(replies)s, and you can no longer be sure to knock an opponent out "
        "in one move.",
        "After %(move)s comes %(replies)s, and you can no longer be sure to knock an opponent out "
        "in %(count)s moves.",
    ),
    "win": Plural(
        "puzzle.missed.win",
        "After %(move)s comes %(replies)s, and you can no longer be sure to win in one move.",
        "After %(move)s comes %(replies)s, and you can no longer be sure to win in %(count)s moves.",
    ),
}


def task(solver: Colour, kind: str, *, captures: int, moves: int) -> Sentence:
    """As in "Blue to win in 2 moves"."""
    return _TASKS[kind](solver=solver, marbles=_MARBLES(count=captures), count=moves)


def goal_missed(move: str, replies: Sentence, kind: str, *, captures: int, moves: int) -> Sentence:
    """`captures` and `moves` are what is left of the goal."""
    return _GOAL_MISSED[kind](move=move, replies=replies, marbles=_MARBLES(count=captures), count=moves)


# Goals and themes

ALL_GOALS = Wording("puzzle.goal.all", "All")
GOAL_NAMES = {
    "capture": Wording("puzzle.goal.capture", "Capture"),
    "defend": Wording("puzzle.goal.defend", "Defend"),
    "eliminate": Wording("puzzle.goal.eliminate", "Eliminate"),
    "win": Wording("puzzle.goal.win", "Win"),
}
THEME_NAMES = {
    "short-triad": Wording("puzzle.theme.short_triad", "Short Triad"),
    "medium-triad": Wording("puzzle.theme.medium_triad", "Medium Triad"),
    "long-triad": Wording("puzzle.theme.long_triad", "Long Triad"),
    "double-threat": Wording("puzzle.theme.double_threat", "Double threat"),
    "crossing": Wording("puzzle.theme.crossing", "Crossing to expose"),
    "end-of-run": Wording("puzzle.theme.end_of_run", "End of a run"),
    "shuttle": Wording("puzzle.theme.shuttle", "Shuttle"),
    "flying": Wording("puzzle.theme.flying", "Flying"),
    "block": Wording("puzzle.theme.block", "Block"),
    "leader-rule": Wording("puzzle.theme.leader_rule", "Leader rule"),
    "blockers": Wording("puzzle.theme.blockers", "Blockers"),
}
THEME_DESCRIPTIONS = {
    "short-triad": Wording("puzzle.theme.short_triad.about", "Make a Triad on neighbouring holes."),
    "medium-triad": Wording("puzzle.theme.medium_triad.about", "Make a Triad that skips one row."),
    "long-triad": Wording("puzzle.theme.long_triad.about", "Make a Triad that skips two rows."),
    "double-threat": Wording("puzzle.theme.double_threat.about", "Threaten to capture on two holes at once."),
    "crossing": Wording(
        "puzzle.theme.crossing.about", "Take a marble from a Triad that a longer one crosses."
    ),
    "end-of-run": Wording(
        "puzzle.theme.end_of_run.about", "Take a marble that a run of four or more does not protect."
    ),
    "shuttle": Wording("puzzle.theme.shuttle.about", "Step out of a Triad, and close it again."),
    "flying": Wording("puzzle.theme.flying.about", "With three marbles left, fly."),
    "block": Wording("puzzle.theme.block.about", "Fill the hole that an opponent needs."),
    "leader-rule": Wording(
        "puzzle.theme.leader_rule.about", "Use the rule that the opponent with more marbles loses one."
    ),
    "blockers": Wording("puzzle.theme.blockers.about", "Put a captured marble back as a blocker."),
}

# Why a solution works

TRIADS = {
    "short": Wording("puzzle.triad.short", "the short Triad %(holes)s"),
    "medium": Wording("puzzle.triad.medium", "the medium Triad %(holes)s"),
    "long": Wording("puzzle.triad.long", "the long Triad %(holes)s"),
}
# What the first move does: one whole clause for each combination, which is `first` in the sentences below.
FIRST_MOVE = {
    ("blocks",): Wording("puzzle.first.blocks", "%(move)s blocks %(blocked)s"),
    ("threatens",): Wording("puzzle.first.threatens", "%(move)s threatens a Triad on %(threatened)s"),
    ("blocks", "threatens"): Wording(
        "puzzle.first.blocks_threatens", "%(move)s blocks %(blocked)s and threatens a Triad on %(threatened)s"
    ),
    ("opens",): Wording("puzzle.first.opens", "%(move)s opens the Triad %(opened)s"),
    ("opens", "blocks"): Wording(
        "puzzle.first.opens_blocks", "%(move)s opens the Triad %(opened)s and blocks %(blocked)s"
    ),
    ("opens", "threatens"): Wording(
        "puzzle.first.opens_threatens",
        "%(move)s opens the Triad %(opened)s and threatens a Triad on %(threatened)s",
    ),
    ("opens", "blocks", "threatens"): Wording(
        "puzzle.first.opens_blocks_threatens",
        "%(move)s opens the Triad %(opened)s, blocks %(blocked)s and threatens a Triad on %(threatened)s",
    ),
    ("makes",): Wording("puzzle.first.makes", "%(move)s makes %(triad)s"),
    ("makes", "blocks"): Wording(
        "puzzle.first.makes_blocks", "%(move)s makes %(triad)s and blocks %(blocked)s"
    ),
    ("makes", "threatens"): Wording(
        "puzzle.first.makes_threatens", "%(move)s makes %(triad)s and threatens a Triad on %(threatened)s"
    ),
    ("makes", "blocks", "threatens"): Wording(
        "puzzle.first.makes_blocks_threatens",
        "%(move)s makes %(triad)s, blocks %(blocked)s and threatens a Triad on %(threatened)s",
    ),
    ("makes", "takes"): Wording("puzzle.first.makes_takes", "%(move)s makes %(triad)s and takes %(taken)s"),
    ("makes", "takes", "blocks"): Wording(
        "puzzle.first.makes_takes_blocks", "%(move)s makes %(triad)s, takes %(taken)s and blocks %(blocked)s"
    ),
    ("makes", "takes", "threatens"): Wording(
        "puzzle.first.makes_takes_threatens",
        "%(move)s makes %(triad)s, takes %(taken)s and threatens a Triad on %(threatened)s",
    ),
    ("makes", "takes", "blocks", "threatens"): Wording(
        "puzzle.first.makes_takes_blocks_threatens",
        "%(move)s makes %(triad)s, takes %(taken)s, blocks %(blocked)s "
        "and threatens a Triad on %(threatened)s",
    ),
}
FIRST_MOVE_PREPARES = Wording("puzzle.first.prepares", "%(move)s prepares a threat")
FIRST_MOVE_ESCAPES = Wording("puzzle.first.escapes", "%(move)s gets out of harm's way")

CAPTURES_AT_ONCE = Wording("puzzle.works.captures_at_once", "%(first)s.")
WINS_AT_ONCE = Wording("puzzle.works.wins_at_once", "%(first)s, which wins the game.")
ELIMINATES_AT_ONCE = Wording("puzzle.works.eliminates_at_once", "%(first)s, which knocks %(victim)s out.")
CAPTURES = Wording(
    "puzzle.works.captures",
    "%(first)s; no defence holds, and against the most stubborn, %(last)s makes the capture.",
)
CAPTURES_SEVERAL = Wording(
    "puzzle.works.captures_several",
    "%(first)s; no defence holds, and against the most stubborn, %(last)s makes the last capture.",
)
WINS = Wording(
    "puzzle.works.wins", "%(first)s; no defence holds, and against the most stubborn, %(last)s wins the game."
)
ELIMINATES = Wording(
    "puzzle.works.eliminates",
    "%(first)s; no defence holds, and against the most stubborn, %(last)s knocks %(victim)s out.",
)
DEFENDS = Wording("puzzle.works.defends", "%(first)s, and %(solver)s then loses nothing to any reply.")
DEFENDS_LONGER = Wording(
    "puzzle.works.defends_longer", "%(first)s, and %(solver)s then has an answer to whatever comes."
)
MEETS_THREAT = Wording(
    "puzzle.works.meets_threat",
    "The threat is a Triad on %(holes)s: %(first)s, and %(solver)s then loses nothing to any reply.",
)
MEETS_THREAT_LONGER = Wording(
    "puzzle.works.meets_threat_longer",
    "The threat is a Triad on %(holes)s: %(first)s, and %(solver)s then has an answer to whatever comes.",
)

# Why a move fails

NO_CAPTURE = Wording("puzzle.fails.no_capture", "%(move)s captures nothing, and it was your last move.")
NOT_ENOUGH = Wording(
    "puzzle.fails.not_enough", "%(move)s captures, but that is not enough, and it was your last move."
)
LOSES_MARBLE = Wording(
    "puzzle.fails.loses_marble", "After %(move)s, %(opponent)s plays %(reply)s and you lose a marble."
)
GOES_OUT = Wording("puzzle.fails.goes_out", "After %(move)s, %(opponent)s plays %(reply)s and you are out.")

# Hints

HINT_MARBLE = Wording("puzzle.hint.marble", "Move the marble on %(hole)s.")
HINT_ROW = Wording("puzzle.hint.row", "Place a marble in row %(row)s.")
HINT_PASS = Wording("puzzle.hint.pass", "You cannot move.")
HINT_MOVE = Wording("puzzle.hint.move", "Play %(move)s.")

# A shared result, the feed and the digest

SHARE_DAILY = Wording("puzzle.share.daily", "Triapon puzzle of %(date)s")
SHARE_OTHER = Wording("puzzle.share.other", "Triapon puzzle %(id)s")
SHARE_SOLVED = Wording("puzzle.share.solved", "%(marks)s Solved")
SHARE_NOT_SOLVED = Wording("puzzle.share.not_solved", "%(marks)s Not solved")
SHARE_DAYS = Plural("puzzle.share.days", "🔥 %(count)s day in a row", "🔥 %(count)s days in a row")

FEED_TITLE = Wording("puzzle.feed.title", "Triapon: the daily puzzle")
FEED_SUBTITLE = Wording("puzzle.feed.subtitle", "One proved puzzle a day.")
FEED_ENTRY = Wording("puzzle.feed.entry", "%(date)s: %(title)s")

DIGEST_HEADING = Wording("puzzle.digest.heading", "Today's puzzle")
DIGEST_RATING = Wording("puzzle.digest.rating", "Rated %(rating)s")
DIGEST_RATING_AND_DAYS = Plural(
    "puzzle.digest.rating_and_days",
    "Rated %(rating)s. Solve it to make %(count)s day in a row",
    "Rated %(rating)s. Solve it to make %(count)s days in a row",
)
