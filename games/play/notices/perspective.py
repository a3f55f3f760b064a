"""A game as it stands now, seen from one seat."""

from dataclasses import dataclass
from functools import cached_property

from django.utils import timezone

from games.engine import Cause, Colour, Leave, Move, Position, Takeback, read_entry
from games.engine.board import NAMES
from games.notifications.models import Notice
from games.play.models import Game, Seat
from games.play.models import Move as MoveRow
from games.play.notices import wording
from games.players.models import Player

# A round, with room for leavings and takebacks.
_RECENT = 8


def opponents(seats: list[Seat], player: Player) -> str:
    return wording.listed([seat.name or "an open seat" for seat in seats if seat.player_id != player.pk])


@dataclass(frozen=True)
class Perspective:
    game: Game
    seats: list[Seat]
    seat: Seat
    player: Player

    @classmethod
    def from_notice(cls, notice: Notice) -> "Perspective | None":
        """None if the player has no seat there any more."""
        seats = list(Seat.objects.filter(game_id=notice.topic).select_related("game", "player"))
        seat = next((seat for seat in seats if seat.player_id == notice.player_id), None)
        return cls(seat.game, seats, seat, notice.player) if seat else None

    @property
    def path(self) -> str:
        return f"/games/{self.game.pk}"

    @property
    def opponents(self) -> str:
        return opponents(self.seats, self.player)

    @property
    def is_my_turn(self) -> bool:
        return self.game.to_move_id == self.player.pk

    @property
    def is_playing(self) -> bool:
        return self.game.status == Game.Status.ACTIVE and self.seat.status == Seat.Status.PLAYING

    @cached_property
    def position(self) -> Position:
        return Position.from_text(self.game.position)

    def seat_by(self, letter: str) -> Seat:
        return self.seats[Colour.from_letter(letter)]

    def name(self, seat: Seat) -> str:
        return "You" if seat is self.seat else f"{seat.name} ({seat.colour.label})"

    @cached_property
    def _round(self) -> list[MoveRow]:
        """The player's last move and all since; nothing from before a takeback, which may be undone."""
        rows: list[MoveRow] = []
        for row in self.game.move_rows.filter(ply__lt=self.game.ply).order_by("-ply")[:_RECENT]:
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
        return [f"{self.name(self.seat_by(row.letter))} {_deed(row)}." for row in self._round]

    def clock(self) -> str:
        """When the player has to move by."""
        game, zone = self.game, self.player.zone
        if game.deadline:
            left = wording.span(game.deadline - timezone.now())
            return f"Move by {wording.moment(game.deadline, zone)}: {left} left."
        if game.paused_until:
            return f"Your clock is paused until {wording.moment(game.paused_until, zone)}."
        return ""


def _deed(row: MoveRow) -> str:
    entry = read_entry(row.text)
    if isinstance(entry, Leave):
        return "resigned" if entry.cause is Cause.RESIGN else "ran out of time"
    if isinstance(entry, Takeback):
        return "took a move back"
    if entry.to is None:
        return "had no move, and passed"
    deed = f"placed on {entry}" if entry.origin is None else f"played {entry}"
    if row.source == MoveRow.Source.FORCED:
        deed += ", the only move"
    return deed if entry.capture is None else f"{deed}, capturing {NAMES[entry.capture]}"
