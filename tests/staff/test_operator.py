"""What the operator sets: the site's name, who may sign up, and two pages."""

import html
import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.notifications.inbound import quoting
from games.players.models import Player
from tests.support.clients import PASSWORD
from tests.support.games import Match
from triapon_site.staff import rights

pytestmark = pytest.mark.once

NEWCOMER = {"username": "zoe", "password": PASSWORD}


@pytest.fixture
def closed(settings):
    settings.SIGN_UP_IS_OPEN = False


def test_without_an_invitation_nobody_signs_up_or_becomes_a_guest(closed, worker, pages, anyone, ada):
    game, browser = Match(ada, "open", "open"), pages()
    assert "by invitation" in anyone.post("/players", NEWCOMER, expect=403)["detail"]
    assert (
        "no longer works" in anyone.post("/players", NEWCOMER | {"invitation": "1.a.b"}, expect=403)["detail"]
    )
    for path in ("/sign-up", "/games/bots", f"{game.url}/join", "/sign-up?invitation=wrong"):
        assert browser.post(path, NEWCOMER).status_code == 403
    assert Player.objects.count() == 1


def test_a_moderators_link_admits_for_two_weeks(closed, time, pages, anyone, mod):
    link = html.unescape(re.search(r'value="(http[^"]+)', pages(mod).post("/staff").text)[1])
    browser = pages()
    assert browser.get(link).status_code == 200
    assert browser.post("/sign-up", NEWCOMER).status_code == 302
    body = NEWCOMER | {"invitation": mod.post("/staff/invitations", expect=201)["invitation"]}
    anyone.post("/players", body | {"username": "yan"}, expect=201)
    time.shift(timedelta(days=15))
    anyone.post("/players", body | {"username": "xia"}, expect=403)


def test_a_games_invitation_admits_while_a_seat_is_free(closed, worker, pages, ada):
    link, guest, late = Match(ada, "invite", "bot:1").state["invitation_url"], pages(), pages()
    late.get(link)
    assert late.get("/sign-up").status_code == 200
    guest.post(link)
    assert guest.post("/sign-up", NEWCOMER).status_code == 302
    assert late.get("/sign-up").status_code == 403


def test_the_site_has_its_name_on_pages_and_in_mail(settings, post, pages, ada, ben):
    settings.SITE_NAME = "Mühle & Co"
    assert "· Mühle &amp; Co</title>" in pages().get("/rules").text
    assert pages().get("/manifest.webmanifest").json()["name"] == "Mühle & Co"
    Match(ada, ben, "bot:1", join=False)
    body = post.one(ben).get_body("plain").get_content()
    assert body.startswith("Mühle & Co /")
    for quoted in (body, body.replace("Mühle & Co", "Triapon")):
        assert quoting.own_words(f"{quoted}\naccept") == "accept"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_imprint_and_privacy_are_the_operators_files(settings, tmp_path, pages, encoding):
    settings.PAGES_DIR = tmp_path
    assert pages().get("/imprint").status_code == 404
    assert "/imprint" not in pages().get("/rules").text
    (tmp_path / "imprint.de.md").write_bytes("# Wir\r\n\r\nZürich\r\n<script>1</script>".encode(encoding))
    assert "<h1>Wir</h1>\n<p>Zürich<br />\n&lt;script&gt;" in pages().get("/imprint").text
    (tmp_path / "privacy.md").write_text("No trackers.")
    assert "<h1>Privacy</h1>" in pages().get("/privacy").text
    assert all(f'href="/{name}"' in pages().get("/rules").text for name in ("imprint", "privacy"))


def test_adduser_sets_time_zone_and_language(db):
    options = ("--time-zone", "europe/zurich", "--language", "fr-CH", "--display-name", "René", "--moderator")
    call_command("adduser", "rene", *options, stdout=StringIO())
    made = Player.objects.get()
    assert (made.time_zone, made.language, made.display_name) == ("Europe/Zurich", "fr", "René")
    assert rights.is_moderator(made)
    assert not made.is_superuser
    with pytest.raises(CommandError, match="is not a time zone"):
        call_command("adduser", "other", "--time-zone", "Zurich")
    assert Player.objects.count() == 1
