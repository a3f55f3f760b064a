from datetime import timedelta
from importlib import import_module

from django.apps import apps

from games.clubs.models import Club, Membership
from games.engine import Move, Position, Replay, Variant
from games.play.archive.counting import captures_in
from games.play.game import annulment, turns
from games.play.game.locked_game import lock_game
from games.play.models import Placing, Seat
from tests.support.archive import finished, ids
from tests.support.games import APART, CAPTURE, OPENING, Match
from tests.support.site import PASSWORD
from tests.support.tournaments import Event, names
from tests.support.vectors import vectors

# From APART, where CAPTURE takes one of Yellow's.
CAPTURE_OF_BLUE = "d3-e3xi9"


def against(reader, name, other):
    found = reader.get(f"/players/{name}/stats?against={other}")["against"]
    return found["ahead"], found["level"], found["behind"], *found["captures"].values()


def test_captures_agree_with_the_referee():
    for game in vectors("games")[:40:4]:
        start = Position.start(Variant(game["variant"]))
        line = Replay.from_moves(start, game["moves"]).line
        taken = [(before.position, move.capture) for before, move in line if "x" in str(move)]
        expected = [(position.turn, position.owner(hole)) for position, hole in taken]
        assert [capture[1:] for capture in captures_in(start, game["moves"])] == expected != []


def test_places_captures_and_pace(time, anyone, ada, ben, cleo):
    game = Match(ada, ben, cleo, position=APART)
    for minutes, move in ((10, CAPTURE_OF_BLUE), (60, "g2-g1")):
        time.shift(timedelta(minutes=minutes))
        game.play(move)
    for player in (ada, ben, cleo):
        player.post(f"{game.url}/takeback")
    time.shift(timedelta(minutes=30))
    game.play(CAPTURE, "g2-g1", "g6-g7")
    time.shift(timedelta(days=1))
    for player in (ben, cleo):
        player.post(f"{game.url}/resign")
    finished(ben, ada, cleo, ranks=(1, 1, 3), variant="blockers", rated=True)
    finished(cleo, ben, ada, ranks=(2, 1, 3), position=APART, moves=[CAPTURE_OF_BLUE], private=True)
    Match(ada, ben, cleo)
    assert anyone.get("/players/ADA/stats") == {
        "games": 2,
        "rated_games": 1,
        "places": [2, 0, 0],
        "wins": 1,
        "by_colour": {"r": [1, 0, 0], "y": [1, 0, 0], "b": [0, 0, 0]},
        "by_variant": {"standard": [1, 0, 0], "blockers": [1, 0, 0]},
        "captures": {"made": 1, "suffered": 0},
        "moves": 2,
        "seconds_a_move": 1200,
        "against": None,
    }
    own = ada.get("/players/me/stats")
    assert (own["places"], own["captures"]) == ([2, 0, 1], {"made": 1, "suffered": 1})
    assert own == ben.get("/players/ada/stats")
    assert [against(reader, "ada", "ben") for reader in (anyone, cleo)] == [(1, 1, 0, 1, 0), (1, 1, 1, 1, 0)]
    assert (against(ada, "cleo", "me"), against(anyone, "cleo", "ada")) == ((1, 0, 2, 1, 0), (0, 0, 2, 0, 0))
    pairs = ada.every(f"{game.url}/rivals")
    assert [(each["player"], each["opponent"]) for each in pairs] == [
        ("ada", "ben"),
        ("ada", "cleo"),
        ("ben", "cleo"),
    ]
    assert pairs == [
        ada.get(f"/players/{p['player']}/stats?against={p['opponent']}")["against"] for p in pairs
    ]
    ada.get("/players/ada/stats?against=nobody", expect=404)
    ada.get("/players/ada/stats?against=ada", expect=400)

    # The migration finds the same in games that were stored without placings.
    def stored():
        rows = [row | {"id": 0} for row in Placing.objects.order_by("game", "colour").values()]
        return rows, list(Seat.objects.order_by("pk").values_list("place"))

    expected = stored()
    Placing.objects.all().delete()
    Seat.objects.update(place=None)
    import_module("games.play.migrations.0010_fill_placings").fill(apps, None)
    import_module("games.play.migrations.0014_mark_set_up_placings").mark(apps, None)
    assert stored() == expected


