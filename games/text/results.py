"""How a game ended, and where each player came."""

from collections.abc import Sequence

from games.engine import Ending, Reason, Result, Tiebreak
from games.text.moves import RESIGNED, TIMED_OUT, ByPerson
from games.text.sentences import Sentence, Text, Wording, paragraph

_WON = ByPerson(Wording("result.won", "%(who)s won."), Wording("result.won.you", "You won!"))
_WON_ON_CAPTURES = ByPerson(
    Wording("result.won_on_captures", "%(who)s won on captures."),
    Wording("result.won_on_captures.you", "You won on captures!"),
)
LAST_ONE_LEFT = Wording("result.last_one_left", "The other two are out.")
UNRATED_DRAW = Wording("result.unrated_draw", "Not all three had moved, so no rating changes.")
_CORRECTED = Wording("result.corrected", "The director has corrected the result.")
_DRAWN = {
    Reason.QUIET: Wording("result.drawn.quiet", "Drawn: %(moves)s moves without a capture."),
    Reason.REPETITION: Wording("result.drawn.repetition", "Drawn: the same position came up three times."),
    Reason.AGREEMENT: Wording("result.drawn.agreement", "Drawn by agreement."),
    Reason.END_DATE: Wording("result.drawn.end_date", "Drawn: the game reached its end date."),
}
_STOPPED = {
    Reason.QUIET: Wording("result.stopped.quiet", "Play stopped after %(moves)s moves without a capture."),
    Reason.REPETITION: Wording("result.stopped.repetition", "The same position came up three times."),
    Reason.END_DATE: Wording("result.stopped.end_date", "The game reached its end date."),
}
_PLACES = (Wording("place.1", "1st"), Wording("place.2", "2nd"), Wording("place.3", "3rd"))
_CAME = (
    ByPerson(Wording("came.1", "%(who)s came first."), Wording("came.1.you", "You came first.")),
    ByPerson(Wording("came.2", "%(who)s came second."), Wording("came.2.you", "You came second.")),
    ByPerson(Wording("came.3", "%(who)s came third."), Wording("came.3.you", "You came third.")),
)
_WENT_OUT = {
    "eliminated": ByPerson(
        Wording("out.eliminated", "%(who)s went down to two marbles."),
        Wording("out.eliminated.you", "You went down to two marbles."),
    ),
    "resigned": RESIGNED,
    "timed_out": TIMED_OUT,
}
_LAST_TWO_CLEARED = Wording("out.last_two_cleared", "Those two left the board.")
_MARBLES_CLEARED = ByPerson(
    Wording("out.marbles_cleared", "Their marbles left the board."),
    Wording("out.marbles_cleared.you", "Your marbles left the board."),
)
_CARETAKEN = Wording("out.caretaken", "A bot took the seat over.")
_ABORTED = {
    "cancelled": Wording("aborted.cancelled", "The game was cancelled."),
    "declined": Wording("aborted.declined", "The challenge was declined."),
    "expired": Wording("aborted.expired", "The game expired before every seat was taken."),
    "staff": Wording("aborted.staff", "The site’s staff aborted the game. No rating changes."),
}
_LEFT_EARLY = Wording("aborted.left", "Aborted: a player left before all had moved.")
_ABORTED_BY = {
    "cancelled": ByPerson(
        Wording("aborted.cancelled.by", "%(who)s cancelled the game."),
        Wording("aborted.cancelled.you", "You cancelled the game."),
    ),
    "declined": ByPerson(
        Wording("aborted.declined.by", "%(who)s declined the challenge."),
        Wording("aborted.declined.you", "You declined the challenge."),
    ),
    "resigned": ByPerson(
        Wording("aborted.resigned.by", "%(who)s resigned before all three had moved. No rating changes."),
        Wording("aborted.resigned.you", "You resigned before all three had moved. No rating changes."),
    ),
    "timed_out": ByPerson(
        Wording(
            "aborted.timed_out.by", "%(who)s ran out of time before all three had moved. No rating changes."
        ),
        Wording(
            "aborted.timed_out.you", "You ran out of time before all three had moved. No rating changes."
        ),
    ),
}


def outcome(result: Result, names: Sequence[Text | None], ending: Ending = Ending.DRAW) -> Sentence:
    """`names` is by colour, with None for the reader."""
    if result.decided_by is Tiebreak.DIRECTOR:
        return _CORRECTED()
    winner = names[result.winners[0]]
    if result.reason is Reason.WIN:
        return _WON(winner)
    if result.decided_by is None:
        return _DRAWN[result.reason](moves=ending.quiet_limit)
    return paragraph(_STOPPED[result.reason](moves=ending.quiet_limit), _WON_ON_CAPTURES(winner))


def place(rank: int) -> Sentence:
    """As in "1st"."""
    return _PLACES[rank - 1]()


def came(who: Text | None, rank: int) -> Sentence:
    """As in "ann came second.". Here and below, `who` is None for the reader."""
    return _CAME[rank - 1](who)


def went_out(who: Text | None, status: str) -> Sentence | None:
    """How a seat with this status left the game. None if it did not."""
    return _WENT_OUT[status](who) if status in _WENT_OUT else None


def aftermath(who: Text | None, status: str, *, is_caretaken: bool) -> Sentence:
    """What became of the marbles of a seat that went out."""
    if is_caretaken:
        return _CARETAKEN()
    return _LAST_TWO_CLEARED() if status == "eliminated" else _MARBLES_CLEARED(who)


def aborted(reason: str) -> Sentence:
    return _ABORTED.get(reason, _LEFT_EARLY)()


def aborted_by(who: Text | None, reason: str) -> Sentence:
    return _ABORTED_BY[reason](who) if reason in _ABORTED_BY else aborted(reason)
