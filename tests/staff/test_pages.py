import html
import json
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.players.models import Player, Report, StaffAction
from games.text.staff import LOGGED
from tests.support.clients import PASSWORD, Client
from tests.support.games import Match
from tests.text.conftest import pseudo_language  # noqa: F401
from tests.text.pseudo import faults, shown

pytestmark = pytest.mark.once


@pytest.fixture
def quarrel(worker, pages, ada, ben, cleo):
    """Ada reports what Ben has said, by the link beside it."""
    game = Match(ada, ben, cleo)
    game.message = ben.post(f"{game.url}/chat", {"text": "<i>1</i>"}, expect=201)["id"]
    link = html.unescape(re.search(r'class="flag" href="([^"#]+)', pages(ada).get(game.url).text)[1])
    form = pages(ada).get(link).context["form"]
    pages(ada).post(link, {"form": "report", "reason": "abuse", **form.initial})
    game.report = f"/staff/reports/{Report.objects.get(message_id=game.message).pk}"
    return game


def test_from_a_report_a_moderator_hides_mutes_and_bans(pages, quarrel, mod, ada):
    browser = pages(mod)
    assert quarrel.report in browser.get("/staff").text
    assert "&lt;i&gt;1" in browser.get(quarrel.report).text
    version = pages(ada).get(f"{quarrel.url}/changes").json()["version"]
    browser.post(quarrel.report, {"form": "hide", "message": quarrel.message})
    changes = pages(ada).get(f"{quarrel.url}/changes", {"version": version, "chat": quarrel.message})
    assert changes.json()["hidden_chat"] == [quarrel.message]
    assert "Muted until" in browser.post(quarrel.report, {"form": "mute", "length": 24}, follow=True).text
    page = browser.post(quarrel.report, {"form": "ban", "reason": "Again"}, follow=True).text
    assert all(text in page for text in ("mod banned ben.", "Lift the ban", "Upheld"))
    assert quarrel.statuses[1] == "resigned"
    assert quarrel.report not in browser.get("/staff").text
    assert quarrel.report in browser.get("/staff?closed").text


def test_a_member_is_found_paused_and_given_time(pages, quarrel, mod):
    browser = pages(mod)
    assert "no player called" in browser.get("/staff", {"player": "eve"}).text
    path = browser.get("/staff", {"player": " @Ada "})["Location"]
    browser.post(path, {"form": "account", "time_zone": "Asia/Tokyo", "language": "it"})
    refused = browser.post(path, {"form": "pause", "until": "2001-01-01", "reason": "Kept"})
    assert (refused.status_code, 'value="Kept"' in refused.text) == (400, True)
    browser.post(path, {"form": "pause", "until": (timezone.now() + timedelta(days=9)).date()})
    ada = Player.objects.get(username="ada")
    assert (ada.language, ada.away_until.hour, quarrel.state["deadline"]) == ("it", 3, None)
    page = browser.post(f"/staff{quarrel.url}", {"form": "time", "colour": "y", "length": 72}, follow=True)
    assert "mod gave ben 3 days" in page.text


def test_only_moderators_get_in_and_queries_are_fixed(pages, quarrel, mod, ada, ben):
    paths = ("/staff", "/staff/log", quarrel.report, "/staff/players/ben", f"/staff{quarrel.url}")
    for path in paths:
        assert pages().get(path).status_code == 302
        assert pages(ada).get(path).status_code == pages(ada).post(paths[0]).status_code == 403
    browser, counts = pages(mod), []
    for number in range(2):
        other = Client.for_new_player(f"other{number}")
        Match(ben, other, "bot:1")
        other.post("/reports", {"player": "ben"}, expect=201)
        ben.post(f"{quarrel.url}/chat", {"text": "2"}, expect=201)
        mod.post(f"/staff{quarrel.url}/time", {"seconds": 1, "colour": "y"}, expect=204)
        with CaptureQueriesContext(connection) as queries:
            assert {browser.get(path).status_code for path in paths} == {200}
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.usefixtures("pseudo_language")
def test_every_word_can_be_translated(pages, quarrel, mod, ben):
    assert set(LOGGED) == set(StaffAction.Kind.values)
    StaffAction.objects.bulk_create(StaffAction(kind=kind, player=ben.player) for kind in LOGGED)
    names = {"mod"}
    for path in ("/staff", "/staff/log", quarrel.report, "/staff/players/ben", f"/staff{quarrel.url}"):
        without_zones = re.sub(
            r'<select name="time_zone".*?</select>', "", pages(mod).get(path).text, flags=re.S
        )
        assert faults(shown(without_zones), names) == []


def test_the_admins_decisions_are_logged_too(pages, quarrel, ben):
    root = Client.for_new_player("root", is_staff=True, is_superuser=True)
    chosen = {"action": "dismiss", "_selected_action": [Report.objects.get().pk]}
    pages(root).post("/admin/players/report/", chosen)
    assert "root dismissed a report about ben." in pages(root).get("/staff/log").text


def test_signing_in_leads_a_banned_player_to_their_data(worker, pages, mod, ben):
    mod.post("/staff/players/ben/ban")
    browser, his = pages(), {"username": "ben", "password": PASSWORD}
    assert 'href="/banned"' not in browser.post("/sign-in", his | {"password": "wrong"}).text
    assert 'href="/banned"' in browser.post("/sign-in", his).text
    assert json.loads(browser.post("/banned", his).getvalue())["account"]["username"] == "ben"
    assert "is wrong" in browser.post("/banned", his | {"form": "delete", "password": "wrong"}).text
    assert browser.get("/inbox")["Location"].startswith("/sign-in")
    assert Player.objects.filter(username="ben").exists()
    assert browser.post("/banned", his | {"form": "delete"})["Location"] == "/"
    assert not Player.objects.filter(username="ben").exists()
