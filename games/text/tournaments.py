"""What pages, mail and the API say of a tournament."""

from datetime import date, datetime, timedelta

from games.text.sentences import Plural, Sentence, Wording
from games.text.times import written

_CUP = Wording("tournament.cup", "Monthly cup, %(month)s")
_MONTHLY = Wording("tournament.monthly", "%(name)s, %(month)s")

ALL_PLAY_ALL = Plural(
    "tournament.all_play_all", "All play all, %(count)s game each", "All play all, %(count)s games each"
)
SWISS = Plural("tournament.swiss", "Swiss, %(count)s round", "Swiss, %(count)s rounds")
_LONGEST = Wording("tournament.longest", "It takes %(time)s at the most.")
_LONGEST_UNTIL = Wording("tournament.longest_until", "It takes %(time)s at the most, and is over by %(end)s.")

# The log.
STARTED = Wording("tournament.act.started", "%(who)s started the tournament.")
TIME_ADDED = Wording("tournament.act.time_added", "%(who)s added %(time)s to the clock of %(name)s.")
EXTENDED = Wording("tournament.act.extended", "%(who)s put off the end of the round by %(time)s.")
REPLACED = Wording("tournament.act.replaced", "%(who)s replaced %(name)s with %(substitute)s.")
CORRECTED = Wording(
    "tournament.act.corrected",
    "%(who)s corrected the places of Red, Yellow and Blue from %(before)s to %(after)s.",
)
CANCELLED = Wording("tournament.act.cancelled", "%(who)s cancelled the tournament.")
CALLED_OFF = Wording("tournament.act.called_off", "The tournament did not get its players in time.")
REASON = Wording("tournament.act.reason", "The reason given: %(reason)s")

# Answers to replies.
SURE_TO_WITHDRAW = Wording(
    "tournament.reply.sure_to_withdraw",
    "Leave the tournament for good? Bots take your seats, and you lose the games that still run. "
    "Reply with yes or no.",
)
WITHDRAWN = Wording("tournament.reply.withdrawn", "You have left the tournament.")
STAYING = Wording("tournament.reply.staying", "You stay in the tournament.")


def monthly_title(name: str, day: date) -> Sentence:
    """The site's own cup has no name."""
    month = written(day, "month")
    return _MONTHLY(name=name, month=month) if name else _CUP(month=month)


def longest(time: timedelta, end: datetime | None) -> Sentence:
    return _LONGEST_UNTIL(time=time, end=end) if end else _LONGEST(time=time)
