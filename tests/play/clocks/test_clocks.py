from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from games.play.clocks import weekends
from games.service import heartbeat, sweep
from tests.support.games import OPENING, Match

HOUR, DAY = 3600, 86400
FISCHER = {"kind": "fischer", "seconds": 10 * HOUR, "increment": 2 * HOUR, "max": 11 * HOUR}

pytestmark = pytest.mark.usefixtures("time")


def test_a_per_move_clock_starts_afresh_each_turn(ada, ben, cleo, time):
    match = Match(ada, ben, cleo, clock={"kind": "per_move", "seconds": 2 * HOUR})
    time.shift(HOUR)
    assert match.play(*OPENING)["deadline"] == "2027-01-04T15:00:00Z"


def test_a_fischer_clock_adds_its_increment_up_to_the_max(ada, ben, cleo, time):
    match = Match(ada, ben, cleo, clock=FISCHER)
    time.shift(5 * HOUR)
    game = match.play(*OPENING)
    assert [seat["time_left"] for seat in game["seats"]] == [7 * HOUR, 11 * HOUR, 11 * HOUR]
    assert game["deadline"] == "2027-01-05T00:00:00Z"


def test_only_the_sweep_times_a_player_out(ada, ben, cleo, time, worker):
    match = Match(ada, ben, cleo)
    match.play(*OPENING)
    time.shift(4 * DAY)
    match.play("b1")
    worker.sweep()
    assert match.statuses == ["playing"] * 3


def test_a_player_times_out_at_the_deadline_and_the_others_play_on(ada, ben, cleo, time, worker, told):
    match = Match(ada, ben, cleo)
    match.play(*OPENING)
    time.shift(3 * DAY - 1)
    worker.sweep()
    assert match.state["ply"] == 3
    time.shift(1)
    worker.sweep()
    worker.sweep()
    game = match.state
    assert (game["moves"][3:], game["turn"], game["deadline"]) == (["timeout:r"], "y", "2027-01-10T12:00:00Z")
    assert match.statuses == ["timed_out", "playing", "playing"]
    assert told[-4:] == [("ada", "out"), ("ben", "player_left"), ("cleo", "player_left"), ("ben", "turn")]


def test_the_first_move_has_a_deadline_and_missing_it_aborts_the_game_unrated(ada, ben, cleo, time, worker):
    match = Match(ada, ben, cleo, rated=True)
    time.shift(3 * DAY)
    worker.sweep()
    assert (match.state["status"], match.state["result"]) == ("aborted", None)
    assert (ada.get("/me")["rating"]["games"], ada.get("/me")["reliability"]) == (0, 0)


def test_a_backlog_of_deadlines_is_handled_in_batches_each_once(ada, time, worker, monkeypatch, told):
    monkeypatch.setattr(sweep, "BATCH", 2)
    matches = [Match(ada, "bot:1", "bot:1") for _ in range(5)]
    time.shift(3 * DAY)
    worker.sweep()
    assert {match.state["status"] for match in matches} == {"aborted"}
    assert told.count(("ada", "aborted")) == 5


def test_a_weekend_in_the_players_own_zone_does_not_count(ada, ben, cleo, time):
    ada.patch("/me", {"time_zone": "Asia/Tokyo"})
    time.move_to(datetime(2027, 1, 8, 12, tzinfo=UTC))
    match = Match(ada, ben, cleo, weekend_pause=True, clock={"seconds": 5 * HOUR})
    assert match.state["deadline"] == "2027-01-10T17:00:00Z"
    assert match.play("a1")["deadline"] == "2027-01-08T17:00:00Z"


@pytest.mark.parametrize("hours", [0, 1, 30, 120, 121, 336])
def test_weekend_arithmetic_holds_across_a_change_of_the_clocks(hours):
    zone, start = ZoneInfo("Europe/Zurich"), datetime(2027, 3, 26, 20, tzinfo=UTC)
    end = weekends.moment_after(start, timedelta(hours=hours), zone)
    assert weekends.time_between(start, end, zone) == timedelta(hours=hours)
    assert hours != 30 or end.astimezone(zone) == datetime(2027, 3, 30, 3, tzinfo=zone)


def test_vacation_keeps_the_time_that_was_left(ada, ben, cleo, time, worker):
    match = Match(ada, ben, cleo)
    time.shift(2 * DAY)
    until = ada.post("/me/vacation")["until"]
    assert (match.state["deadline"], match.state["paused_until"]) == (None, until)
    time.shift(5 * DAY)
    worker.sweep()
    ada.delete("/me/vacation")
    assert (match.state["deadline"], match.state["paused_until"]) == ("2027-01-12T12:00:00Z", None)


