"""A game as one reader sees it: what the page says, and which actions it offers them."""

from collections.abc import Iterable
from functools import cached_property, partial

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine import Colour, History, IllegalMove, Move, Position, Replay
from games.notifications.preferences import is_muted
from games.play import selectors
from games.play.chat import chat_messages, notes
from games.play.game import leaving
from games.play.game.state import GameState
from games.play.models import ChatMessage, Game, Seat
from games.play.notices.perspective import options_of
from games.players.models import Player
from games.text import Sentence, all_of, comma_list, options, paragraph, results, standing
from games.text.seats import colour_name, seat_name, seat_names
from triapon_site.web.presenters import board

CHAT_SHOWN = 100


class GamePresenter:
    """Anything private is reached through `seat`, the reader's own, and never through the others."""

    def __init__(self, game: Game, reader: Player | None) -> None:
        self.game, self.reader, self.state = game, reader, GameState(game)
        self.seats, self.position = self.state.seats, self.state.position
        self.seat = self.state.find_seat(reader) if reader else None
        self.is_active = game.status == Game.Status.ACTIVE
        self.is_waiting = game.status == Game.Status.WAITING
        self.is_in = self.is_active and self.seat in self.state.contenders
        self.is_out = self.is_active and self.seat is not None and not self.is_in
        self.is_my_turn = self.is_in and self.seat is self.state.mover

    @cached_property
    def replay(self) -> Replay:
        return self.game.replay()

    @property
    def start(self) -> History:
        return History.from_position(Position.from_text(self.game.start), self.state.history.ending)

    @cached_property
    def steps(self) -> list[board.ListedMove]:
        return board.steps_of(self.replay)

    @property
    def rounds(self) -> list[list[board.ListedMove]]:
        return board.rounds(self.steps)

    @cached_property
    def recent(self) -> list[board.ListedMove]:
        """What has happened since the colour to move last moved, up to a move of each opponent."""
        found: list[board.ListedMove] = []
        for step in reversed(self.steps):
            if found and (step.colour is self.position.turn or len(self._marks(found)) == 2):
                break
            found.insert(0, step)
        return found

    @staticmethod
    def _marks(steps: list[board.ListedMove]) -> list[Move]:
        return [move for step in steps for move in step.marks]

    @property
    def marks(self) -> list[Move]:
        return self._marks(self.recent)

    @cached_property
    def board_state(self) -> board.BoardState:
        shown = board.board_state_in_game(self.state.history, self.marks, playable=self.is_my_turn)
        if self.is_active:
            return shown
        tallies = {seat.colour.letter: self._tally(seat.colour) for seat in self.seats}
        return shown | {"turn": None, "standing": None, "tallies": tallies}

    def _tally(self, colour: Colour) -> str:
        history = self.state.history
        leads = self.is_active and colour is standing.leader(history)
        return board.tally(self.position, colour, history.captures[colour], leads=leads)

    @cached_property
    def names(self) -> list[Sentence]:
        return seat_names([seat.name for seat in self.seats])

    @property
    def title(self) -> str:
        return str(comma_list(self.names))

    @property
    def places(self) -> list[dict[str, object]]:
        result = self.game.result
        return [
            {
                "seat": seat,
                "name": self.names[seat.index],
                "letter": seat.colour.letter,
                # Lists of games draw no tally, and a template calls this only where one is shown.
                "tally": partial(self._tally, seat.colour),
                "is_mine": seat is self.seat,
                "is_to_move": self.is_active and seat is self.state.mover,
                "rank": result.ranks[seat.index] if result else None,
            }
            for seat in self.seats
        ]

    @property
    def prompt(self) -> str:
        if self.is_waiting:
            return _("The game begins when every seat is taken.")
        if self.game.is_over:
            result = self.game.result
            count = standing.ranking(self.state.history) if result and result.decided_by else None
            return str(paragraph(self.outcome, count))
        if not self.is_my_turn:
            mover = self.state.mover
            values = {"name": seat_name(mover.name), "colour": colour_name(mover.colour)}
            waiting = (
                _("%(name)s (%(colour)s) is thinking…")
                if mover.bot_level
                else _("%(name)s (%(colour)s) to move.")
            )
            return waiting % values
        if self.position.is_placing:
            return _("Your turn: place a marble.")
        is_flying = self.position.is_flying(self.position.turn)
        return _("Your turn: fly to any empty hole.") if is_flying else _("Your turn: move a marble.")

    @property
    def tone(self) -> str:
        return "turn" if self.is_my_turn else ""

    @property
    def outcome(self) -> str:
        result = self.game.result
        if result is None:
            return str(results.aborted(self.game.reason))
        names = [None if seat is self.seat else self.names[seat.index] for seat in self.seats]
        return str(results.outcome(result, names, self.state.history.ending))

    @property
    def own_fate(self) -> Sentence | None:
        """How the reader went out, if they did."""
        return results.went_out(None, self.seat.status) if self.seat else None

    @property
    def clock(self) -> Sentence:
        return options.clock(self.game.clock_kind, self.game.clock_seconds, self.game.clock_increment)

    @property
    def summary(self) -> Sentence:
        return options_of(self.game)

    @property
    def has_open_seat(self) -> bool:
        return any(seat.status == Seat.Status.OPEN for seat in self.seats)

    @property
    def invitation_url(self) -> str | None:
        is_shared = self.seat and self.is_waiting and self.has_open_seat and self.game.invitation
        return settings.BASE_URL + reverse("invitation", args=[self.game.invitation]) if is_shared else None

    @property
    def would_abort(self) -> bool:
        return leaving.would_abort(self.state)

    @property
    def draw_offered_by(self) -> str:
        return str(all_of(seat_name(seat.name) for seat in self.seats if seat.agrees_to_draw))

    def _name_of(self, letter: str) -> str:
        return str(seat_name(self.seats[Colour.from_letter(letter)].name)) if letter else ""

    @property
    def draw_declined_by(self) -> str:
        return self._name_of(self.game.draw_declined_by)

    @property
    def takeback_asked_by(self) -> str:
        return self._name_of(self.game.takeback_for)

    @property
    def may_take_back(self) -> bool:
        if not self.seat or self.game.rated or self.game.takeback_for:
            return False
        try:
            self.replay.takeback_point(self.seat.colour)
        except IllegalMove:
            return False
        return True

    @property
    def may_get_time(self) -> list[Seat]:
        if not self.seat or self.game.rated:
            return []
        return [seat for seat in self.state.others(self.seat) if not seat.bot_level]

    @property
    def has_company(self) -> bool:
        """Whether the reader has anybody to chat with, now or once the seats are taken."""
        return self.seat is not None and (len(self.state.people) > 1 or self.has_open_seat)

    @property
    def is_muted(self) -> bool:
        return self.reader is not None and is_muted(self.reader, self.game.pk)

    @property
    def chat(self) -> list[ChatMessage]:
        if not (self.reader and self.has_company):
            return []
        return list(
            chat_messages.chat_of(game_id=self.game.pk, player=self.reader).order_by("-id")[:CHAT_SHOWN]
        )[::-1]

    @property
    def note(self) -> str:
        return notes.note_of(game_id=self.game.pk, player=self.reader) if self.reader and self.seat else ""

    @cached_property
    def others_waiting(self) -> int:
        """How many other games wait for the reader."""
        return selectors.waiting_on(self.reader).exclude(pk=self.game.pk).count() if self.reader else 0


def present_games(games: Iterable[Game], reader: Player | None) -> list[GamePresenter]:
    return [GamePresenter(game, reader) for game in games]
