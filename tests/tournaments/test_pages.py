import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.tournaments.models import Tournament
from tests.support.tournaments import Event, entrants, names
from triapon_site.web.forms.tournaments import SUGGESTED

TABS = ("", "/crosstable", "/boards", "/log", "/direct")


def test_a_tournament_from_its_form_to_the_winners_mark(post, pages, ada, ben):
    ada.patch("/me", {"time_zone": "Europe/Zurich"})
    director, players = pages(ada), entrants(3)
    assert "It takes 90 days at the most." in director.get("/tournaments/new").text
    season = SUGGESTED | {"starts_at": "2027-02-01T19:00", "ends_at": "2027-06-30T19:00"}
    assert "is over by Wednesday 30 June" in director.get("/tournaments/new/longest", season).json()["text"]
    chosen = SUGGESTED | {"name": "<b>Winter</b>", "format": "swiss", "rounds": 2, "round_days": 20}
    chosen |= {"starts_at": "2027-02-01T19:00", "no_vacations": "on"}
    longest = "It takes 40 days at the most, and is over by Saturday 13 March, 19:00 (Europe/Zurich)."
    assert director.get("/tournaments/new/longest", chosen).json() == {"text": longest}
    for field, value in (("ends_at", "2027-01-20T10:00"), ("seconds", -5), ("rounds", 99), ("name", "")):
        refused = director.post("/tournaments/new", chosen | {field: value})
        assert (refused.status_code, list(refused.context["form"].errors)) == (400, [field])
    url = director.post("/tournaments/new", chosen).url
    assert (ada.get(url)["starts_at"], ada.get(url)["vacations"]) == ("2027-02-01T18:00:00Z", False)
    assert "&lt;b&gt;Winter" in pages().get("/tournaments").text
    assert "needs three players" in director.post(f"{url}/direct", {"form": "start"}, follow=True).text
    for client in players:
        assert "You have entered" in pages(client).post(url, {"form": "join"}, follow=True).text
    assert pages(players[0]).post(f"{url}/direct", {"form": "start"}).status_code == 403
    director.post(f"{url}/direct", {"form": "start"})
    pages(ben).post(url, {"form": "reserve"})
    (game,) = ada.every(f"{url}/games")
    assert "captures decide" in pages().get(f"/games/{game['id']}").text

    def act(**fields):
        return director.post(f"{url}/direct", fields, follow=True)

    assert "ada added 1 day" in act(form="time", seat=f"{game['id']} y", seconds=86400).text
    assert "by 2 days" in act(form="extend", days=2).text
    assert "ada replaced p00 with ben" in act(form="replace", player="p00", substitute="ben").text
    for client in players[1:]:
        pages(client).post(url, {"form": "withdraw"})
    post.wait(minutes=1)
    assert ada.get(url)["status"] == "finished"
    assert "Tournaments won" in pages().get("/players/ben").text
    assert act(form="correct", game=game["id"], red=1, yellow=1, blue=2).status_code == 400
    places = {
        c: 1 if name == "p01" else 2 for c, name in zip(("red", "yellow", "blue"), names(game), strict=True)
    }
    assert "ada corrected" in act(form="correct", game=game["id"], **places).text
    assert ["Tournaments won" in pages().get(f"/players/{name}").text for name in ("ben", "p01")] == [
        False,
        True,
    ]
    assert "The director has corrected the result." in pages().get(f"/games/{game['id']}").text
    late = act(form="cancel")
    assert (late.status_code, "This tournament is over." in late.text) == (409, True)


def test_the_cross_table_shows_who_came_ahead_of_whom(pages, ada):
    event = Event(ada, entrants(7))
    event.decide_all()
    lines = pages().get(f"{event.url}/crosstable").context["lines"]
    order = [line.row.entry.name for line in lines]
    for line in lines:
        signs = [cell and [meeting.sign for meeting in cell] for cell in line.meetings]
        name = line.row.entry.name
        assert signs == [None if other == name else [1 if name < other else -1] for other in order]


@pytest.mark.parametrize("format", Tournament.Format.values)
def test_each_page_makes_a_fixed_number_of_queries_and_hides_a_private_tournament(pages, ada, ben, format):
    players, browser, counts = [ada, *entrants(9)], pages(ada), []
    for size in (6, 9):
        event = Event(ada, players[:size], format=format, private=True)
        event.decide(next(game for game in event.games() if "ada" not in names(game)))
        for path in ("/tournaments?show=mine", *(event.url + tab for tab in TABS)):
            with CaptureQueriesContext(connection) as queries:
                assert browser.get(path).status_code == 200
            counts.append(len(queries))
    assert counts[:6] == counts[6:]
    assert {pages(ben).get(event.url + tab).status_code for tab in TABS} == {404}
    assert "Winter" not in pages(ben).get("/tournaments?show=running").text
