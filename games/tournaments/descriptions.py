"""A tournament and its log in words."""

from datetime import timedelta

from django.utils.formats import number_format

from games.play.models import Game
from games.play.notices.perspective import options_of
from games.text import Sentence, paragraph
from games.text import tournaments as texts
from games.tournaments.models import Act, Tournament


def format_of(tournament: Tournament) -> Sentence:
    if tournament.games_each:
        return texts.ALL_PLAY_ALL(count=tournament.games_each)
    return texts.SWISS(count=tournament.rounds)


def games_of(tournament: Tournament) -> Sentence:
    """As in "Unrated, 3 days a move, captures decide"."""
    return options_of(Game(**tournament.options.columns()))


def points(value: float) -> str:
    """As in "3", "0.5" and "1.33"."""
    return number_format(f"{round(value, 2):g}")


def describe(act: Act) -> Sentence:
    return paragraph(_deed(act), texts.REASON(reason=act.reason) if act.reason else None)


def _deed(act: Act) -> Sentence:
    if act.actor is None:
        return texts.CALLED_OFF()
    who, name = act.actor.username, act.player and act.player.username
    match act.kind:
        case Act.Kind.STARTED:
            return texts.STARTED(who=who)
        case Act.Kind.TIME_ADDED:
            return texts.TIME_ADDED(who=who, name=name, time=timedelta(seconds=act.data["seconds"]))
        case Act.Kind.EXTENDED:
            return texts.EXTENDED(who=who, time=timedelta(seconds=act.data["seconds"]))
        case Act.Kind.REPLACED:
            return texts.REPLACED(who=who, name=name, substitute=act.substitute and act.substitute.username)
        case Act.Kind.CORRECTED:
            return texts.CORRECTED(who=who, **{key: "-".join(act.data[key]) for key in ("before", "after")})
    return texts.CANCELLED(who=who)
