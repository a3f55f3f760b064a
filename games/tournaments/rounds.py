"""How a tournament moves on: it starts, has a round paired, reaches a round's end, and finishes.

Each step is one transaction under the tournament's lock that first checks whether it is still to be done.
So a step that is killed leaves nothing behind, and one that runs twice acts once.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.play.game import rulings
from games.play.game.locked_game import lock_game
from games.play.lobby import arranged
from games.play.models import Game
from games.players.models import Block, Player
from games.service import sweep, watchdog
from games.tournaments import notices, selectors, series
from games.tournaments.locks import lock_tournament
from games.tournaments.models import Act, Entry, Table, Tournament
from games.tournaments.pairing import all_play_all, swiss
from games.tournaments.pairing.costs import Entrant
from games.tournaments.standings import Row, standings, store_places

Status = Tournament.Status


def advance_due() -> None:
    running = Table.objects.filter(
        tournament=OuterRef("pk"), round=OuterRef("round"), game__status=Game.Status.ACTIVE
    )
    # A game that ends does not touch its tournament, whose lock comes first. So the sweep looks.
    is_due = Q(due_at__lte=timezone.now()) | Q(~Exists(running), status=Status.RUNNING)
    sweep.for_each(Tournament.objects.filter(is_due, due_at__isnull=False), "due_at", advance)


def advance(tournament_id: str) -> None:
    with lock_tournament(tournament_id) as tournament:
        if tournament.status == Status.OPEN and _is_due(tournament):
            _start_by_itself(tournament)
    if tournament.status == Status.RUNNING and _is_due(tournament):
        _stop_games(tournament)
    close_round(tournament)


def _is_due(tournament: Tournament) -> bool:
    return tournament.due_at is not None and tournament.due_at <= timezone.now()


def has_passed_its_end(tournament: Tournament) -> bool:
    return tournament.ends_at is not None and tournament.ends_at <= timezone.now()


def count_players(tournament: Tournament) -> int:
    return tournament.entries.filter(status=Entry.Status.PLAYING, player__is_active=True).count()


def is_enough(tournament: Tournament, players: int) -> bool:
    return players >= (1 if tournament.fill_with_bots else 3)


def _start_by_itself(tournament: Tournament) -> None:
    players = count_players(tournament)
    if is_enough(tournament, players) and not has_passed_its_end(tournament):
        start(tournament, players)
    else:
        series.open_next(tournament)
        call_off(tournament)


def start(tournament: Tournament, players: int) -> None:
    """Under its lock. The first round is then due."""
    series.open_next(tournament)
    if tournament.fill_with_bots:
        missing = -players % 3 if tournament.is_swiss else max(3 - players, 0)
        level = tournament.options.bot_level
        # Of different levels, since that is all the name that a bot has.
        levels = (level, level - 1 or 2)[:missing]
        Entry.objects.bulk_create(Entry(tournament=tournament, bot_level=each) for each in levels)
    tournament.status = Status.RUNNING
    tournament.started_at = tournament.due_at = timezone.now()
    tournament.save()


def call_off(tournament: Tournament, actor: Player | None = None, reason: str = "") -> None:
    """Under its lock, with no game running."""
    _end(tournament, Status.CANCELLED)
    act = Act.objects.create(tournament=tournament, kind=Act.Kind.CANCELLED, actor=actor, reason=reason)
    notices.post_act(act, notices.everybody(tournament))


def _end(tournament: Tournament, status: Status) -> None:
    tournament.status, tournament.ended_at, tournament.due_at = status, timezone.now(), None
    tournament.save()


def _stop_games(seen: Tournament) -> None:
    """Each game by itself: one transaction over them all could deadlock with games that are ending."""
    for game_id in list(selectors.running_tables(seen).values_list("game", flat=True)):
        with lock_tournament(seen.pk) as tournament:
            # The director may have put the end off.
            if not _is_due(tournament):
                return
            with lock_game(game_id) as locked:
                rulings.stop_at_end_date(locked)
        watchdog.progress()


def close_round(seen: Tournament) -> None:
    """If no game runs, pair the next round or finish."""
    if seen.status != Status.RUNNING or selectors.running_tables(seen).exists():
        return
    # Pairing can take seconds, for which the lock would stop every move on SQLite.
    field = _field(seen, standings(seen))
    paired = _pair(seen, field) if field else None
    with lock_tournament(seen.pk) as tournament:
        if (tournament.status, tournament.round) != (Status.RUNNING, seen.round):
            return
        rows = standings(tournament)
        # After a withdrawal or a correction, the next sweep pairs anew.
        if _scores(_field(tournament, rows)) != _scores(field):
            return
        _note_leavers(tournament, rows)
        if paired:
            _begin_round(tournament, {row.entry.pk: row.entry for row in rows}, paired)
        elif tournament.round:
            _end(tournament, Status.FINISHED)
            store_places(rows)
            notices.post_finish(tournament, [row.entry for row in rows])
        else:
            call_off(tournament)


def _field(tournament: Tournament, rows: Sequence[Row]) -> list[Row]:
    """Those who play the next round. Nobody, if there is none."""
    field = [row for row in rows if row.is_paired_again]
    is_over = tournament.round >= tournament.rounds or has_passed_its_end(tournament)
    return [] if is_over or len(field) < 3 else field


def _scores(field: Sequence[Row]) -> dict[int, int]:
    return {row.entry.pk: row.sixths for row in field}


def _note_leavers(tournament: Tournament, rows: Sequence[Row]) -> None:
    if not tournament.is_swiss:
        return
    late = [row.entry.pk for row in rows if any(outcome.has_timed_out for outcome in row.outcomes)]
    tournament.entries.filter(pk__in=late, status=Entry.Status.PLAYING).update(status=Entry.Status.TIMED_OUT)


def _pair(tournament: Tournament, field: Sequence[Row]) -> swiss.Round:
    """In ids of entries."""
    entry_of = {row.entry.player_id: row.entry.pk for row in field}
    entered = tournament.entries.values("player")
    found = Block.objects.filter(player__in=entered, blocked__in=entered).values_list("player", "blocked")
    blocks = [
        (entry_of[one], entry_of[other]) for one, other in found if one in entry_of and other in entry_of
    ]
    if tournament.games_each:
        ids = [row.entry.pk for row in field]
        return swiss.Round(all_play_all.schedule(ids, tournament.games_each, blocks, Random()), [])
    entrants = {row.entry.pk: Entrant(row.entry.pk, row.sixths, byes=len(row.entry.byes)) for row in field}
    for row in field:
        for outcome in row.outcomes:
            entrants[row.entry.pk].note_table(outcome.table)
    for one, other in blocks:
        entrants[one].blocks.add(other)
    return swiss.pair(list(entrants.values()), Random())


def _begin_round(tournament: Tournament, entries: dict[int, Entry], paired: swiss.Round) -> None:
    tournament.due_at = _round_end(tournament)
    tournament.round += 1
    tournament.save()
    seated = [[entries[pk] for pk in table] for table in paired.tables]
    games = arranged.start_games(
        [[entry.player or entry.bot_level or 1 for entry in table] for table in seated],
        tournament.options,
        allows_vacations=tournament.allows_vacations,
        untold=notices.without_round_mail(tournament),
    )
    Table.objects.bulk_create(
        Table(
            tournament=tournament,
            round=tournament.round,
            number=number,
            game=game,
            **dict(zip(Table.COLOURS, table, strict=True)),
        )
        for number, (game, table) in enumerate(zip(games, seated, strict=True), start=1)
    )
    resting = [entries[pk] for pk in paired.byes]
    for entry in resting:
        entry.byes.append(tournament.round)
    Entry.objects.bulk_update(resting, ["byes"])
    notices.post_round(tournament, {*resting, *(entry for table in seated for entry in table)})


def _round_end(tournament: Tournament) -> datetime:
    """Of the next round. The time until the end date is shared among the rounds that are left."""
    now, lengths = timezone.now(), []
    if tournament.ends_at:
        lengths.append((tournament.ends_at - now) / (tournament.rounds - tournament.round))
    if tournament.round_seconds:
        lengths.append(timedelta(seconds=tournament.round_seconds))
    return now + min(lengths)
