"""The kinds of notice about a game: when each is still true, and how it is sent by default."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Exists, IntegerField, OuterRef, Q
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.notifications.content import Letter, Line, Summary
from games.notifications.kinds import LOUD, Kind, kind_of
from games.notifications.models import Notice, Preferences
from games.play.events import EventType
from games.play.models import Game, Seat
from games.play.notices import chat, commands, invitations, refused_replies, texts, vacation
from games.play.notices.announce import turn_wait
from games.play.notices.letters import game_letter
from games.play.notices.links import Action
from games.play.notices.perspective import Perspective
from games.play.notices.texts import Data, Message
from games.text import paragraph

REMINDER = "reminder"

Describe = Callable[[Perspective, Data], Message]
Condition = Callable[[Perspective, Data], bool]

_MOVE_SERIES = "move"
_texts: dict[str, Describe] = {}


# Whether a notice is still worth sending.


def _always(view: Perspective, data: Data) -> bool:
    return True


def _is_playing(view: Perspective, data: Data) -> bool:
    return view.is_playing


def _is_same_turn(view: Perspective, data: Data) -> bool:
    return view.is_my_turn and view.game.ply == data["ply"]


def _is_clock_running(view: Perspective, data: Data) -> bool:
    deadline = view.game.deadline
    return (
        _is_same_turn(view, data)
        and bool(deadline and deadline > timezone.now())
        and not view.game.away_until(view.player)
    )


def _is_invited(view: Perspective, data: Data) -> bool:
    return view.is_invited


def _has_no_offer_out(view: Perspective, data: Data) -> bool:
    return view.is_playing and not view.seat.agrees_to_draw


def _is_draw_open(view: Perspective, data: Data) -> bool:
    return view.is_asked_to_draw


def _is_takeback_open(view: Perspective, data: Data) -> bool:
    return view.is_asked_for_takeback and view.game.takeback_for == data["colour"]


def _is_away(view: Perspective, data: Data) -> bool:
    return view.player.away_until is not None


# A notice that asks for something leaves the inbox once that is settled. News stays.

_own_seat = Seat.objects.filter(game=OuterRef("topic"), player=OuterRef("player"))
_playing = _own_seat.filter(status=Seat.Status.PLAYING, game__status=Game.Status.ACTIVE)
_same_turn = Game.objects.filter(
    pk=OuterRef("topic"), to_move=OuterRef("player"), ply=Cast(OuterRef("data__ply"), IntegerField())
)
_invited = _own_seat.filter(status=Seat.Status.INVITED, game__status=Game.Status.WAITING)
_draw_open = _playing.filter(agrees_to_draw=False, game__seats__agrees_to_draw=True)
_takeback_open = _playing.filter(
    agrees_to_takeback=False, game__takeback_for=KeyTextTransform("colour", OuterRef("data"))
)


def _summary(notice: Notice, view: Perspective) -> Summary:
    game, message = view.game, _texts[notice.kind](view, notice.data)
    return Summary(
        gettext("%(heading)s: game with %(names)s") % {"heading": message.heading, "names": view.opponents},
        str(paragraph(*message.paragraphs)),
        view.path,
        deadline=game.deadline if _asks_for_move(notice) else game.expires_at,
        facts={"game": game.pk, "status": game.status, "ply": game.ply, "position": game.position},
    )


def _asks_for_move(notice: Notice) -> bool:
    return kind_of(notice).series == _MOVE_SERIES


def _for_inbox(notices: Sequence[Notice]) -> list[Summary | None]:
    views = Perspective.from_notices(
        notices, with_moves={each.topic for each in notices if _asks_for_move(each)}
    )
    return [_summary(notice, view) if view else None for notice, view in zip(notices, views, strict=True)]


def _kind(
    name: str,
    label: StrOrPromise,
    describe: Describe,
    is_true: Condition,
    *,
    board: bool = False,
    action: Action | None = None,
    replies: Callable[[Perspective], Sequence[Line]] | None = None,
    **options: Any,
) -> Kind:
    """With `board` its mail shows the position. `action` is its button, and `replies` its commands."""

    def current(notice: Notice) -> Perspective | None:
        view = Perspective.from_notice(notice)
        return view if view and is_true(view, notice.data) else None

    def summarise(notice: Notice) -> Summary | None:
        return _summary(notice, view) if (view := current(notice)) else None

    def write(notices: Sequence[Notice]) -> Letter | None:
        notice = notices[0]
        if (view := current(notice)) is None:
            return None
        return game_letter(
            view,
            describe(view, notice.data),
            with_board=board,
            takes_move=_asks_for_move(notice),
            notice=notice,
            action=action,
            commands=replies(view) if replies else None,
        )

    _texts[name] = describe
    return Kind(
        str(name), summarise, write, label, for_inbox=_for_inbox, preload=Perspective.preload, **options
    )


def _turn_wait(notice: Notice, preferences: Preferences) -> timedelta:
    return timedelta(seconds=turn_wait(notice.data["clock"], preferences.turn_wait_seconds))


_MOVE: dict[str, Any] = {
    "board": True,
    "series": _MOVE_SERIES,
    "lapsed": Q(~Exists(_same_turn)),
    "waits_for_address": True,
}

KINDS = (
    _kind(EventType.TURN, _("Your turn"), texts.turn, _is_same_turn, wait=_turn_wait, **_MOVE),
    _kind(REMINDER, _("Time is running out"), texts.reminder, _is_clock_running, **_MOVE),
    _kind(
        EventType.CHALLENGE,
        _("A challenge"),
        texts.challenge,
        _is_invited,
        action=Action.CHALLENGE,
        lapsed=Q(~Exists(_invited)),
        waits_for_address=True,
    ),
    invitations.KIND,
    _kind(EventType.STARTED, _("A game has started"), texts.started, _is_playing),
    _kind(
        EventType.DRAW_OFFERED,
        _("A draw is offered"),
        texts.draw_offered,
        _is_draw_open,
        action=Action.DRAW,
        replies=commands.for_draw,
        lapsed=Q(~Exists(_draw_open)),
        board=True,
        series="draw",
    ),
    _kind(
        EventType.DRAW_DECLINED,
        _("A draw is declined"),
        texts.draw_declined,
        _has_no_offer_out,
        series="draw",
    ),
    _kind(EventType.PLAYER_LEFT, _("A player has left"), texts.player_left, _is_playing),
    _kind(EventType.OUT, _("You are out"), texts.out, _always, board=True),
    _kind(
        EventType.FINISHED, _("A game is over"), texts.finished, _always, board=True, action=Action.REMATCH
    ),
    _kind(EventType.ABORTED, _("A game is aborted"), texts.aborted, _always),
    chat.KIND,
    _kind(
        EventType.TAKEBACK_ASKED,
        _("A takeback is asked"),
        texts.takeback_asked,
        _is_takeback_open,
        action=Action.TAKEBACK,
        replies=commands.for_takeback,
        board=True,
        lapsed=Q(~Exists(_takeback_open)),
        series="takeback",
    ),
    _kind(
        EventType.TAKEBACK_DECLINED,
        _("A takeback is declined"),
        texts.takeback_declined,
        _is_playing,
        series="takeback",
    ),
    _kind(
        EventType.VACATION_STARTED,
        _("Your vacation starts by itself"),
        texts.vacation_started,
        _is_away,
        replies=commands.for_vacation,
        lapsed=vacation.IS_OVER,
    ),
    vacation.ENDING,
    vacation.ENDED,
    # These ask nothing of the player, or are followed by a turn mail.
    _kind(
        EventType.TAKEN_BACK, _("A move is taken back"), texts.taken_back, _is_playing, off_by_default=LOUD
    ),
    _kind(EventType.TIME_GIVEN, _("You are given time"), texts.time_given, _is_playing, off_by_default=LOUD),
    _kind(
        EventType.PLAN_FIRED, _("A move is played for you"), texts.plan_fired, _always, off_by_default=LOUD
    ),
    _kind(EventType.PLAN_LAPSED, _("A plan lapses"), texts.plan_lapsed, _is_playing, off_by_default=LOUD),
    refused_replies.KIND,
)
