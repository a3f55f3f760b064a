"""Who is answered in which language. Here a catalogue puts its language before each message: `de:Rules`."""

import re
from datetime import UTC, date, datetime
from html.parser import HTMLParser

import pytest
from django.conf import settings
from django.urls import reverse
from django.utils import translation
from django.utils.translation.trans_real import DjangoTranslation

from games.notifications.content import Letter, Line, Section
from games.notifications.mail import plain
from games.notifications.times import read_lead
from games.players.models import Player
from games.text import times
from tests.support.clients import PASSWORD, Client
from tests.support.games import APART, CAPTURE, Match
from tests.support.tournaments import Event
from triapon_site.translations.command import ROOT
from triapon_site.web import languages
from triapon_site.web.templatetags.web import percent

pytestmark = pytest.mark.once


@pytest.fixture
def marked(monkeypatch):
    def mark(catalogue, text):
        return f"{catalogue.language()}:{text.rpartition(chr(4))[2]}"

    monkeypatch.setattr(DjangoTranslation, "gettext", mark)
    monkeypatch.setattr(DjangoTranslation, "ngettext", lambda self, one, more, n: mark(self, more))


def spoken(text):
    return {code.lower() for code in re.findall(r"\b(en|de|fr|it):(?!//)", str(text), re.IGNORECASE)}


def accepting(header):
    return {"headers": {"Accept-Language": header}}


def test_each_language_has_its_catalogues():
    folders = {path.parent.name for path in (ROOT / "triapon_site/locale").glob("*/LC_MESSAGES")}
    assert {"en", *folders} == dict(settings.LANGUAGES).keys()


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "en"),
        ("de-CH, en;q=0.5", "de"),
        ("rm, it;q=0.4, FR;q=0.6", "fr"),
        ("de;q=0, *", "en"),
        ("§", "en"),
    ],
)
def test_a_visitor_gets_the_browsers_language(marked, pages, header, language):
    for path in ("/rules", "/nowhere", "/api/v1/me"):
        response = pages(**accepting(header)).get(path)
        assert spoken(response.text) == {response["Content-Language"]} == {language}
        assert "Accept-Language" in response["Vary"]


def test_a_visitors_choice_lasts_and_becomes_their_accounts(marked, worker, pages):
    browser = pages(**accepting("de"))
    assert 'href="?q=1&amp;language=it"' in browser.get("/rules?q=1").text
    browser.get("/rules?language=it")
    browser.get("/puzzles/feed.atom?language=fr")
    assert spoken(browser.get("/lobby?language=xx").text) == {"it"}
    browser.post("/games/bots")
    assert Player.objects.get().language == "it"
    pages(**accepting("fr")).post("/sign-up", {"username": "zoe", "password": PASSWORD})
    assert Player.objects.get(username="zoe").language == "fr"


def test_a_member_reads_the_accounts_language_and_only_a_post_changes_it(marked, pages, ada):
    browser = pages(ada, **accepting("de"))
    for path in ("/games", "/nowhere", "/games?language=fr", "/nowhere"):
        assert spoken(browser.get(path).text) == {"en"}
    switched = browser.post(
        "/settings", {"form": "language", "language": "it", "next": "/rules"}, follow=True
    )
    assert (switched.request["PATH_INFO"], spoken(switched.text)) == ("/rules", {"it"})
    saved = browser.post("/settings", {"form": "profile", "language": "fr"}, follow=True)
    assert (spoken(saved.text), ada.get("/me")["language"]) == ({"fr"}, "fr")
    assert '<html lang="en"' in browser.get("/admin/login/").text


def test_the_api_follows_the_header_and_else_the_account(marked, pages, anyone, ada):
    ada.patch("/me", {"language": "fr"})
    for header, language in (("", "fr"), ("*", "fr"), ("es", "fr"), ("it", "it"), ("en", "en")):
        for client in (ada.http, pages(ada)):
            refusal = client.get("/api/v1/games/none", **accepting(header)).json()
            assert (refusal["code"], spoken(refusal["detail"])) == ("not_found", {language})
    assert spoken(anyone.get("/games/none", expect=404)) == {"en"}
    for name, header, body, language in (
        ("a", "", {}, "en"),
        ("b", "de", {}, "de"),
        ("c", "de", {"language": "it"}, "it"),
    ):
        made = anyone.send(
            "POST", "/players", {"username": name, "password": PASSWORD} | body, **accepting(header)
        )
        assert made.json()["language"] == language


