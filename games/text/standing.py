"""How a game stands: the captures, who would win if play stopped, and how soon it will."""

from collections.abc import Sequence

from games.engine import COLOURS, Colour, History, Reason, Result
from games.text.moves import ByPerson
from games.text.sentences import Plural, Sentence, Text, Wording, paragraph

# With so few quiet moves left, players are warned.
FEW_QUIET_MOVES = 15

_COUNT = Wording("standing.count", "Captures: %(counts)s.")
_SEAT_COUNT = Wording("standing.seat_count", "%(who)s %(count)s")
_TIE = Wording("standing.tie", "Between equals, whoever captured last is ahead.")
_LEADS = ByPerson(
    Wording("standing.leads", "If play stopped now, %(who)s would win on captures."),
    Wording("standing.leads.you", "If play stopped now, you would win on captures."),
)
_LEVEL = Wording("standing.level", "If play stopped now, the game would be drawn.")
_QUIET_LEFT = Plural(
    "standing.quiet_left",
    "Play stops after %(count)s more move without a capture.",
    "Play stops after %(count)s more moves without a capture.",
)
REPEATED = Wording("standing.repeated", "This position has come up twice. A third time stops play.")
_WINS_IN = Plural("standing.wins_in", "%(who)s wins in %(count)s.", "%(who)s wins in %(count)s.")
_WINS_ON_CAPTURES = Wording("standing.wins_on_captures", "With best play, %(who)s wins on captures.")
_DRAWN_DUEL = Wording("standing.drawn_duel", "With best play, this is a draw.")


def captures(history: History, names: Sequence[Text | Colour] = COLOURS) -> Sentence:
    """Of those still in, the best first: "Captures: Blue 7, Red 5.". `names` is by colour."""
    ranks = Result.from_captures(Reason.QUIET, history.out, history.capturers).ranks
    order = sorted(history.contenders, key=lambda colour: ranks[colour])
    return _COUNT(counts=[_SEAT_COUNT(who=names[each], count=history.captures[each]) for each in order])


def ranking(history: History, names: Sequence[Text | Colour] = COLOURS) -> Sentence:
    """`captures`, where they rank the players, with the rule for a tie if there is one."""
    counts = [count for colour in history.contenders if (count := history.captures[colour])]
    return paragraph(captures(history, names), _TIE if len(set(counts)) < len(counts) else None)


def leader(history: History) -> Colour | None:
    """Who would win if play stopped now."""
    first, *level = history.result_if_stopped.winners
    return None if level else first


def if_stopped(history: History, names: Sequence[Text | Colour | None] = COLOURS) -> Sentence:
    """`names` has None for the reader."""
    ahead = leader(history)
    return _LEVEL() if ahead is None else _LEADS(names[ahead])


def quiet_moves_left(history: History) -> Sentence:
    return _QUIET_LEFT(count=history.quiet_moves_left)


def is_near_stop(history: History) -> bool:
    return history.quiet_moves_left <= FEW_QUIET_MOVES


def forecast(winner: Colour | None, moves: int | None) -> Sentence:
    """Of a solved duel. `moves` are the winner's own, or None if play stops before an outright win."""
    if winner is None:
        return _DRAWN_DUEL()
    return _WINS_ON_CAPTURES(who=winner) if moves is None else _WINS_IN(who=winner, count=moves)
