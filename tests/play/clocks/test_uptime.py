"""The heartbeat in every order of starts and stops, a restored backup, and rows that stay locked."""

# ruff: noqa: F811
import itertools
from datetime import timedelta

import pytest
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from games.play.clocks import deadlines
from games.play.models import Game
from games.players.models import Player
from games.service import heartbeat, sweep
from games.service.heartbeat import State
from games.service.models import Heartbeat, LostTime
from tests.support.games import OPENING, Match
from tests.support.locks import locked  # noqa: F401

pytestmark = pytest.mark.usefixtures("time")

TICK, DAY = 10, timedelta(days=1)
RUNNING = [(), ("web",), ("sweep",), ("web", "sweep")]


def test_in_every_order_of_starts_and_stops_the_heartbeat_gives_back_and_recovers(db, time, settings):
    """Each phase is long enough to be noticed, and a sweep may come before or after a beat."""
    settings.SWEEP_SECONDS = 1
    for phases in itertools.product([*RUNNING, ("sweep", "web")], repeat=3):
        Heartbeat.objects.all().delete()
        given, down, first_beat = [], [], None
        for running in [*phases, ("web", "sweep")]:
            if first_beat and len(running) < 2:
                down.append((timezone.now(), timezone.now() + timedelta(seconds=8)))
            for _ in range(2):
                time.shift(4)
                for part in running:
                    if part == "web":
                        heartbeat.beat()
                        first_beat = first_beat or timezone.now()
                    else:
                        heartbeat.confirm_uptime(
                            lambda since, given=given: given.append((since, timezone.now()))
                        )
        heart = heartbeat.current()
        assert (heartbeat.state(heart, timezone.now()), heart.alive_at) == (State.UP, timezone.now()), phases
        for start, end in down:
            assert any(since <= start and end <= until for since, until in given), phases
        if all(running == ("web", "sweep") for running in phases):
            assert given == []


@pytest.fixture
def match(ada, ben, cleo, worker):
    made = Match(ada, ben, cleo)
    made.play(*OPENING)
    worker.sweep()
    return made


def left(match):
    return Game.objects.get(pk=match.id).deadline - timezone.now()


def run_for(seconds, time, worker):
    for _ in range(seconds // TICK):
        time.shift(TICK)
        heartbeat.beat()
        worker.sweep()


@pytest.mark.parametrize("was_interrupted", [False, True])
def test_a_heartbeat_that_the_release_left_stuck_heals(match, time, worker, was_interrupted):
    time.shift(10 * DAY)
    Heartbeat.objects.update(web_at=timezone.now(), alive_at=None, was_interrupted=was_interrupted)
    assert heartbeat.state(heartbeat.current(), timezone.now()) is State.UNCONFIRMED
    run_for(TICK, time, worker)
    assert (match.statuses[0], left(match)) == ("playing", DAY)
    Game.objects.update(deadline=timezone.now() + timedelta(seconds=TICK))
    run_for(TICK, time, worker)
    assert match.statuses[0] == "timed_out"


@pytest.mark.parametrize("row", ["none", "empty", "stuck", "up", "ahead"])
def test_a_restore_gives_back_the_time_since_the_backup(match, time, worker, row):
    time.shift(DAY)
    made_at = timezone.now()
    Heartbeat.objects.all().delete()
    fields = {
        "empty": {},
        "stuck": {"web_at": made_at, "was_interrupted": True},
        "up": {"web_at": made_at, "alive_at": made_at},
        "ahead": {"web_at": made_at + 9 * DAY, "alive_at": made_at + 9 * DAY},
    }
    if row in fields:
        Heartbeat.objects.create(pk=1, **fields[row])
    time.shift(9 * DAY)
    deadlines.after_restore(made_at)
    assert left(match) == 2 * DAY
    # The site is started only later, and its worker first.
    time.shift(5 * DAY)
    worker.sweep()
    run_for(TICK, time, worker)
    assert (match.statuses[0], left(match)) == ("playing", 2 * DAY)


def test_a_database_that_is_away_still_ends_the_step(match):
    def away(pk):
        raise OperationalError

    with pytest.raises(OperationalError):
        sweep.for_each(Game.objects.all(), "created_at", away)


def matches(count, *clients):
    made = [Match(*clients) for _ in range(count)]
    for each in made:
        each.play(*OPENING)
    return made


def test_a_locked_game_holds_up_no_other_timeout(locked, ada, ben, cleo, time, worker):
    first, second, third = matches(3, ada, ben, cleo)
    Game.objects.exclude(pk=third.id).update(deadline=timezone.now())
    time.shift(3 * DAY)
    with locked(Game, first.id, second.id):
        worker.sweep()
        assert [each.statuses[0] for each in (first, second, third)] == ["playing", "playing", "timed_out"]
    worker.sweep()
    assert first.statuses[0] == second.statuses[0] == "timed_out"


def test_only_the_first_locked_row_is_waited_for(locked, ada, ben, cleo):
    waits = []

    def lock(pk):
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SHOW lock_timeout")
            waits.append(cursor.fetchone()[0])
            Player.objects.select_for_update().get(pk=pk)

    stuck = [ada.player.pk, ben.player.pk]
    with locked(Player, *stuck):
        assert sweep.for_each(Player.objects.all(), "allowance_at", lock) == stuck
    assert waits == ["300ms", "50ms", "50ms"]


def test_a_game_that_was_locked_after_an_outage_gets_its_time_later(locked, ada, ben, cleo, time, worker):
    first, second = matches(2, ada, ben, cleo)
    run_for(TICK, time, worker)
    had = left(first)
    time.shift(9 * DAY)
    with locked(Game, first.id):
        run_for(TICK, time, worker)
        assert (left(second), heartbeat.state(heartbeat.current(), timezone.now())) == (had, State.UP)
    deadlines.time_out_overdue()
    run_for(TICK, time, worker)
    assert (first.statuses[0], left(first), LostTime.objects.count()) == ("playing", had, 0)


def test_a_locked_player_does_not_lose_the_automatic_vacation(locked, ada, ben, cleo, time, worker):
    (match,) = matches(1, ada, ben, cleo)
    ada.patch("/me", {"auto_vacation": True})
    time.shift(3 * DAY)
    with locked(Player, ada.player.pk):
        deadlines.time_out_overdue()
    assert match.statuses[0] == "playing"
    worker.sweep()
    assert match.state["paused_until"]
