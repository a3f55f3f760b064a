from datetime import UTC, date, datetime, timedelta
from statistics import mean
from xml.etree import ElementTree

import pytest
import time_machine

from puzzles import tasks
from puzzles.catalog import curation, daily
from puzzles.models import Daily, Puzzle
from puzzles.solving import results
from tests.puzzles import examples
from tests.puzzles.examples import own_moves, wrong_move
from tests.support.clients import Client

MONDAY = date(2027, 1, 4)
ATOM = {"a": "http://www.w3.org/2005/Atom"}


def at(days=0, hour=9):
    return datetime(2027, 1, 4, hour, tzinfo=UTC) + timedelta(days=days)


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(at()) as traveller:
        yield traveller


def todays(client):
    return Puzzle.objects.get(pk=client.get("/puzzles/daily")["id"])


def streak_of(client):
    return client.get("/puzzles/dashboard")["daily_streak"]


def test_a_date_has_one_puzzle_for_everybody(anyone, ada, catalog):
    shown = anyone.get("/puzzles/daily")
    assert shown["date"] == "2027-01-04"
    assert ada.get("/puzzles/daily?date=2027-01-04")["id"] == shown["id"]


def test_the_day_changes_at_the_players_own_midnight(catalog, clock):
    east = Client.for_new_player("east", time_zone="Pacific/Auckland")
    west = Client.for_new_player("west", time_zone="America/Los_Angeles")
    for hour, dates in [(7, ["01-04", "01-03"]), (8, ["01-04", "01-04"]), (11, ["01-05", "01-04"])]:
        clock.move_to(at(hour=hour))
        assert [client.get("/puzzles/daily")["date"][5:] for client in (east, west)] == dates


def test_a_day_that_has_begun_nowhere_or_is_long_past_is_not_found(anyone, catalog, clock):
    for day in ("2027-01-05", "9999-12-31", "2026-12-04", "0001-01-01"):
        anyone.get(f"/puzzles/daily?date={day}", expect=404)
    anyone.get("/puzzles/daily?date=2026-12-05")
    anyone.get("/puzzles/daily?date=tomorrow", expect=400)
    clock.move_to(at(hour=10))
    anyone.get("/puzzles/daily?date=2027-01-05")


def test_a_site_without_puzzles_says_so(anyone, worker):
    worker.sweep()
    assert "no puzzle" in anyone.get("/puzzles/daily", expect=404)["detail"]
    anyone.get("/puzzles/next", expect=404)
    anyone.post("/puzzles/streaks", expect=404)


def test_with_no_scheduler_every_day_is_there_and_none_repeats_until_all_are_used(anyone, catalog, clock):
    size = daily.eligible().count()
    clock.move_to(at(days=2 * size))
    anyone.get("/puzzles/daily")
    shown = anyone.every("/puzzles/archive?limit=200")[::-1]
    assert [day["date"] for day in shown] == [str(MONDAY + timedelta(n)) for n in range(-30, 2 * size + 1)]
    ids = [day["id"] for day in shown]
    assert len(set(ids[:size])) == len(set(ids[size : 2 * size])) == size
    assert len(set(ids[size - 10 : size + 10])) == 20
    assert min(day["goal"]["within"] for day in shown) == 2


def test_monday_is_easiest_and_the_weekend_hardest(catalog):
    days = list(Daily.objects.select_related("puzzle"))
    by_weekday = [mean(day.puzzle.rating for day in days if day.date.weekday() == n) for n in range(7)]
    assert by_weekday == sorted(by_weekday)


def test_nothing_gives_away_a_coming_puzzle(anyone, ada, catalog):
    coming = set(Daily.objects.filter(date__gt=MONDAY).values_list("puzzle", flat=True))
    assert len(coming) == 35
    listed = anyone.send("GET", "http://testserver/puzzles/feed.atom").content.decode()
    listed += str(anyone.every("/puzzles/archive"))
    assert not [one for one in coming if one in listed]
    for one in sorted(coming)[:3]:
        assert "2027" not in str(ada.get(f"/puzzles/{one}")) + str(ada.get(f"/puzzles/{one}/share"))
    Puzzle.objects.exclude(pk__in=coming).update(status="retired")
    ada.get("/puzzles/next", expect=404)
    ada.post("/puzzles/streaks", expect=404)


def test_a_retired_puzzle_keeps_only_a_day_that_has_ended_everywhere(catalog, clock):
    clock.move_to(at(hour=11))
    before = [Daily.objects.get(date=MONDAY + timedelta(n)) for n in (-2, -1, 0, 1, 3)]
    curation.set_status(Puzzle.objects.filter(pk__in=[row.puzzle_id for row in before]), "retired")
    now = [Daily.objects.get(date=row.date).puzzle.status for row in before]
    assert now == ["retired", *["approved"] * 4]


