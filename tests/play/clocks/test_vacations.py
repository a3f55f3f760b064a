"""Vacations that start by themselves, and those whose games are left to a worker."""

from datetime import datetime, timedelta
from importlib import import_module
from random import Random

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.play.clocks import deadlines, vacations
from games.play.models import Game, Vacation
from games.players.models import Player
from tests.support.games import OPENING, Match

HOUR, DAY = 3600, 86400
FISCHER = {"kind": "fischer", "seconds": 10 * HOUR, "increment": 0}

pytestmark = pytest.mark.usefixtures("time")


@pytest.fixture(autouse=True)
def no_mail(ada, ben, cleo):
    Player.objects.update(email_verified=False)


@pytest.fixture
def many(monkeypatch):
    """Two games are more than a request settles."""
    monkeypatch.setattr(vacations, "GAMES_AT_ONCE", 1)


def clock(match):
    game = Game.objects.get(pk=match.id)
    return "paused" if game.paused_until else (game.deadline - timezone.now()).total_seconds()


@pytest.fixture
def spared(ada, ben, cleo, time, worker):
    """Two games, of which the first has started ada's automatic vacation."""
    ada.patch("/me", {"auto_vacation": True})
    matches = Match(ada, ben, cleo, clock={"seconds": DAY}), Match(ada, ben, cleo)
    time.shift(DAY)
    worker.sweep("default")
    assert [clock(match) for match in matches] == ["paused"] * 2
    return matches


@pytest.mark.parametrize("company", ["bots", "a program", "one who left"])
def test_only_a_game_with_people_starts_the_automatic_vacation(ada, ben, cleo, time, worker, company):
    ada.patch("/me", {"auto_vacation": True})
    with_people = Match(ada, cleo, "bot:1", clock={"seconds": 5 * DAY})
    forgotten = Match(ada, "bot:1" if company == "bots" else ben, "bot:1")
    if company == "a program":
        Player.objects.filter(username="ben").update(is_bot=True)
    elif company == "one who left":
        forgotten.play("a1", "e3")
        worker.run("default")
        ben.post(f"{forgotten.url}/resign")
    time.shift(3 * DAY)
    worker.sweep("default")
    assert (forgotten.statuses[0], clock(with_people)) == ("timed_out", 2 * DAY)
    time.shift(2 * DAY)
    worker.sweep("default")
    assert clock(with_people) == "paused"


@pytest.mark.parametrize("how", ["move", "plan"])
def test_moving_ends_an_automatic_vacation(spared, ada, time, how):
    time.shift(DAY)
    ada.post(f"{spared[0].url}/moves", {"move": "z9"}, expect=400)
    assert clock(spared[1]) == "paused"
    if how == "move":
        spared[0].play("a1")
    else:
        ada.put(f"{spared[0].url}/plan", {"placements": ["a1"]})
    vacation = ada.get("/me/vacation")
    assert (vacation["until"], clock(spared[1])) == (None, 2 * DAY)
    assert vacation["allowance_seconds"] > 13 * DAY


def test_moving_does_not_end_a_vacation_that_the_player_has_chosen(spared, ada):
    ada.post("/me/vacation", {"until": "2027-01-10T12:00:00Z"})
    spared[0].play("a1")
    assert spared[1].state["paused_until"] == "2027-01-10T12:00:00Z"


def test_a_plan_that_plays_by_itself_ends_no_vacation(ada, ben, cleo, time, worker):
    ada.patch("/me", {"auto_vacation": True})
    planned, due = Match(ben, ada, cleo), Match(ada, ben, cleo, clock={"seconds": DAY})
    ada.put(f"{planned.url}/plan", {"placements": ["e3"]})
    time.shift(DAY)
    worker.sweep("default")
    assert (planned.play("a1")["moves"], clock(due)) == (["a1", "e3"], "paused")


