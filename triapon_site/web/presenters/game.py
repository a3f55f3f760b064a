"""A game as one reader sees it: what the page says, and which actions it offers them."""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property, partial

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine import Colour, History, IllegalMove, Move, Position, Reason, Replay, Tiebreak
from games.notifications.preferences import is_muted
from games.play import selectors
from games.play.chat import chat_messages, notes
from games.play.game import leaving
from games.play.game.state import GameState
from games.play.lobby import seating
from games.play.models import ChatMessage, Game, Seat
from games.play.notices.perspective import options_of
from games.players.models import Player
from games.text import Sentence, Text, all_of, comma_list, options, paragraph, results, standing
from games.text.seats import colour_name, seat_name, seat_names
from triapon_site.web.presenters import board
from triapon_site.web.presenters.setbacks import setbacks_of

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
        shown["cleared"] = board.cleared_marbles(self.recent)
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
                "away_until": self._away_until(seat),
                "rank": result.ranks[seat.index] if result else None,
            }
            for seat in self.seats
        ]

    def _away_until(self, seat: Seat) -> datetime | None:
        if not self.is_active or seat not in self.state.contenders or seat.player is None:
            return None
        until = seat.player.away_until
        return until if until and until > self.state.now else None

    @property
    def prompt(self) -> str:
        if self.is_waiting:
            return _("The game begins when every seat is taken.")
        if self.game.is_over:
            return str(paragraph(self.outcome, self._grounds))
        if not self.is_my_turn:
            mover = self.state.mover
            values = {"name": seat_name(mover.name), "colour": colour_name(mover.colour)}
            waiting = (
                _("%(name)s (%(colour)s) is thinking…")
                if mover.bot_level
                else _("%(name)s (%(colour)s) to move.")
            )
            return str(paragraph(_("You are out.") if self.is_out else None, waiting % values))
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
    def _grounds(self) -> Text | None:
        """What the outcome does not say of why."""
        result = self.game.result
        if result is None:
            return None
        if result.decided_by:
            return standing.ranking(self.state.history) if result.decided_by is Tiebreak.CAPTURES else None
        if self.game.rated and all(seat.rating_change is None for seat in self.seats):
            return results.UNRATED_DRAW if result.reason is Reason.AGREEMENT else None
        return results.LAST_ONE_LEFT if result.reason is Reason.WIN else None

    @property
    def fates(self) -> list[tuple[str, Sentence]]:
        """By colour's letter: how each who is out went out, and at the end where each came."""
        result, found = self.game.result, []
        for seat in sorted(self.seats, key=lambda seat: result.ranks[seat.index] if result else 0):
            who = None if seat is self.seat else self.names[seat.index]
            # A set-up position may have had no marbles of this colour.
            has_played = seat.colour in self.start.position.survivors
            said = [results.went_out(who, seat.status) if has_played else None]
            if said[0] and self.game.status != Game.Status.ABORTED:
                said.append(results.aftermath(who, seat.status, is_caretaken=seat.is_caretaken))
            if result:
                said.append(results.came(who, result.ranks[seat.index]))
            if any(said):
                found.append((seat.colour.letter, paragraph(*said)))
        return found

    @property
    def setbacks(self) -> list[str]:
        return setbacks_of(self.seat, self.names) if self.seat and self.is_in else []

    @property
    def is_asked_to_rematch(self) -> bool:
        rematch = self.game.rematch
        if rematch is None or rematch.status != Game.Status.WAITING:
            return False
        return rematch.seats.filter(player=self.reader, status=Seat.Status.INVITED).exists()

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
    def has_lobby_seat(self) -> bool:
        return bool(seating.lobby_seats(self.seats))

    @property
    def invitation_url(self) -> str | None:
        may_invite = self.seat and seating.may_invite(self.seat, self.seats)
        is_shared = may_invite and self.is_waiting and self.has_open_seat and self.game.invitation
        return settings.BASE_URL + reverse("invitation", args=[self.game.invitation]) if is_shared else None

    @property
    def would_abort(self) -> bool:
        return leaving.would_abort(self.state)

    @property
    def draw_offered_by(self) -> str:
        return str(all_of(self.names[seat.index] for seat in self.seats if seat.agrees_to_draw))

    def _name_of(self, letter: str) -> str:
        return str(self.names[Colour.from_letter(letter)]) if letter else ""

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

    def chat(self, after: int = 0) -> list[ChatMessage]:
        """The latest messages, of those whose id is above `after`."""
        if not (self.reader and self.has_company):
            return []
        said = chat_messages.chat_of(game_id=self.game.pk, player=self.reader).filter(pk__gt=after)
        return list(said.order_by("-id")[:CHAT_SHOWN])[::-1]

    @property
    def challenge_message(self) -> ChatMessage | None:
        """What the challenger has said first, with the challenge or since."""
        return next((each for each in self.chat() if each.author_id == self.game.creator_id), None)

    @property
    def note(self) -> str:
        return notes.note_of(game_id=self.game.pk, player=self.reader) if self.reader and self.seat else ""

    @cached_property
    def others_waiting(self) -> int:
        """How many other games wait for the reader."""
        return selectors.waiting_on(self.reader).exclude(pk=self.game.pk).count() if self.reader else 0

    @property
    def is_next_due(self) -> bool:
        """Bots answer at once, so against them alone it is nearly always the reader's turn."""
        has_only_bots = bool(self.seat and all(seat.bot_level for seat in self.state.others(self.seat)))
        return bool(self.others_waiting) and (not self.is_my_turn or has_only_bots)

    @property
    def may_type(self) -> bool:
        return self.is_in or (self.is_waiting and self.seat is not None)


def present_games(games: Iterable[Game], reader: Player | None) -> list[GamePresenter]:
    return [GamePresenter(game, reader) for game in games]
