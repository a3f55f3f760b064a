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
from games.play.notices import chat, texts, vacation
from games.play.notices.announce import turn_wait
from games.play.notices.letters import game_letter
from games.play.notices.perspective import Perspective

REMINDER = "reminder"

Say = Callable[[Perspective, texts.Data], texts.Text | None]


def _register(
    name: str, label: StrOrPromise, say: Say, *, board: bool = False, move: bool = False, **options: Any
) -> None:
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

    kinds.register(kinds.Kind(str(name), summarise, write, label, **options))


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

_register(EventType.TURN, _("Your turn"), texts.turn, wait=_turn_wait, **_MOVE)
_register(REMINDER, _("Time is running out"), texts.reminder, **_MOVE)
_register(EventType.CHALLENGE, _("A challenge"), texts.challenge, waits_for_address=True)
_register(EventType.STARTED, _("A game has started"), texts.started)
_register(EventType.DRAW_OFFERED, _("A draw is offered"), texts.draw_offered, board=True, series="draw")
_register(EventType.DRAW_DECLINED, _("A draw is declined"), texts.draw_declined, series="draw")
_register(EventType.PLAYER_LEFT, _("A player has left"), texts.player_left)
_register(EventType.OUT, _("You are out"), texts.out, board=True)
_register(EventType.FINISHED, _("A game is over"), texts.finished, board=True)
_register(EventType.ABORTED, _("A game is aborted"), texts.aborted)
kinds.register(chat.KIND)
_register(EventType.TAKEBACK_ASKED, _("A takeback is asked"), texts.takeback_asked, series="takeback")
_register(
    EventType.TAKEBACK_DECLINED, _("A takeback is declined"), texts.takeback_declined, series="takeback"
)
_register(EventType.VACATION_STARTED, _("Your vacation starts by itself"), texts.vacation_started)
kinds.register(vacation.ENDING)
kinds.register(vacation.ENDED)

# These ask nothing of the player, or are followed by a turn mail.
for _kind, _label, _say in (
    (EventType.TAKEN_BACK, _("A move is taken back"), texts.taken_back),
    (EventType.TIME_GIVEN, _("You are given time"), texts.time_given),
    (EventType.PLAN_FIRED, _("A move is played for you"), texts.plan_fired),
    (EventType.PLAN_LAPSED, _("A plan lapses"), texts.plan_lapsed),
):
    _register(_kind, _label, _say, off_by_default=LOUD)
