"""The link in a mail by which one seat can do one thing without signing in: `/act/GAME.PLAYER.WHAT.PROOF`.

Nothing is stored. `WHAT` is an action with the number of its turn or offer, so the link ends with that.
The proof covers the address and the sessions' version: changing either ends every link.
"""

import re
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.http import int_to_base36, urlencode

from games.notifications.content import link
from games.notifications.inbound.tokens import proof
from games.play.models import Game, Seat
from games.play.notices.perspective import Perspective
from games.players.models import Player
from games.service.problems import NotFound
from games.text.refusals import notifications as refusals

# Nothing else would end the offer of a rematch.
REMATCH_LIFE = timedelta(days=14)

_TOKEN = re.compile(r"(\w{1,8})\.([0-9a-z]{1,10})\.([mcdtr])([0-9]{1,9})\.([a-z2-7]{16})", re.ASCII)


class Action(StrEnum):
    MOVE = "m"
    CHALLENGE = "c"
    DRAW = "d"
    TAKEBACK = "t"
    REMATCH = "r"


@dataclass(frozen=True)
class Grant:
    """What a link allows."""

    game_id: str
    player: Player
    action: Action
    number: int

    @property
    def token(self) -> str:
        text = f"{self.game_id}.{int_to_base36(self.player.pk)}.{self.action}{self.number}"
        return f"{text}.{proof('mail link', f'{text} {self.player.email} {self.player.session_version}')}"

    @property
    def url(self) -> str:
        return link(f"/act/{self.token}")

    def view(self) -> Perspective | None:
        """The game as it stands. None once the turn or offer is over."""
        view = Perspective.of(self.game_id, self.player)
        return view if view and _is_open(view, self.action) and grant(view, self.action) == self else None


def grant(view: Perspective, action: Action) -> Grant:
    """For the present turn or offer."""
    game = view.game
    numbers = {Action.MOVE: game.ply, Action.DRAW: game.draw_offers, Action.TAKEBACK: game.takeback_requests}
    return Grant(game.pk, view.player, action, numbers.get(action, 0))


def move_link(seat: Seat, ply: int, move: str = "") -> str:
    """With `move`, the page shows the board after it, and asks whether to play it."""
    assert seat.player is not None
    url = Grant(seat.game_id, seat.player, Action.MOVE, ply).url
    return f"{url}?{urlencode({'move': move})}" if move else url


def read(token: str) -> Grant:
    """Raises NotFound."""
    if found := _TOKEN.fullmatch(token):
        player = Player.objects.filter(pk=int(found[2], 36), is_active=True).first()
        if player:
            given = Grant(found[1], player, Action(found[3]), int(found[4]))
            if constant_time_compare(given.token, token):
                return given
    raise NotFound(refusals.BAD_LINK)


def _is_open(view: Perspective, action: Action) -> bool:
    match action:
        case Action.MOVE:
            return view.is_playing and view.is_my_turn
        case Action.CHALLENGE:
            return view.is_invited
        case Action.DRAW:
            return view.is_asked_to_draw
        case Action.TAKEBACK:
            return view.is_asked_for_takeback
        case Action.REMATCH:
            return _is_rematch_open(view)


def _is_rematch_open(view: Perspective) -> bool:
    game = view.game
    if game.rematch_id:
        rematch = Perspective.of(game.rematch_id, view.player)
        return rematch is not None and rematch.is_invited
    is_recent = game.ended_at is not None and timezone.now() - game.ended_at < REMATCH_LIFE
    return game.status == Game.Status.FINISHED and is_recent