@pytest.mark.parametrize("is_lost", [False, True], ids=["task", "sweep"])
def test_many_games_are_left_to_a_worker_and_none_is_charged(many, ada, ben, cleo, time, worker, is_lost):
    matches = [Match(ada, ben, cleo) for _ in range(3)]

    def work():
        if is_lost:
            worker.lose_everything()
            worker.sweep("default")
        worker.run("default")

    time.shift(DAY)
    with CaptureQueriesContext(connection) as queries:
        until = ada.post("/me/vacation")["until"]
    assert not any('UPDATE "play_game"' in query["sql"] for query in queries)
    assert (matches[0].state["deadline"], matches[0].state["paused_until"]) == (None, until)
    time.shift(5 * DAY)
    work()
    assert [clock(match) for match in matches] == ["paused"] * 3
    ada.delete("/me/vacation")
    time.shift(HOUR)
    work()
    assert [clock(match) for match in matches] == [2 * DAY] * 3
    assert not Vacation.objects.exists()


@pytest.mark.parametrize("is_automatic", [False, True])
@pytest.mark.parametrize("is_back", [False, True])
def test_nobody_times_out_before_the_worker_comes(many, ada, ben, cleo, time, is_back, is_automatic):
    ada.patch("/me", {"auto_vacation": is_automatic})
    matches = [Match(ada, ben, cleo) for _ in range(2)]
    time.shift(DAY)
    ada.post("/me/vacation")
    time.shift(5 * DAY)
    if is_back:
        ada.delete("/me/vacation")
    deadlines.time_out_overdue()
    assert [clock(match) for match in matches] == [2 * DAY if is_back else "paused"] * 2


@pytest.mark.parametrize("seed", range(3))
def test_whenever_the_worker_comes_only_time_at_home_is_charged(many, ada, ben, cleo, time, seed):
    rng, at_home, is_away = Random(seed), 0, False
    match, _ = (Match(ada, ben, cleo, clock=FISCHER) for _ in range(2))
    for _ in range(20):
        action = rng.choice(["POST", "DELETE"] * 2 + ["settle"] * seed)
        if action == "settle":
            vacations.settle(ada.player.pk)
        else:
            assert ada.send(action, "/me/vacation").status_code == 200
            is_away = action == "POST"
        # A clock that stays paused after the return is a gift, not a charge.
        is_late = clock(match) == "paused"
        time.shift(seconds := rng.randrange(1, 1500))
        at_home += 0 if is_away or is_late else seconds
    assert match.play("a1")["seats"][0]["time_left"] == 10 * HOUR - at_home


def test_a_change_while_the_worker_is_at_it_is_not_lost(many, ada, ben, cleo, time, worker, monkeypatch):
    matches, catch_up = [Match(ada, ben, cleo) for _ in range(2)], vacations._catch_up

    def interrupted(player_id, game_ids):
        catch_up(player_id, game_ids)
        time.shift(1)
        ada.delete("/me/vacation")

    ada.post("/me/vacation")
    with monkeypatch.context() as patch:
        patch.setattr(vacations, "_catch_up", interrupted)
        vacations.settle(ada.player.pk)
    worker.lose_everything()
    worker.sweep("default")
    assert "paused" not in [clock(match) for match in matches]


def test_a_game_that_missed_the_end_of_a_vacation_is_not_paused_for_ever(ada, ben, cleo, worker):
    match = Match(ada, ben, cleo)
    Game.objects.update(deadline=None, paused_until=timezone.now())
    worker.sweep("default")
    assert clock(match) == 3 * DAY


def test_a_vacation_from_before_the_upgrade_is_warned_of_and_ends(ada, ben, cleo, time, worker):
    match = Match(ada, ben, cleo)
    match.play(*OPENING)
    until = datetime.fromisoformat(ada.post("/me/vacation", {"until": "2027-01-10T12:00:00Z"})["until"])
    Vacation.objects.all().delete()
    import_module("games.play.migrations.0003_running_vacations").add_running_vacations(apps, None)
    for moment, kind in ((until - timedelta(days=1), "vacation_ending"), (until, "vacation_ended")):
        time.move_to(moment)
        worker.sweep("default")
        assert kind in [notice["kind"] for notice in ada.every("/me/inbox")]
    assert clock(match) == 3 * DAY