def test_each_mail_link_and_calendar_is_in_its_readers_language(marked, post, pages):
    readers = {code: Client.for_new_player(f"{code}1", language=code) for code in ("de", "fr", "it")}
    german, french, italian = readers.values()
    game = Match(german, french, italian, position=APART)
    game.play(CAPTURE)
    german.post(f"{game.url}/chat", {"text": "1"}, expect=201)
    italian.post(f"{game.url}/draw")
    Event(german, readers.values()).direct("extend", seconds=60)
    Match(italian, "it2@example.net", "bot:1")
    post.wait(minutes=20)
    mails = post.take()
    assert {mail["To"][:3] for mail in mails} == {"de1", "fr1", "it1", "it2"}
    for mail in mails:
        parts = [mail.get_body(part).get_content() for part in ("plain", "html")]
        assert spoken([mail["Subject"], *parts]) == {mail["To"][:2]}, mail["Subject"]
    turn = next(
        mail for mail in mails if mail["To"] == french.player.email and "Your turn" in mail["Subject"]
    )
    links = re.findall(r"http\S+/(?:act|unsubscribe)/\S+", turn.get_body("plain").get_content())
    assert len(links) > 1
    for link in (*links, french.get("/me/calendar")["url"]):
        assert spoken(pages(**accepting("de")).get(link).text.replace("\r\n ", "")) == {"fr"}
    assert spoken(pages().get(links[0], {"language": "it"}).text) == {"it"}
    assert spoken(french.get("/me/inbox")) == {"fr"}


def test_the_feed_and_the_offline_page_carry_their_language(marked, pages, puzzles):
    browser = pages(**accepting("fr"))
    feed = re.search(r'href="(/puzzles/feed[^"]+)', browser.get("/puzzles/daily").text)[1]
    offline = re.search(r'"(/offline[^"]+)', browser.get("/service-worker.js").text)[1]
    assert spoken(pages().get(feed).text) == spoken(pages().get(offline).text) == {"fr"}


def test_scripts_get_their_catalogue(monkeypatch, pages):
    monkeypatch.setattr(languages, "module_catalogue", lambda language: {"Copied.": language})
    assert '{"Copied.": "it"}' in pages(**accepting("it")).get("/rules").text


def test_dates_and_numbers_follow_the_language():
    for language, words, share in (
        ("en", {"Monday", "January"}, "50%"),
        ("de", {"Montag", "Januar"}, "50\xa0%"),
        ("fr", {"lundi", "janvier"}, "50\xa0%"),
        ("it", {"lunedì", "gennaio"}, "50%"),
    ):
        with translation.override(language):
            for text in (
                times.written(date(2027, 1, 4), "day"),
                times.moment(datetime(2027, 1, 4, tzinfo=UTC), UTC),
            ):
                assert words <= set(re.findall(r"\w+", text))
            assert percent(50).replace("\u202f", "\xa0") == share
    assert [read_lead(text) for text in ("2 Tage", "1,5 heures", "30 minuti")] == ["2d", "1.5h", "30m"]


def test_the_first_of_a_month_is_an_ordinal_in_french():
    for language, day, text in (("en", 1, "1 May"), ("fr", 1, "1er mai"), ("fr", 21, "21 mai")):
        with translation.override(language):
            assert times.written(date(2027, 5, day), "date") == f"{text} 2027"


def test_a_plain_mail_keeps_french_punctuation_with_its_word():
    long = "x" * (plain.WIDTH - 4)
    sections = [Section("a", [Line("b", "c")])]
    letter = Letter(subject="", heading="", paragraphs=[f"{long} oui\xa0?"], sections=sections)
    with translation.override("fr"):
        assert f"{long}\noui\xa0?\n\na\xa0:\n* b\xa0: c" in plain.render(letter, "", [])


class _Figures(HTMLParser):
    """The attributes that hold numbers for the browser."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found += [
            each for each in attrs if re.fullmatch(r"[-\d\s.,%MLHVZ]*\d[.,]\d[-\d\s.,%MLHVZ]*", each[1] or "")
        ]


def test_no_decimal_comma_gets_into_a_drawing_or_a_field(worker, pages, puzzles, ada, ben, cleo):
    assert _Figures('<rect x="1.5">').found != _Figures('<rect x="1,5">').found
    game = Match(ada, ben, cleo, rated=True)
    game.play("a1", "e3", "i9")
    for client in (ben, cleo):
        client.post(f"{game.url}/resign")
    ada.send("POST", f"/puzzles/{puzzles[0].pk}/solution")
    paths = [game.url, "/players/ada", "/games/new", "/editor", "/learn/4", reverse("puzzle-dashboard")]
    browser, found = pages(ada), []
    for language in ("en", "de"):
        ada.patch("/me", {"language": language})
        found.append([_Figures(browser.get(path).text).found for path in paths])
    assert found[0] == found[1]
