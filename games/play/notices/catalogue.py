"""The kinds of notice about a game, and how each is sent unless the player says otherwise."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Exists, IntegerField, OuterRef, Q
from django.db.models.functions import Cast
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.notifications import kinds
from games.notifications.content import Letter, Summary
from games.notifications.kinds import LOUD
from games.notifications.models import Notice, Preferences
from games.play.events import EventType
from games.play.models import Game
from games.play.notices import chat, refused_replies, texts, vacation
from games.play.notices.announce import turn_wait
from games.play.notices.letters import game_letter
from games.play.notices.perspective import Perspective

REMINDER = "reminder"

Say = Callable[[Perspective, texts.Data], texts.Text | None]


def _kind(
    name: str, label: StrOrPromise, say: Say, *, board: bool = False, move: bool = False, **options: Any
) -> kinds.Kind:
    """With `board` its mail shows the position, and with `move` it asks for a move."""

    def look(notice: Notice) -> tuple[Perspective, texts.Text] | None:
        scene = Perspective.from_notice(notice)
        said = scene and say(scene, notice.data)
        return (scene, said) if scene and said else None

    def summarise(notice: Notice) -> Summary | None:
        if not (seen := look(notice)):
            return None
        scene, said = seen
        game = scene.game
        return Summary(
            f"{said.heading}: game with {scene.opponents}",
            " ".join(said.paragraphs),
            scene.path,
            deadline=game.deadline if move else game.expires_at,
            facts={"game": game.pk, "status": game.status, "ply": game.ply, "position": game.position},
        )

    def write(notices: Sequence[Notice]) -> Letter | None:
        seen = look(notices[0])
        return game_letter(*seen, with_board=board or move, takes_move=move) if seen else None

    return kinds.Kind(str(name), summarise, write, label, **options)


def _turn_wait(notice: Notice, preferences: Preferences) -> timedelta:
    return timedelta(seconds=turn_wait(notice.data["clock"], preferences.turn_wait_seconds))


_same_turn = Game.objects.filter(
    pk=OuterRef("topic"), to_move=OuterRef("player"), ply=Cast(OuterRef("data__ply"), IntegerField())
)
_MOVE: dict[str, Any] = {
    "move": True,
    "series": "move",
    "lapsed": Q(~Exists(_same_turn)),
    "waits_for_address": True,
}

KINDS = (
    _kind(EventType.TURN, _("Your turn"), texts.turn, wait=_turn_wait, **_MOVE),
    _kind(REMINDER, _("Time is running out"), texts.reminder, **_MOVE),
    _kind(EventType.CHALLENGE, _("A challenge"), texts.challenge, waits_for_address=True),
    _kind(EventType.STARTED, _("A game has started"), texts.started),
    _kind(EventType.DRAW_OFFERED, _("A draw is offered"), texts.draw_offered, board=True, series="draw"),
    _kind(EventType.DRAW_DECLINED, _("A draw is declined"), texts.draw_declined, series="draw"),
    _kind(EventType.PLAYER_LEFT, _("A player has left"), texts.player_left),
    _kind(EventType.OUT, _("You are out"), texts.out, board=True),
    _kind(EventType.FINISHED, _("A game is over"), texts.finished, board=True),
    _kind(EventType.ABORTED, _("A game is aborted"), texts.aborted),
    chat.KIND,
    _kind(EventType.TAKEBACK_ASKED, _("A takeback is asked"), texts.takeback_asked, series="takeback"),
    _kind(
        EventType.TAKEBACK_DECLINED, _("A takeback is declined"), texts.takeback_declined, series="takeback"
    ),
    _kind(EventType.VACATION_STARTED, _("Your vacation starts by itself"), texts.vacation_started),
    vacation.ENDING,
    vacation.ENDED,
    # These ask nothing of the player, or are followed by a turn mail.
    _kind(EventType.TAKEN_BACK, _("A move is taken back"), texts.taken_back, off_by_default=LOUD),
    _kind(EventType.TIME_GIVEN, _("You are given time"), texts.time_given, off_by_default=LOUD),
    _kind(EventType.PLAN_FIRED, _("A move is played for you"), texts.plan_fired, off_by_default=LOUD),
    _kind(EventType.PLAN_LAPSED, _("A plan lapses"), texts.plan_lapsed, off_by_default=LOUD),
    refused_replies.KIND,
)
