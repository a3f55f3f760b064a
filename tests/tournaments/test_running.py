"""From entry to standings."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import combinations

import pytest
from django.utils import timezone

from games.clubs.models import Club, Membership
from games.play.models import Game, Partnership
from games.tournaments import directing, rounds, series
from games.tournaments.models import Tournament
from tests.support.games import APART, CAPTURE
from tests.support.tournaments import Event, entrants, names


def later(**length):
    return (timezone.now() + timedelta(**length)).isoformat()


def test_a_tournament_with_a_no_show_a_withdrawal_and_a_game_that_reaches_the_end_date(post, ada, anyone):
    *players, quitter, no_show = entrants(7)
    options = {"starts_at": later(hours=1), "ends_at": later(days=5), "position": APART, "bot_level": 1}
    event = Event(ada, [*players, quitter, no_show], start=False, **options)
    assert (event.state["status"], event.state["players"], event.games()) == ("open", 7, [])
    post.wait(hours=1)
    games = event.games(status="active", round=1, ending="captures")
    assert sorted(pair for game in games for pair in combinations(sorted(names(game)), 2)) == list(
        combinations(sorted(event.clients), 2)
    )
    assert not Partnership.objects.exists()

    quitter.post(f"/games/{event.games(quitter)[0]['id']}/abort", expect=409)
    assert quitter.post(f"{event.url}/withdraw")["entry"] == "withdrawn"
    quitter.post(f"{event.url}/join", expect=409)
    slow = next(game for game in games if not {quitter.name, no_show.name} & set(names(game)))
    for game in event.games():
        if game["id"] != slow["id"] and no_show.name not in names(game):
            event.decide(game)
    # The others play until each of its games waits for the no-show.
    for _ in range(2):
        post.worker.run("default")
        for game in event.games(no_show):
            if names(game)["ryb".index(game["turn"])] != no_show.name:
                event.move(game)
    post.worker.run("default")
    post.wait(days=2, hours=12)
    red = event.clients[names(slow)[0]]
    red.post(f"/games/{slow['id']}/moves", {"move": CAPTURE}, expect=201)
    post.wait(hours=13)
    for game in event.games(no_show):
        assert game["seats"][names(game).index(no_show.name)]["status"] == "timed_out"
        event.decide(game)
    post.wait(days=1)
    assert [game["id"] for game in event.games(status="active")] == [slow["id"]]
    assert event.state["status"] == "running"

    post.take()
    post.wait(days=1)
    assert (event.state["status"], len(event.games(status="finished"))) == ("finished", 7)
    result = anyone.get(f"/games/{slow['id']}")["result"]
    assert result == {"reason": "end_date", "decided_by": "captures", "ranks": {"r": 1, "y": 2, "b": 2}}
    points = Counter()
    for game in event.games():
        worth = {1: 3, 2: 0.5 if game["id"] == slow["id"] else 1, 3: 0}
        points.update(
            {name: worth[game["result"]["ranks"][c]] for name, c in zip(names(game), "ryb", strict=True)}
        )
    rows = list(event.standings.values())
    assert {row["player"]: row["points"] for row in rows} == points
    # At the table of both, the one who left first is last.
    assert [(row["player"], row["points"]) for row in rows[-2:]] == [(no_show.name, 1), (quitter.name, 0)]
    assert all(row["games"] == 3 and row["opponents_points"] == 28 - row["points"] for row in rows)
    merits = [(row["points"], row["captures"]) for row in rows]
    assert merits == sorted(merits, reverse=True)
    assert post.tags().count("Final standings") == 8
    assert [each["id"] for each in anyone.every(f"/tournaments?winner={rows[0]['player']}")] == [event.id]
    assert anyone.every(f"/tournaments?winner={quitter.name}") == []
    lines = anyone.send("GET", f"{event.url}/standings.csv").content.decode("utf-8-sig").splitlines()
    assert (len(lines), lines[-1]) == (8, f"7,{quitter.name},0,3,0,28,0,withdrawn")


def test_swiss_rounds_follow_each_other_without_those_who_have_left(post, ada):
    players = entrants(11)
    event = Event(ada, players, format="swiss", rounds=3, ends_at=later(days=30))
    assert event.state["round_ends_at"] == "2027-01-14T09:30:00Z"
    first = event.games()
    rested = {name for name, row in event.standings.items() if row["byes"]}
    assert (len(first), {event.standings[name]["points"] for name in rested}) == (3, {4 / 3})
    no_show, quitter = names(first[0])[0], max(names(first[1]))
    event.decide(first[1])
    event.decide(first[2])
    event.clients[quitter].post(f"{event.url}/withdraw")
    post.wait(days=3, minutes=1)
    assert event.state["round"] == 1
    event.decide_all()
    for _ in range(2):
        post.wait(minutes=1)
    second = event.games(round=2)
    assert sorted(name for game in second for name in names(game)) == sorted(
        event.clients.keys() - {no_show, quitter}
    )
    assert [event.standings[name]["status"] for name in (no_show, quitter)] == ["timed_out", "withdrawn"]
    met = Counter(pair for game in event.games() for pair in combinations(sorted(names(game)), 2))
    assert max(met.values()) == 1

    Game.objects.update(deadline=None)
    post.until(datetime.fromisoformat(event.state["round_ends_at"]) + timedelta(seconds=1))
    assert {game["result"]["reason"] for game in event.games(round=2)} == {"end_date"}
    assert event.state["round_ends_at"] == event.state["ends_at"]
    event.decide_all()
    post.wait(minutes=1)
    assert (event.state["status"], event.state["round"]) == ("finished", 3)
    assert sum(row["points"] for row in event.standings.values()) == pytest.approx(9 * 4 + 2 * 4 / 3)


def test_a_worker_pairs_a_large_field_and_the_sweep_does_if_the_task_is_lost(worker, ada, monkeypatch):
    monkeypatch.setattr(directing, "PAIRED_AT_ONCE", 2)
    players = entrants(3)
    by_task = Event(ada, players, format="swiss")
    assert (by_task.state["status"], by_task.games()) == ("running", [])
    worker.run("default")
    by_sweep = Event(ada, players, format="swiss")
    worker.lose_everything()
    worker.sweep("default")
    assert [len(event.games()) for event in (by_task, by_sweep)] == [1, 1]


def test_a_round_is_paired_once_and_anew_if_somebody_leaves_meanwhile(worker, ada, monkeypatch):
    players = entrants(4)
    event, pair = Event(ada, players, format="swiss"), rounds._pair

    def interrupt(action):
        def interrupted(*arguments):
            monkeypatch.setattr(rounds, "_pair", pair)
            action()
            return pair(*arguments)

        monkeypatch.setattr(rounds, "_pair", interrupted)
        event.decide_all()
        rounds.advance_due()

    interrupt(rounds.advance_due)
    assert [game["round"] for game in event.games()] == [1, 2]
    interrupt(lambda: players[0].post(f"{event.url}/withdraw"))
    assert event.games(round=3) == []
    rounds.advance_due()
    assert sorted(names(*event.games(round=3))) == [each.name for each in players[1:]]


def test_a_caretakers_captures_are_not_the_players(worker, ada):
    event = Event(ada, entrants(3), format="swiss", rounds=1, position=APART)
    (game,) = event.games()
    red = event.clients[names(game)[0]]
    red.post(f"/games/{game['id']}/moves", {"move": CAPTURE}, expect=201)
    red.post(f"/games/{game['id']}/resign")
    Game.objects.update(capturers="rr")
    event.decide_all()
    assert event.standings[red.name]["captures"] == 1


def test_a_vacation_stops_no_clock_where_the_director_forbids_it(post, ada):
    players = entrants(3)
    strict, lenient = (Event(ada, players, format="swiss", vacations=each) for each in (False, True))
    for client in players:
        client.patch("/me", {"auto_vacation": True})
        client.post("/me/vacation")
    assert [bool(event.games()[0]["paused_until"]) for event in (strict, lenient)] == [False, True]
    post.take()
    post.wait(days=2, hours=23)
    assert "Time is running out" in post.tags()
    post.wait(hours=2)
    assert [event.games()[0]["seats"][0]["status"] for event in (strict, lenient)] == ["timed_out", "playing"]


def test_two_with_a_block_between_them_play_without_each_others_chat(ada):
    one, other, third = entrants(3)
    one.post(f"/players/{other.name}/block", expect=204)
    chat = f"/games/{Event(ada, [one, other, third]).games()[0]['id']}/chat"
    for client in (one, other, third):
        client.post(chat, {"text": client.name}, expect=201)
    heard = [sorted(each["text"] for each in client.every(chat)) for client in (one, other, third)]
    assert heard == [["p00", "p02"], ["p01", "p02"], ["p00", "p01", "p02"]]
    assert not other.player.notices.filter(kind="chat")[1:].exists()


def test_a_monthly_tournament_opens_the_next_as_it_starts_or_falls_through(post, ada):
    ada.patch("/me", {"time_zone": "Europe/Zurich"})
    dates = {"starts_at": "2027-01-31T18:00:00Z", "ends_at": "2027-02-10T18:00:00Z"}
    first = Event(ada, entrants(3), start=False, monthly=True, **dates)
    for moment in ("2027-01-31T18:00:00Z", "2027-02-28T18:00:00Z"):
        post.until(datetime.fromisoformat(moment))
        post.wait(minutes=1)
    found = [(each["name"], each["status"], each["starts_at"]) for each in ada.every("/tournaments")]
    assert found == [
        ("Winter, March 2027", "open", "2027-03-31T17:00:00Z"),
        ("Winter, February 2027", "cancelled", "2027-02-28T18:00:00Z"),
        ("Winter, January 2027", "finished", dates["starts_at"]),
    ]
    assert len(first.games()) == 3
    (following,) = ada.every("/tournaments?status=open")
    assert following["longest_seconds"] == 10 * 86400
    ada.post(f"/tournaments/{following['id']}/cancel")
    post.wait(days=40)
    assert ada.every("/tournaments?status=open") == []


def test_the_sites_cup_always_has_room_and_bots_play_a_lone_newcomer(post, settings, ada, monkeypatch):
    post.wait(minutes=1)
    assert ada.every("/tournaments") == []
    settings.MONTHLY_CUP = True
    for _ in range(2):
        post.wait(minutes=1)
    (cup,) = ada.every("/tournaments")
    assert (cup["name"], cup["director"]) == ("Monthly cup, February 2027", None)
    ada.post(f"/tournaments/{cup['id']}/join")
    post.until(datetime(2027, 2, 1, 12, tzinfo=UTC))
    games = ada.every(f"/tournaments/{cup['id']}/games")
    assert [sorted(names(game)) for game in games] == [["ada", "bot:2", "bot:3"]] * 3
    assert Game.objects.filter(bot_due_at__isnull=False).count() == 2
    (following,) = ada.every("/tournaments?status=open")
    monkeypatch.setattr(Tournament, "most_players", 1)
    ada.post(f"/tournaments/{following['id']}/join")
    series.open_cup()
    assert [each["starts_at"] for each in ada.every("/tournaments?status=open")] == [
        "2027-03-01T12:00:00Z"
    ] * 2


def test_a_private_clubs_tournament_shows_outsiders_nothing(ada, ben, cleo, anyone):
    club, players = Club.objects.create(name="Attic", slug="attic", private=True), entrants(3)
    Membership.objects.create(club=club, player=ada.player, role="organiser")
    Membership.objects.create(club=club, player=cleo.player, state="asked")
    Membership.objects.bulk_create(Membership(club=club, player=each.player) for each in (ben, *players))
    body = {"name": "Ours", "format": "swiss", "club": "attic"}
    ben.post("/tournaments", body, expect=403)
    cleo.post("/tournaments", body, expect=400)
    waiting, event = Event(ada, club="attic", start=False), Event(ada, players, club="attic")
    cleo.post(f"{waiting.url}/join", expect=404)
    paths = (waiting.url, event.url, f"{event.url}/standings", f"/games/{event.games()[0]['id']}")

    def seen_by(client):
        found = [client.send("GET", path).status_code == 200 for path in paths]
        return {*found, bool(client.every("/tournaments")), bool(client.every("/games"))}

    assert [seen_by(client) for client in (anyone, cleo, ben)] == [{False}, {False}, {True}]
    for club.private in (False, True):
        club.save()
        assert seen_by(anyone) == {not club.private}
    Club.objects.update(private=False)
    assert "members of Attic" in cleo.post(f"{waiting.url}/join", expect=403)["detail"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"name": " "}, "name"),
        ({"format": "knockout"}, "format"),
        ({"games_each": 4}, "3, 6 or 9"),
        ({"games_each": 0}, "3, 6 or 9"),
        ({"rounds": 2}, "one round"),
        ({"format": "swiss", "games_each": 6}, "number of rounds"),
        ({"format": "swiss", "rounds": 0}, "rounds"),
        ({"starts_at": "2020-01-01T00:00:00Z"}, "start has already passed"),
        ({"ends_at": "2020-01-01T00:00:00Z"}, "end date has already passed"),
        ({"starts_at": "2027-03-01T00:00:00Z", "ends_at": "2027-02-01T00:00:00Z"}, "after the start"),
        ({"starts_at": "9999-12-31T00:00:00Z"}, "within 1000 days"),
        ({"monthly": True}, "time to start"),
        ({"rated": True, "fill_with_bots": True}, "unrated"),
        ({"clock": {"seconds": -1}}, "clock"),
        ({"club": "none"}, "no such club"),
    ],
)
def test_choices_that_make_no_sense_are_refused_with_their_cause(time, ada, body, cause):
    assert (
        cause
        in ada.post("/tournaments", {"name": "A", "format": "all_play_all"} | body, expect=400)["detail"]
    )


def test_who_may_enter(ada, ben, cleo, dan, monkeypatch):
    monkeypatch.setattr(Tournament, "most_players", 2)
    event = Event(ada, [ben, ben, cleo], start=False)
    assert "full" in dan.post(f"{event.url}/join", expect=409)["detail"]
    assert "has 2" in event.direct("start", expect=409)["detail"]
    assert cleo.post(f"{event.url}/withdraw")["entry"] is None
    event.enter(cleo, reserve=True)
    event.enter(dan)
    found = [(each["player"], each["status"]) for each in ada.every(f"{event.url}/entrants")]
    assert found == [("ben", "playing"), ("cleo", "reserve"), ("dan", "playing")]
    ben.post(f"{Event(ada, start=False, min_rating=1600).url}/join", expect=403)
