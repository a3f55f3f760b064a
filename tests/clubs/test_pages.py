"""The forms and buttons, without a script."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.clients import Client
from tests.support.clubs import result, usernames

pytestmark = pytest.mark.once


def test_an_organiser_runs_a_club(post, puzzles, pages, ada, ben):
    browser, club = pages(ada), "/clubs/zurcher-murmler"
    settings = {"name": "Zürcher Murmler", "access": "invitation", "time_zone": "europe/zurich"}
    assert browser.post("/clubs/new", settings).url == f"{club}/invite"
    assert browser.post("/clubs/new", settings).context["form"].errors.keys() == {"slug"}
    assert "You have asked to join" in pages(ben).post(club, {"form": "join"}, follow=True).text
    assert "1 player asks to join" in browser.get(club).text
    for act in ("add", "organiser"):
        browser.post(f"{club}/members", {"form": act, "player": "ben"})
    assert ben.get(club)["role"] == "organiser"
    browser.post(f"{club}/members", {"form": "remove", "player": "ben"})
    assert "needs an organiser" in browser.post(club, {"form": "leave"}, follow=True).text
    assert browser.post(f"{club}/invite", {"form": "player", "player": "nobody"}).status_code == 404
    browser.post(f"{club}/invite", {"form": "player", "player": "ben"})
    assert usernames(ada, club, "invited") == ["ben"]
    assert "/join/" in browser.post(f"{club}/invite", {"form": "link"}, follow=True).text
    assert "Friday" in browser.post(club, {"form": "announce", "text": "Friday"}, follow=True).text
    number = ada.every(f"{club}/announcements")[0]["id"]
    assert "Friday" not in browser.post(club, {"form": "retract", "number": number}, follow=True).text
    browser.post(f"{club}/puzzles", {"form": "choose", "puzzle": puzzles[0].pk})
    assert puzzles[0].task in browser.get(club).text
    browser.post(f"{club}/settings", settings | {"form": "settings", "access": "private"})
    assert (ada.get(club)["private"], ada.get(club)["time_zone"]) == (True, "Europe/Zurich")
    browser.post(f"{club}/settings", {"form": "close"})
    ada.get(club, expect=404)


def test_a_bad_list_is_refused_at_its_field(club, pages, ada):
    data = {"form": "preview", "file": SimpleUploadedFile("list.xlsx", b"PK\x03\x04")}
    assert (
        "save the sheet as CSV"
        in pages(ada).post(f"{club}/invite", data).context["list_form"].errors["file"][0]
    )


def test_a_game_is_entered_and_confirmed(club, pages, ben, cleo):
    data = {"form": "report", "date": "2027-01-02", "player_r": "ada", "player_y": "ben", "player_b": "cleo"}
    data |= {"place_r": "3", "place_y": "1", "record": "a1 e3 i9"}
    refused = pages(ben).post(f"{club}/board-games/new", data)
    assert (refused.status_code, "a1 e3 i9" in refused.text) == (400, True)
    path = pages(ben).post(f"{club}/board-games/new", data | {"place_b": "2"}).url
    assert "Confirm the game" not in pages(ben).get(path).text
    assert path in pages(cleo).get(club).text
    assert "/review" in pages(cleo).post(path, {"form": "confirm"}, follow=True).text
    assert cleo.every(f"{club}/ranking")[0]["player"] == "ben"


def test_no_page_asks_more_of_the_database_as_a_club_grows(club, pages, ada, ben, cleo):
    browser, counts = pages(ada), []
    for size in range(2):
        member, asker = (Client.for_new_player(f"{name}{size}") for name in ("member", "asker"))
        member.post(f"{club}/join", {"invitation": ada.get(club)["invitation_url"]})
        asker.post(f"{club}/join")
        ada.post(f"{club}/announcements", {"text": "Friday"}, expect=201)
        ada.post(f"{club}/invitations", {"csv": f"new{size}@example.net"})
        for ranks in ((1, 2, 3), (3, 2, 1)):
            body = result(ben, cleo, member, ranks=ranks) | {"record": "a1 e3 i9"}
            stored = ben.post(f"{club}/board-games", body, expect=201)
        ada.post(f"{club}/board-games/{stored['id']}/confirm")
        for part in ("", "/members", "/games", "/ranking", "/board-games", "/board-games/new", "/invite"):
            with CaptureQueriesContext(connection) as queries:
                assert browser.get(club + part).status_code == 200
            counts.append(len(queries))
    assert counts[:7] == counts[7:]