def test_the_streak_counts_days_in_the_players_time_zone(catalog, clock, attempt):
    kiwi = Client.for_new_player("kiwi", time_zone="Pacific/Auckland")
    # One day in UTC, and two in Auckland.
    for hour in (10, 11, 12):
        clock.move_to(at(hour=hour))
        attempt(kiwi, todays(kiwi), own_moves(todays(kiwi)))
    assert streak_of(kiwi) == {"days": 2, "best": 2, "solved_today": True}
    clock.move_to(at(days=2, hour=10))
    assert streak_of(kiwi) == {"days": 2, "best": 2, "solved_today": False}
    missed = todays(kiwi)
    clock.move_to(at(days=2, hour=11))
    attempt(kiwi, missed, own_moves(missed))
    assert streak_of(kiwi)["days"] == 0
    attempt(kiwi, todays(kiwi), own_moves(todays(kiwi)))
    assert streak_of(kiwi) == {"days": 1, "best": 2, "solved_today": True}


def test_a_second_try_counts_for_the_streak_and_a_copied_solution_does_not(ada, ben, catalog, attempt):
    puzzle = todays(ada)
    attempt(ada, puzzle, [wrong_move(puzzle)])
    attempt(ada, puzzle, [], "hints")
    attempt(ben, puzzle, [], "solution")
    for client in (ada, ben):
        attempt(client, puzzle, own_moves(puzzle))
    assert [streak_of(client)["days"] for client in (ada, ben)] == [1, 0]
    assert ada.get("/puzzles/archive")["results"][0]["mine"]["solved"]

    shared = [client.get(f"/puzzles/{puzzle.pk}/share")["text"].splitlines() for client in (ada, ben)]
    link = f"http://testserver/puzzles/{puzzle.pk}"
    assert shared[0] == ["Triapon puzzle of 2027-01-04", f"🟥💡{'🟩' * puzzle.within} Solved", link]
    assert shared[1][1] == "⬛ Not solved"


def test_a_visitor_shares_a_result_too(anyone, puzzle):
    assert "\n🟥🟥🟩🟩 Solved\n" in anyone.get(f"/puzzles/{puzzle.pk}/share?misses=2")["text"]
    assert "Not solved" in anyone.get(f"/puzzles/{puzzle.pk}/share?solved=false")["text"]


def test_the_feed_is_atom_and_keeps_titles_as_text(anyone, catalog):
    Puzzle.objects.filter(days__date=MONDAY).update(title="<b>Tea & cake</b>")
    response = anyone.send("GET", "http://testserver/puzzles/feed.atom")
    assert response["Content-Type"].startswith("application/atom+xml")
    entries = ElementTree.fromstring(response.content).findall("a:entry", ATOM)
    assert len({entry.findtext("a:id", namespaces=ATOM) for entry in entries}) == 30
    assert entries[0].findtext("a:title", namespaces=ATOM) == "2027-01-04: <b>Tea & cake</b>"
    assert entries[0].find("a:link", ATOM).get("href") == f"http://testserver/puzzles/{todays(anyone).pk}"


def test_the_digest_offers_the_puzzle_until_it_is_solved(ada, attempt):
    assert tasks.todays_puzzle(ada.player, MONDAY) is None
    [puzzle] = examples.add(examples.WIN)
    assert tasks.todays_puzzle(ada.player, MONDAY).lines[0].text == "Blue to win in 2 moves"
    attempt(ada, puzzle, own_moves(puzzle))
    assert tasks.todays_puzzle(ada.player, MONDAY) is None


@pytest.mark.parametrize(
    ("first", "zones"),
    [
        ("2027-01-05T04:00Z", ["America/Los_Angeles", "Asia/Tokyo", "Asia/Tokyo"]),
        ("2027-03-14T07:30Z", ["America/Los_Angeles"] * 3),
    ],
    ids=["a journey east", "summer time"],
)
def test_a_solve_every_24_hours_keeps_the_streak_and_a_missed_day_ends_it(ada, clock, first, zones):
    [puzzle] = examples.add(examples.CAPTURE)
    for number, zone in enumerate(zones):
        clock.move_to(datetime.fromisoformat(first) + timedelta(days=number))
        ada.patch("/me", {"time_zone": zone})
        assert streak_of(ada)["days"] == number
        assert todays(ada) == puzzle
        ada.player.refresh_from_db()
        results.record(player=ada.player, puzzle=puzzle, result="solved")
    assert streak_of(ada)["days"] == 3
    clock.shift(timedelta(days=2))
    assert streak_of(ada)["days"] == 0


def test_a_visitor_names_a_time_zone(anyone, clock):
    examples.add(examples.CAPTURE)
    clock.move_to(at(hour=20))
    assert anyone.get("/puzzles/daily?time_zone=pacific/auckland")["date"] == "2027-01-05"
    assert anyone.get("/puzzles/archive?time_zone=Pacific/Auckland")["results"][0]["date"] == "2027-01-05"
    anyone.get("/puzzles/daily?time_zone=Atlantis", expect=400)
