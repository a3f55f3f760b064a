"""A game's clock and options."""

from games.engine import Ending, Variant
from games.text.sentences import Sentence, Wording, comma_list, duration

_PER_MOVE = Wording("clock.per_move", "%(time)s a move")
_WITH_INCREMENT = Wording("clock.with_increment", "%(time)s + %(increment)s a move")
_IN_ALL = Wording("clock.in_all", "%(time)s in all")
_RATED = Wording("options.rated", "Rated")
_UNRATED = Wording("options.unrated", "Unrated")
_BLOCKERS = Wording("options.blockers", "blockers variant")
_CAPTURES = Wording("options.captures", "captures decide")
_QUICK = Wording("options.quick", "quick opening")
_WEEKENDS = Wording("options.weekends", "weekends off")


def clock(kind: str, seconds: int, increment: int = 0) -> Sentence:
    """`kind` is "per_move" or "fischer"."""
    if kind == "per_move":
        return _PER_MOVE(time=duration(seconds))
    if increment:
        return _WITH_INCREMENT(time=duration(seconds), increment=duration(increment))
    return _IN_ALL(time=duration(seconds))


def summary(
    *,
    rated: bool,
    clock: Sentence,
    variant: str,
    weekend_pause: bool,
    ending: str = Ending.DRAW,
    is_quick: bool = False,
) -> Sentence:
    """As in "Rated, 3 days a move, blockers variant"."""
    extras = (
        (_BLOCKERS, variant == Variant.BLOCKERS),
        (_CAPTURES, Ending(ending).counts_captures),
        (_QUICK, is_quick),
        (_WEEKENDS, weekend_pause),
    )
    return comma_list([_RATED if rated else _UNRATED, clock, *(extra for extra, is_on in extras if is_on)])