def test_bots_are_opponents_and_a_caretakers_captures_are_nobodys(worker, anyone, ada, ben, cleo):
    game = finished(ada, "bot:1", "bot:1", ranks=(2, 1, 3), position=APART, moves=[CAPTURE])
    assert against(anyone, "ada", "bot:1") == (1, 0, 1, 1, 0)
    assert [each["opponent"] for each in anyone.every(f"{game.url}/rivals")] == ["bot:1"]
    game = Match(ben, cleo, ada, position=APART, on_leave="caretaker")
    game.play("a1-b1", "g2-g1", "g6-g7")
    ben.post(f"{game.url}/resign")
    with lock_game(game.id) as locked:
        turns.play(locked, Move.from_text(CAPTURE), turns.Source.BOT)
    cleo.post(f"{game.url}/resign")
    assert [anyone.get(f"/players/{name}/stats")["captures"] for name in ("ben", "cleo")] == [
        {"made": 0, "suffered": 0},
        {"made": 0, "suffered": 1},
    ]
    assert against(anyone, "ben", "cleo") == (0, 0, 1, 0, 0)


def test_counts_follow_an_annulment_a_correction_a_clubs_privacy_and_a_deletion(
    worker, anyone, ada, ben, cleo, dan
):
    def counts(reader=anyone):
        found = reader.get("/players/ada/stats")
        searched = [len(reader.every(f"/games?player=ada&place={place}")) for place in (1, 2, 3)]
        assert searched == found["places"]
        assert len(reader.every("/games?player=ada&rated=true&status=finished")) == found["rated_games"]
        return found["places"], found["rated_games"], against(reader, "ada", "cleo")[:3]

    club = Club.objects.create(name="Attic", slug="attic")
    Membership.objects.create(club=club, player=dan.player, role="organiser")
    Membership.objects.bulk_create(Membership(club=club, player=each.player) for each in (ada, ben, cleo))
    casual, event = (
        finished(ada, ben, cleo, rated=True),
        Event(dan, [ada, ben, cleo], club="attic", rated=True),
    )
    event.decide(game := event.games()[0])
    assert counts() == ([2, 0, 0], 2, (2, 0, 0))
    annulment.annul_rating(game_id=casual.id)
    assert counts() == ([2, 0, 0], 1, (2, 0, 0))
    ranks = {colour: 3 if name == "ada" else 1 for colour, name in zip("ryb", names(game), strict=True)}
    event.direct("correct", game=game["id"], ranks=ranks)
    assert counts() == ([1, 0, 1], 0, (1, 0, 1))
    club.private = True
    club.save()
    assert (counts(), counts(dan)) == (([1, 0, 0], 0, (1, 0, 0)), ([1, 0, 1], 0, (1, 0, 1)))
    ben.delete("/me", {"password": PASSWORD}, expect=204)
    assert counts(dan) == ([1, 0, 1], 0, (1, 0, 1))
    for path in ("/players/ben/stats", "/players/ada/stats?against=ben"):
        anyone.get(path, expect=404)
    assert ids(anyone.every("/games?with=ben")) == []
    assert "ben" not in str(anyone.every(f"{casual.url}/rivals"))


def test_the_rating_history_names_a_private_game_only_to_its_players(anyone, ada, ben, cleo, dan):
    public, private = (Match(ada, ben, cleo, rated=True, private=is_private) for is_private in (False, True))
    for match in (public, private):
        match.play(*OPENING)
        for leaver in (cleo, ben):
            leaver.post(f"{match.url}/resign")
    for readers, games in (((ada, ben), [private.id, public.id]), ((anyone, dan), [public.id])):
        for reader in readers:
            assert [change["game"] for change in reader.every("/players/ada/ratings")] == games


def test_the_profile_and_the_game_page_show_them(pages, ada, ben, cleo, dan):
    finished(ada, ben, cleo, position=APART, moves=[CAPTURE])
    finished(ada, ben, cleo, private=True)
    running = Match(cleo, ben, ada)
    profile = pages(ben).get("/players/ada")
    assert 'href="/games/search?player=ada&amp;place=1&amp;colour=r">2</a>' in profile.text
    assert ("2 games together" in profile.text, profile.context["pair"].made) == (True, 1)
    assert len(profile.context["presenters"]) == 3
    assert "There is no finished game of ada and dan" in pages(dan).get("/players/ada").text
    assert "1 game together" in pages().get("/players/ada?against=Cleo").text
    assert "There is no player called" in pages().get("/players/ada?against=zoe").text
    assert pages(ada).get(running.url).text.count("2 games together") == 3
    assert pages().get(running.url).text.count("1 game together") == 3
