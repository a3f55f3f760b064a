"""Entering a tournament, and leaving it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import transaction

from games.clubs import selectors as clubs
from games.engine import Cause
from games.play.analysis import fair_play
from games.play.game import leaving
from games.play.game.locked_game import LockedGame, lock_game
from games.play.lobby import seating
from games.play.models import Game, Seat
from games.players.locks import lock_players
from games.players.models import Player
from games.service.problems import Conflict, Forbidden
from games.text.refusals import tournaments as refusals
from games.tournaments import selectors
from games.tournaments.locks import lock_tournament, require_status
from games.tournaments.models import Entry, Table, Tournament

MAX_RESERVES = 100


@transaction.atomic
def join(*, tournament_id: str, player: Player, as_reserve: bool = False) -> None:
    """A reserve agrees to take the place of a player who has not moved, also after the start.

    Raises NotFound, Forbidden or Conflict.
    """
    selectors.visible_tournament(tournament_id, player)
    lock_players(player)
    status = Entry.Status.RESERVE if as_reserve else Entry.Status.PLAYING
    with lock_tournament(tournament_id) as tournament:
        require_status(tournament, *Tournament.UNFINISHED)
        entry = tournament.entries.filter(player=player).first() or Entry(
            tournament=tournament, player=player
        )
        if entry.pk and entry.status == status:
            return
        if entry.pk and entry.status not in (Entry.Status.PLAYING, Entry.Status.RESERVE):
            raise Conflict(refusals.HAS_LEFT)
        if entry.pk or not as_reserve:
            require_status(tournament, Tournament.Status.OPEN)
        _require_eligible(tournament, player)
        most = MAX_RESERVES if as_reserve else tournament.most_players
        if tournament.entries.filter(status=status).count() >= most:
            raise Conflict((refusals.RESERVES_FULL if as_reserve else refusals.FULL)(most=most))
        entry.status = status
        entry.save()


def _require_eligible(tournament: Tournament, player: Player) -> None:
    if player.is_guest:
        raise Forbidden(refusals.GUEST)
    if tournament.club and not clubs.is_member(tournament.club, player):
        raise Forbidden(refusals.MEMBERS_ONLY(club=tournament.club.name))
    game = Game(**tournament.options.columns() | {"on_leave": Game.OnLeave.CARETAKER})
    if reason := (game.rated and seating.why_unrated(player)) or seating.why_excluded(game, player):
        raise Forbidden(reason)
    fair_play.check_seat(game, [], player)


def withdraw(*, tournament_id: str, player: Player) -> None:
    """Caretakers take the player's seats, and finished games still count. Raises NotFound or Conflict."""
    selectors.visible_tournament(tournament_id, player)
    with lock_tournament(tournament_id) as tournament:
        require_status(tournament, *Tournament.UNFINISHED)
        entry = tournament.entries.filter(player=player).first()
        if entry is None:
            # Before the start, that is also what a repeat of the request finds.
            if tournament.status == Tournament.Status.OPEN:
                return
            raise Conflict(refusals.NOT_ENTERED)
        with lock_seats(tournament, entry) as seats:
            for locked, seat in seats:
                leaving.leave(locked, seat, Cause.RESIGN)
        strike(tournament, entry)


def strike(tournament: Tournament, entry: Entry) -> None:
    """Keep the entry from being paired. One that cannot have played leaves no trace."""
    if tournament.round == 0 or entry.status == Entry.Status.RESERVE:
        entry.delete()
    elif entry.status == Entry.Status.PLAYING:
        entry.status = Entry.Status.WITHDRAWN
        entry.save(update_fields=["status"])


@contextmanager
def lock_seats(tournament: Tournament, entry: Entry) -> Iterator[list[tuple[LockedGame, Seat]]]:
    """The running games in which the entry is still in. All are locked before any is changed."""
    game_ids = (
        selectors.running_tables(tournament).filter(Table.seating(entry)).values_list("game", flat=True)
    )
    with ExitStack() as stack:
        games = [stack.enter_context(lock_game(game_id)) for game_id in game_ids]
        yield [
            (locked, seat)
            for locked in games
            for seat in locked.contenders
            if seat.player_id == entry.player_id and locked.game.status == Game.Status.ACTIVE
        ]
