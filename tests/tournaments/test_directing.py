from datetime import datetime, timedelta

from games.players.models import RatingChange
from tests.support.mail_reading import text_of
from tests.support.site import PASSWORD
from tests.support.tournaments import Event, entrants, names


def log(event, reader):
    return [act["text"] for act in reader.every(f"{event.url}/log")][::-1]


def test_time_is_added_to_a_clock_and_to_the_round(post, ada):
    players = entrants(3)
    event = Event(ada, players, rated=True, round_seconds=86400)
    game = event.games()[0]
    post.take()
    event.direct("time", game=game["id"], seconds=3600, reason="In hospital")
    event.direct("time", game="none", expect=400)
    gained = datetime.fromisoformat(event.games()[0]["deadline"]) - datetime.fromisoformat(game["deadline"])
    assert gained == timedelta(hours=1)
    assert all("In hospital" in text_of(mail) for mail in post.take())
    event.direct("extend", seconds=86400)
    assert post.tags() == ["From the director"] * 3
    post.wait(hours=47)
    assert event.state["status"] == "running"
    post.wait(hours=1)
    assert event.state["status"] == "finished"
    assert log(event, players[0]) == [
        "ada started the tournament.",
        f"ada added 1 hour to the clock of {names(game)[0]}. The reason given: In hospital",
        "ada put off the end of the round by 1 day.",
    ]


def test_a_reserve_replaces_a_player_who_has_not_moved(post, ada, ben):
    absent, present, third = entrants(3)
    event = Event(ada, [absent, present, third])
    event.move(next(game for game in event.games() if names(game)[0] == present.name))
    post.wait(days=2)
    assert "reserve first" in event.direct("replace", 409, player=absent.name, substitute="ben")["detail"]
    ben.post(f"{event.url}/join", expect=409)
    event.enter(ben, reserve=True)
    assert "already moved" in event.direct("replace", 409, player=present.name, substitute="ben")["detail"]
    post.take()
    event.direct("replace", player=absent.name.upper(), substitute="Ben")
    assert (event.games(absent), len(event.games(ben))) == ([], 3)
    assert sorted(event.standings) == ["ben", present.name, third.name]
    assert "Your games have begun" in post.tags(ben)
    own = next(game for game in event.games() if names(game)[0] == "ben")
    assert own["deadline"] == "2027-01-09T09:30:00Z"
    absent.post(f"/games/{own['id']}/moves", {"move": "a1-b1"}, expect=403)
    assert event.move(own)["ply"] == 1
    assert log(event, third)[-1] == "ada replaced p00 with ben."


def test_a_corrected_result_changes_the_winner_and_is_unrated(worker, ada):
    players = entrants(3)
    event = Event(ada, players, format="swiss", rounds=1, rated=True)
    (game,) = event.games()
    ranks = {colour: {"p02": 1}.get(name, 2) for colour, name in zip("ryb", names(game), strict=True)}
    event.direct("correct", 409, game=game["id"], ranks=ranks)
    event.decide(game)
    worker.sweep("default")
    assert RatingChange.objects.filter(is_annulled=False).count() == 3
    event.direct("correct", 400, game=game["id"], ranks={"r": 1, "y": 1, "b": 2})
    for _ in range(2):
        event.direct("correct", game=game["id"], ranks=ranks)
    assert event.games()[0]["result"] == {"reason": "win", "ranks": ranks, "decided_by": "director"}
    found = [(name, row["place"], row["points"]) for name, row in event.standings.items()]
    assert found == [("p02", 1, 3), ("p00", 2, 0.5), ("p01", 2, 0.5)]
    assert [len(each.every("/tournaments?winner=me")) for each in players] == [0, 0, 1]
    assert not RatingChange.objects.filter(is_annulled=False).exists()
    assert len(log(event, players[0])) == 2


def test_cancelling_aborts_what_runs_and_tells_each_player_once(post, ada):
    players = entrants(4)
    event = Event(ada, players)
    event.decide(event.games()[0])
    post.take()
    assert event.direct("cancel", reason="Flooded")["status"] == "cancelled"
    assert [game["status"] for game in event.games()] == ["finished", *["aborted"] * 3]
    post.wait(days=100)
    assert post.tags() == ["Cancelled"] * 4
    assert players[0].every("/tournaments?winner=me") == []
    event.direct("start", expect=409)


def test_a_players_tournaments_are_exported_and_their_name_erased(post, ada, ben):
    players = entrants(3)
    running = Event(ben, [ada, *players], format="swiss")
    waiting, own = Event(ben, [ada], start=False), Event(ada, players, start=False)
    running.direct("extend", seconds=60)
    Event(ada, players).direct("extend", seconds=60, reason="ada is ill")
    data = ada.get("/me/export")
    assert [each["tournament"] for each in data["tournament_entries"]] == [running.id, waiting.id]
    assert own.id in [each["id"] for each in data["tournaments_directed"]]
    assert data["tournament_log"][-1]["reason"] == "ada is ill"

    ada.delete("/me", {"password": PASSWORD}, expect=204)
    assert (waiting.state["players"], ben.get(own.url)["status"]) == (0, "cancelled")
    running.decide_all()
    post.wait(minutes=1)
    assert sorted(names(*running.games(round=2))) == [each.name for each in players]
    shown = [players[0].every("/me/inbox"), ben.every("/tournaments")]
    shown += [
        ben.every(f"/tournaments/{each['id']}/{part}") for each in shown[1] for part in ("log", "crosstable")
    ]
    assert not any(name in str(shown) for name in ("'ada", "ada "))
