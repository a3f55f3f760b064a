"""A game as it stands now, seen from one seat."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine import Colour, Move, Position, Takeback, read_entry
from games.notifications.models import Notice
from games.play.events import EventType
from games.play.models import ChatMessage, Game, Seat
from games.play.models import Move as MoveRow
from games.players.models import Player
from games.text import Sentence, all_of, options, paragraph, standing
from games.text.moves import narrate_entry, with_notation
from games.text.seats import seat_names, seat_with_colour
from games.text.times import duration, moment

# A round, with room for leavings and takebacks.
_RECENT = 8


def opponents(seats: Iterable[Seat], player: Player) -> Sentence:
    seats = list(seats)
    names = seat_names([seat.name for seat in seats], in_sentence=True)
    return all_of(name for name, seat in zip(names, seats, strict=True) if seat.player_id != player.pk)


def options_of(game: Game) -> Sentence:
    """As in "Rated, 3 days a move, blockers variant"."""
    clock = options.clock(game.clock_kind, game.clock_seconds, game.clock_increment)
    return options.summary(
        rated=game.rated,
        clock=clock,
        variant=game.variant,
        weekend_pause=game.weekend_pause,
        ending=game.ending,
        is_quick=game.is_quick,
    )


def move_by(deadline: datetime, player: Player) -> str:
    left = duration(deadline - timezone.now())
    return _("Move by %(deadline)s: %(time)s left.") % {
        "deadline": moment(deadline, player.zone),
        "time": left,
    }


def _recent_moves(game_ids: Collection[str]) -> dict[str, list[MoveRow]]:
    """By game, the latest first."""
    found: dict[str, list[MoveRow]] = {game_id: [] for game_id in game_ids}
    for row in MoveRow.objects.filter(game__in=game_ids, ply__gte=F("game__ply") - _RECENT).order_by("-ply"):
        found[row.game_id].append(row)
    return found


def _challenge_messages(notices: Sequence[Notice]) -> dict[str, str]:
    """By game. They are chat, so one may have been erased or hidden since."""
    ids = {each.data.get("message_id") for each in notices if each.kind == EventType.CHALLENGE} - {None}
    return dict(ChatMessage.objects.filter(pk__in=ids, is_hidden=False).values_list("game", "text"))


@dataclass(frozen=True)
class Perspective:
    game: Game
    seats: list[Seat]
    seat: Seat
    player: Player
    # None until they are needed.
    recent_moves: list[MoveRow] | None = None
    challenge_message: str = ""

    @classmethod
    def of(cls, game_id: str, player: Player) -> "Perspective | None":
        """None if the player has no seat there."""
        return cls.from_notice(Notice(player=player, topic=game_id))

    @classmethod
    def from_notice(cls, notice: Notice) -> "Perspective | None":
        """None if the player has no seat there any more."""
        return notice.loaded or cls.from_notices([notice])[0]

    @classmethod
    def preload(cls, notices: Sequence[Notice]) -> None:
        views = cls.from_notices(notices, with_moves={each.topic for each in notices})
        for notice, view in zip(notices, views, strict=True):
            notice.loaded = view

    @classmethod
    def from_notices(
        cls, notices: Sequence[Notice], *, with_moves: Collection[str] = ()
    ) -> "list[Perspective | None]":
        """One query, one for the recent moves of the games `with_moves`, and one for challenges' messages."""
        seats = defaultdict(list)
        for row in Seat.objects.filter(game__in={each.topic for each in notices}).select_related(
            "game", "player"
        ):
            seats[row.game_id].append(row)
        moves, messages = _recent_moves(with_moves), _challenge_messages(notices)
        found: list[Perspective | None] = []
        for notice in notices:
            table = seats[notice.topic]
            seat = next((seat for seat in table if seat.player_id == notice.player_id), None)
            news = (moves.get(notice.topic), messages.get(notice.topic, ""))
            found.append(cls(seat.game, table, seat, notice.player, *news) if seat else None)
        return found

    @property
    def path(self) -> str:
        return f"/games/{self.game.pk}"

    @property
    def can_open_game(self) -> bool:
        """A guest who came by mail has neither password nor session, which a private game's page needs."""
        return not (self.game.private and self.player.is_guest and self.player.last_login is None)

    @cached_property
    def opponents(self) -> Sentence:
        return opponents(self.seats, self.player)

    @property
    def is_my_turn(self) -> bool:
        return self.game.to_move_id == self.player.pk

    @property
    def is_playing(self) -> bool:
        return self.game.status == Game.Status.ACTIVE and self.seat.status == Seat.Status.PLAYING

    @property
    def is_invited(self) -> bool:
        return self.game.status == Game.Status.WAITING and self.seat.status == Seat.Status.INVITED

    @property
    def is_asked_to_draw(self) -> bool:
        is_offered = any(seat.agrees_to_draw for seat in self.seats)
        return self.is_playing and is_offered and not self.seat.agrees_to_draw

    @property
    def is_asked_for_takeback(self) -> bool:
        return self.is_playing and bool(self.game.takeback_for) and not self.seat.agrees_to_takeback

    @cached_property
    def position(self) -> Position:
        return Position.from_text(self.game.position)

    def seat_by(self, letter: str) -> Seat:
        return self.seats[Colour.from_letter(letter)]

    def who(self, seat: Seat) -> Sentence | None:
        """None for the reader, as `games.text` takes it."""
        return None if seat is self.seat else seat_with_colour(seat.name, seat.colour)

    @cached_property
    def _round(self) -> list[MoveRow]:
        """The player's last move and all since; nothing from before a takeback, which may be undone."""
        recent = self.recent_moves
        if recent is None:
            recent = list(self.game.move_rows.filter(ply__lt=self.game.ply).order_by("-ply")[:_RECENT])
        rows: list[MoveRow] = []
        for row in (row for row in recent if row.ply < self.game.ply):
            rows.insert(0, row)
            is_own = row.letter == self.seat.colour.letter and row.text != "pass"
            if is_own or isinstance(read_entry(row.text), Takeback):
                break
        return rows

    @property
    def marks(self) -> list[Move]:
        """The opponents' moves since the player's last, unless their marbles have left the board."""
        others = [colour.letter for colour in self.position.survivors if colour is not self.seat.colour]
        entries = (read_entry(row.text) for row in self._round if row.letter in others)
        return [entry for entry in entries if isinstance(entry, Move) and entry.to is not None]

    def news(self) -> list[str]:
        """A sentence for the player's last move, and for each thing that has happened since."""
        return [str(self._narrate(row)) for row in self._round]

    def _narrate(self, row: MoveRow) -> Sentence:
        who, entry = self.who(self.seat_by(row.letter)), read_entry(row.text)
        return with_notation(narrate_entry(entry, who, is_forced=row.source == MoveRow.Source.FORCED), entry)

    @property
    def names(self) -> list[Sentence]:
        return [seat_with_colour(seat.name, seat.colour) for seat in self.seats]

    def standing(self) -> list[str]:
        """Who leads, once captures would decide, and the quiet moves left, once they are few."""
        history, said = self.game.present(), []
        is_near_stop = standing.is_near_stop(history)
        if history.result_if_stopped.decided_by:
            said.append(standing.ranking(history, self.names))
        if said or is_near_stop:
            said.append(standing.if_stopped(history, [self.who(seat) for seat in self.seats]))
        if is_near_stop:
            said.append(standing.quiet_moves_left(history))
        return [str(paragraph(*said))] if said else []

    def clock(self) -> str:
        """When the player has to move by."""
        if self.game.deadline:
            return move_by(self.game.deadline, self.player)
        if until := self.game.paused_until:
            return _("Your clock is paused until %(until)s.") % {"until": moment(until, self.player.zone)}
        return ""
