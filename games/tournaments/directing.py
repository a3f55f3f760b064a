"""What a director does. Each act is logged, and those whom it touches are told.

All of them raise NotFound, Forbidden, RateLimited, or Conflict if it is too early or too late.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from celery import current_app

from games.engine import Colour
from games.engine.errors import quoted
from games.play.clocks import timekeeping
from games.play.game import endings, rulings
from games.play.game.locked_game import LockedGame, lock_game, lock_games
from games.play.models import Game, Move, Seat
from games.players.models import Player
from games.service import queueing
from games.service.limits import Limit
from games.service.problems import Conflict, Forbidden, Invalid
from games.text.refusals import tournaments as refusals
from games.tournaments import entries, notices, rounds, selectors
from games.tournaments.locks import lock_tournament, require_status
from games.tournaments.models import Act, Entry, Table, Tournament
from games.tournaments.standings import standings, store_places

Status = Tournament.Status

ACTS = Limit("acts of a director", 200, 3600)
MAX_EXTENSION = timedelta(days=90)
# A larger field is paired by a worker.
PAIRED_AT_ONCE = 30
_RESULTS = ([1, 2, 3], [1, 1, 3], [1, 2, 2], [1, 1, 1])


def require_director(tournament_id: str, director: Player) -> Tournament:
    tournament = selectors.visible_tournament(tournament_id, director)
    if not selectors.may_direct(tournament, director):
        raise Forbidden(refusals.DIRECTOR_ONLY)
    return tournament


@contextmanager
def _directed(tournament_id: str, director: Player, *statuses: Status) -> Iterator[Tournament]:
    require_director(tournament_id, director)
    ACTS.spend(director.pk)
    with lock_tournament(tournament_id) as tournament:
        require_status(tournament, *statuses)
        yield tournament


@contextmanager
def _own_game(tournament: Tournament, game_id: str) -> Iterator[LockedGame]:
    if not tournament.tables.filter(game=game_id).exists():
        raise Invalid(refusals.NOT_ITS_GAME)
    with lock_game(game_id) as locked:
        yield locked


def start(*, tournament_id: str, director: Player) -> None:
    with _directed(tournament_id, director, Status.OPEN) as tournament:
        players = rounds.count_players(tournament)
        if rounds.has_passed_its_end(tournament):
            raise Conflict(refusals.END_HAS_PASSED)
        if not rounds.is_enough(tournament, players):
            raise Conflict(refusals.TOO_FEW(entered=players))
        rounds.start(tournament, players)
        tournament.log.create(kind=Act.Kind.STARTED, actor=director)
        if players <= PAIRED_AT_ONCE:
            rounds.close_round(tournament)
        else:
            queueing.enqueue(current_app.tasks["tournaments.advance"], tournament.pk)


def add_time(
    *,
    tournament_id: str,
    director: Player,
    game_id: str,
    colour: Colour | None,
    seconds: int,
    reason: str = "",
) -> None:
    """To the clock of `colour`, or of the player to move. Also raises Invalid or GameNotActive."""
    with _directed(tournament_id, director, Status.RUNNING) as tournament:
        with _own_game(tournament, game_id) as locked:
            locked.require_active()
            seat = locked.mover if colour is None else locked.seats[colour]
            if seat.status != Seat.Status.PLAYING or seat.bot_level:
                raise Conflict(refusals.NO_CLOCK(colour=seat.colour))
            timekeeping.add(locked, seat, timedelta(seconds=seconds))
        act = tournament.log.create(
            kind=Act.Kind.TIME_ADDED,
            actor=director,
            player=seat.player,
            game_id=game_id,
            data={"seconds": seconds},
            reason=reason,
        )
        notices.post_act(act, [player.pk for player in locked.people])


def extend(*, tournament_id: str, director: Player, seconds: int, reason: str = "") -> None:
    """Put off the end of the round, and with it the end date."""
    with _directed(tournament_id, director, Status.RUNNING) as tournament:
        if tournament.round_ends_at is None:
            raise Conflict(refusals.IS[Status.OPEN])
        time = timedelta(seconds=seconds)
        tournament.due_at = tournament.round_ends_at + time
        tournament.ends_at = tournament.ends_at and tournament.ends_at + time
        tournament.save()
        data = {"seconds": seconds}
        act = tournament.log.create(kind=Act.Kind.EXTENDED, actor=director, data=data, reason=reason)
        notices.post_act(act, notices.everybody(tournament))


def replace(
    *, tournament_id: str, director: Player, name: str, substitute_name: str, reason: str = ""
) -> None:
    """A reserve takes the seats of a player who has not moved. Games already lost stay that player's."""
    with _directed(tournament_id, director, Status.RUNNING) as tournament:
        old, new = _entry(tournament, name), _entry(tournament, substitute_name)
        if not (new and new.player and new.player.is_active and new.status == Entry.Status.RESERVE):
            raise Conflict(refusals.NOT_A_RESERVE(name=quoted(substitute_name)))
        if old is None:
            raise Conflict(refusals.NOT_PLAYING(name=quoted(name)))
        told = {old.player_id}
        with entries.lock_seats(tournament, old) as seats:
            if not seats:
                raise Conflict(refusals.NOT_PLAYING(name=old.name))
            if _has_moved(tournament, old):
                raise Conflict(refusals.HAS_MOVED(name=old.name))
            for locked, seat in seats:
                told.update(player.pk for player in locked.people)
                rulings.replace_player(locked, seat, new.player)
                tournament.tables.filter(game=locked.game).update(**{Table.COLOURS[seat.index]: new})
        old.status, new.status = Entry.Status.REPLACED, Entry.Status.PLAYING
        Entry.objects.bulk_update([old, new], ["status"])
        act = tournament.log.create(
            kind=Act.Kind.REPLACED, actor=director, player=old.player, substitute=new.player, reason=reason
        )
        notices.post_act(act, told)
        notices.post_round(tournament, [new])