@pytest.mark.parametrize("count", [1, 5])
def test_a_vacation_stops_and_starts_any_number_of_clocks_in_the_same_queries(
    ada, ben, cleo, time, count, django_assert_num_queries
):
    clocks = [{"kind": "per_move", "seconds": (2 + number) * DAY} for number in range(count)]
    matches, theirs = [Match(ada, ben, cleo, clock=clock) for clock in clocks], Match(ben, ada, cleo)
    untouched = theirs.state
    heartbeat.current()
    for method, queries in (("POST", 19), ("DELETE", 17)):
        time.shift(DAY)
        with django_assert_num_queries(queries):
            assert ada.send(method, "/me/vacation").status_code == 200
    assert [match.state["deadline"] for match in matches] == [
        f"2027-01-{7 + number:02}T12:00:00Z" for number in range(count)
    ]
    assert theirs.state == untouched


def test_a_turn_that_comes_during_a_vacation_waits_for_its_end(ada, ben, cleo, time, worker):
    match = Match(ada, ben, cleo)
    ben.post("/me/vacation", {"until": "2027-01-06T12:00:00Z"})
    assert match.state["deadline"]
    assert match.play("a1")["paused_until"] == "2027-01-06T12:00:00Z"
    time.shift(2 * DAY)
    worker.sweep()
    assert match.state["deadline"] == "2027-01-09T12:00:00Z"


def test_the_allowance_drains_runs_out_and_grows_again(ada, time, worker):
    match = Match(ada, "bot:1", "bot:1")
    assert ada.post("/me/vacation", {"until": "2030-01-01T00:00:00Z"})["until"] == "2027-01-18T12:00:00Z"
    time.shift(4 * DAY)
    assert ada.get("/me/vacation")["allowance_seconds"] == 10 * DAY
    time.shift(10 * DAY)
    worker.sweep()
    assert ada.get("/me/vacation") == {"until": None, "allowance_seconds": 0}
    assert match.state["deadline"] == "2027-01-21T12:00:00Z"
    ada.post("/me/vacation", expect=400)
    time.shift(24 * DAY)
    assert ada.get("/me/vacation")["allowance_seconds"] == 2 * DAY
    time.shift(1000 * DAY)
    assert ada.get("/me/vacation")["allowance_seconds"] == 30 * DAY


def test_vacation_can_start_by_itself_but_not_for_ever(ada, ben, cleo, time, worker, told):
    ada.patch("/me", {"auto_vacation": True})
    match = Match(ada, ben, cleo)
    match.play(*OPENING)
    time.shift(3 * DAY)
    worker.sweep()
    assert (match.statuses[0], match.state["seats"][0]["time_left"]) == ("playing", HOUR)
    assert ("ada", "vacation_started") in told
    time.move_to(datetime.fromisoformat(match.state["paused_until"]))
    worker.sweep()
    assert match.statuses[0] == "playing"
    time.shift(HOUR)
    worker.sweep()
    assert match.statuses[0] == "timed_out"


def live_through(seconds, time, worker, *, web=True, sweeps=True):
    """Seconds pass in steps of ten, with those parts of the site running."""
    for _ in range(seconds // 10):
        time.shift(10)
        if web:
            heartbeat.beat()
        if sweeps:
            worker.sweep()


@pytest.fixture
def nearly_due(ada, ben, cleo, time, worker, settings):
    """Red has 100 seconds left, at 12:01:40, on a site that works."""
    settings.MIN_CLOCK_SECONDS = 1
    match = Match(ada, ben, cleo, clock={"kind": "fischer", "seconds": 200, "increment": 0})
    match.play(*OPENING)
    live_through(100, time, worker)
    return match


@pytest.mark.parametrize("running", [{}, {"web": True}, {"sweeps": True}], ids=["all", "worker", "web"])
def test_an_outage_forfeits_nobody_and_its_time_is_given_back_once(nearly_due, time, worker, running):
    live_through(190, time, worker, **{"web": False, "sweeps": False} | running)
    if not running:
        # The worker may well be back before the web is.
        worker.sweep()
    live_through(10, time, worker)
    assert nearly_due.state["deadline"] == "2027-01-04T12:06:40Z"
    live_through(90, time, worker)
    assert nearly_due.statuses[0] == "playing"
    live_through(10, time, worker)
    assert nearly_due.statuses[0] == "timed_out"


def test_even_a_short_outage_of_the_web_is_given_back(nearly_due, time, worker):
    live_through(20, time, worker, web=False)
    live_through(10, time, worker)
    assert nearly_due.state["deadline"] == "2027-01-04T12:03:50Z"


def test_a_move_just_after_an_outage_is_not_charged_for_it(nearly_due, time):
    time.shift(DAY)
    assert nearly_due.play("b1")["seats"][0]["time_left"] == 100
