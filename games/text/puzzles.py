"""Puzzles: their tasks, themes and hints, and how they are shared."""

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


def task(solver: Colour, kind: str, *, captures: int, moves: int) -> Sentence:
    """As in "Blue to win in 2 moves"."""
    return _TASKS[kind](solver=solver, marbles=_MARBLES(count=captures), count=moves)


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
    "placing": Wording("puzzle.theme.placing", "Last placements"),
    "duel": Wording("puzzle.theme.duel", "Duel"),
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
    "placing": Wording("puzzle.theme.placing.about", "Place your last marbles with the first moves in mind."),
    "duel": Wording("puzzle.theme.duel.about", "Three flying marbles against three."),
}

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