def _entry(tournament: Tournament, name: str) -> Entry | None:
    return selectors.entries(tournament).filter(player__in=Player.objects.named(name)).first()


def _has_moved(tournament: Tournament, entry: Entry) -> bool:
    """In any of its games. A caretaker's moves are not the player's, and nor is leaving a move."""
    own = Move.objects.none()
    for colour, field in zip(Colour, Table.COLOURS, strict=True):
        games = tournament.tables.filter(**{field: entry}).values("game")
        own |= Move.objects.filter(game__in=games, letter=colour.letter)
    return own.filter(source__in=(Move.Source.PLAYER, Move.Source.PLAN)).exclude(text__contains=":").exists()


def correct(
    *, tournament_id: str, director: Player, game_id: str, ranks: Sequence[int], reason: str = ""
) -> None:
    """`ranks` are by colour. Rounds that are paired stay so. Also raises Invalid."""
    with _directed(tournament_id, director, Status.RUNNING, Status.FINISHED) as tournament:
        if sorted(ranks) not in _RESULTS:
            raise Invalid(refusals.RANKS)
        with _own_game(tournament, game_id) as locked:
            if (result := locked.game.result) is None:
                raise Conflict(refusals.NOT_FINISHED)
            if result.ranks == tuple(ranks):
                return
            before = locked.game.ranks
            rulings.correct_ranks(locked, tuple(ranks))
        if tournament.status == Status.FINISHED:
            store_places(standings(tournament))
        data = {"before": before, "after": locked.game.ranks}
        act = tournament.log.create(
            kind=Act.Kind.CORRECTED, actor=director, game_id=game_id, data=data, reason=reason
        )
        notices.post_act(act, [player.pk for player in locked.people])


def cancel(*, tournament_id: str, director: Player, reason: str = "") -> None:
    """Running games are aborted, and finished ones stand. To cancel the open one of a series ends that."""
    with _directed(tournament_id, director, *Tournament.UNFINISHED) as tournament:
        running = Game.objects.filter(pk__in=tournament.tables.values("game"), status=Game.Status.ACTIVE)
        with lock_games(running) as games:
            for locked in games:
                endings.cancel_silently(locked)
        rounds.call_off(tournament, director, reason)
