"""A record from the wooden board: its result, and the finished game that it becomes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from datetime import date, datetime, time, timedelta

from django.db.models import Q
from django.utils import timezone

from games.clubs import selectors
from games.clubs.models import BoardGame
from games.engine import COLOURS, Cause, History, Leave, Position, Replay
from games.engine.errors import quoted
from games.engine.record import Record, write_record
from games.play.archive import placings
from games.play.lobby.options import Options
from games.play.models import Game, Seat
from games.players.models import Player
from games.service.problems import Invalid
from games.text.refusals import clubs as refusals

Ranks = tuple[int, ...]

_LEFT_BY = {Cause.RESIGN: Seat.Status.RESIGNED, Cause.TIMEOUT: Seat.Status.TIMED_OUT}


def stated_ranks(record: Record) -> Ranks | None:
    found = re.fullmatch(r"([123])\W+([123])\W+([123])", record.headers.get("Result", ""))
    return tuple(map(int, found.groups())) if found else None


def stated_date(record: Record) -> date | None:
    """Raises Invalid."""
    text = record.headers.get("Date", "")
    if not text.strip("?. "):
        return None
    if found := re.fullmatch(r"([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})", text):
        with suppress(ValueError):
            return date(*map(int, found.groups()))
    raise Invalid(refusals.DATE_UNREADABLE(text=quoted(text)))


def completed(record: Record, ranks: Ranks | None) -> tuple[str, Ranks]:
    """Its text without names or comments, with the end that gives those places. Raises Invalid."""
    if record.handovers:
        raise Invalid(refusals.HAS_CARETAKER)
    if not record.replay.line:
        raise Invalid(refusals.NO_MOVES)
    if not (ranks or record.replay.history.result):
        raise Invalid(refusals.NO_RESULT)
    for replay in _possible_ends(record.replay, ranks or ()):
        if (result := replay.history.result) and ranks in (None, result.ranks):
            text = write_record(
                headers={},
                start=record.start,
                moves=[str(entry) for _, entry in replay.line],
                handovers=[],
                result=result,
                ending=replay.history.ending,
            )
            return text, result.ranks
    raise Invalid(refusals.OTHER_RESULT(places=list(record.replay.history.result_if_stopped.ranks)))


def _possible_ends(replay: Replay, ranks: Ranks) -> Iterator[Replay]:
    """Few games are played out in one evening: they are drawn, captures are counted, or players give up."""
    replay = _reaching(replay, replay.history)
    yield _reaching(replay, replay.history.agreed())
    yield _reaching(replay, replay.history.at_end_date())
    while not replay.history.result:
        replay.push(Leave(Cause.RESIGN, max(replay.history.contenders, key=ranks.__getitem__)))
        yield _reaching(replay, replay.history.agreed())


def _reaching(replay: Replay, history: History) -> Replay:
    other = copy(replay)
    other.history, other.line = history, list(replay.line)
    return other


def store_game(report: BoardGame) -> Game:
    """Private and unrated. The club's members see it, and nobody is told of it."""
    record = Record.from_text(report.record)
    history, entries = record.replay.history, [entry for _, entry in record.replay.line]
    result, now = history.result_if_stopped, timezone.now()
    is_usual = record.start == Position.start(record.start.variant)
    options = Options(
        variant=record.start.variant,
        position=None if is_usual else str(record.start),
        ending=history.ending,
        private=True,
    )
    played = {"position": str(history.position), "out": "".join(colour.letter for colour in history.out)}
    game = Game.objects.create(
        **options.columns() | played,
        status=Game.Status.FINISHED,
        version=1,
        creator=report.reporter,
        created_at=now,
        is_arranged=True,
        started_at=min(datetime.combine(report.played_on, time(12), timezone.get_default_timezone()), now),
        # Not the day of play: a game that ended before a rated one began may be reviewed during it.
        ended_at=now,
        move_text=" ".join(map(str, entries)),
        ply=len(entries),
        capturers="".join(colour.letter for colour in history.capturers),
        reason=result.reason,
        ranks=report.ranks,
        decided_by=result.decided_by or "",
    )
    statuses = dict.fromkeys(history.out, Seat.Status.ELIMINATED)
    statuses |= {entry.colour: _LEFT_BY[entry.cause] for entry in entries if isinstance(entry, Leave)}
    seats = Seat.objects.bulk_create(
        Seat(
            game=game,
            index=colour,
            player=player,
            status=statuses.get(colour, Seat.Status.PLAYING),
            has_moved=True,
            time_left=timedelta(seconds=game.clock_seconds),
        )
        for colour, player in zip(COLOURS, report.players, strict=True)
    )
    placings.store(game, seats)
    return game


def games_shown_to(viewer: Player) -> Q:
    """For `games.play`: members see their clubs' records."""
    own = BoardGame.objects.filter(club__in=selectors.memberships_of(viewer).values("club"))
    return Q(pk__in=own.exclude(game=None).values("game"), is_arranged=True)
