"""The daily digest and the calendar."""

from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client as Browser
from icalendar import Calendar

from games.notifications import digest
from games.notifications.content import Line, Section
from games.play.notices import calendar, digest_sections
from games.players.models import Player
from tests.puzzles import examples
from tests.support.mail_reading import START, link_in, text_of


@pytest.fixture
def reader(post, ada, monkeypatch):
    """Has the digest at seven in Zurich, and the list of games stands in it with one more section."""

    def day(player, today):
        return Section("Day", [Line(str(today))])

    monkeypatch.setattr(
        digest,
        "_sources",
        [digest_sections.your_turn, digest_sections.challenges, digest_sections.their_turn, day],
    )
    ada.patch("/me", {"time_zone": "Europe/Zurich"})
    ada.patch("/me/notifications", {"digest_hour": 7, "quiet_from": "22:00", "quiet_until": "09:00"})
    return ada


def digests(post):
    return [mail for mail in post.take() if "digest" in mail["Subject"]]


def test_the_digest_lists_games_by_time_left(reader, begin, play, post, ben):
    slow, quick, theirs = (begin(clock={"kind": "per_move", "seconds": days * 86400}) for days in (9, 2, 5))
    play(theirs, "e3")
    offered = ben.post("/games", {"seats": ["ben", "ada", "open"]}, expect=201)["id"]
    post.until(datetime(2027, 1, 5, 5, 59, tzinfo=UTC))
    assert digests(post) == []
    post.wait(minutes=1)
    (mail,) = digests(post)
    text = text_of(mail)
    order = ["Your turn:", quick, slow, "Challenges:", offered, "Waiting for others:", theirs, "* 2027-01-05"]
    assert sorted(order, key=text.index) == order
    assert "1 day 3 hours left, until Wednesday 6 January, 10:30 (Europe/Zurich)" in text


def test_missed_days_are_caught_up_once_and_the_hour_follows_summer_time(reader, post):
    post.until(datetime(2027, 3, 27, 12, 0, tzinfo=UTC))
    assert len(digests(post)) == 1
    post.until(datetime(2027, 3, 28, 4, 59, tzinfo=UTC))
    assert digests(post) == []
    post.wait(minutes=1)
    assert len(digests(post)) == 1


def test_unsubscribing_from_the_digest_leaves_other_mail(reader, post):
    post.wait(days=1)
    assert Browser().post(link_in(*digests(post), "Unsubscribe")).status_code == 200
    post.wait(days=1)
    assert digests(post) == []
    assert reader.get("/me/notifications")["mail"] is True


def test_the_digest_has_the_day_s_puzzle(post, ada):
    examples.add(examples.CAPTURE)
    ada.patch("/me/notifications", {"digest_hour": 7})
    post.wait(days=1)
    assert "http://testserver/puzzles/" in text_of(*digests(post))


def test_there_is_no_digest_unless_asked_for(begin, post):
    begin()
    post.wait(days=1)
    assert digests(post) == []


def events(url):
    response = Browser().get(url)
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(response.content).walk("VEVENT")


def test_the_calendar_holds_the_player_s_own_deadlines(begin, play, post, ada, ben):
    game, url = begin(private=True), ada.get("/me/calendar")["url"]
    (first,) = events(url)
    assert (first.decoded("dtstart"), first["url"]) == (START + timedelta(days=3), f"http://testserver{game}")
    assert events(ben.get("/me/calendar")["url"]) == []
    post.wait(hours=1)
    play(game, "e3")
    assert events(url) == []
    play(game, "a1", "i9")
    Player.objects.filter(username="ben").update(username="b;e,n\nEND:VEVENT")
    (second,) = events(url)
    assert (second["uid"], second.decoded("dtstart")) == (first["uid"], START + timedelta(days=3, hours=1))
    assert second["sequence"] > first["sequence"]
    assert "b;e,n\nEND:VEVENT and cleo" in second["summary"]


def test_a_renewed_or_altered_calendar_address_shows_nothing(ada, ben):
    old = ada.get("/me/calendar")["url"]
    new = ada.post("/me/calendar")["url"]
    others = old.replace(f"/{ada.player.pk}-", f"/{ben.player.pk}-")
    assert [Browser().get(url).status_code for url in (old, others, new)] == [404, 404, 200]


def test_an_empty_calendar_has_a_component_but_no_event(ada):
    feed = Calendar.from_ical(Browser().get(ada.get("/me/calendar")["url"]).content)
    assert [each.name for each in feed.subcomponents] == ["VTIMEZONE"]


def test_a_long_calendar_is_streamed_whole(ada, monkeypatch, django_assert_max_num_queries):
    monkeypatch.setattr(calendar, "SHORT", 2)
    monkeypatch.setattr(calendar, "BATCH", 2)
    ids = [ada.post("/games", {"seats": ["ada", "bot:1", "bot:1"]}, expect=201)["id"] for _ in range(5)]
    url = ada.get("/me/calendar")["url"]
    with django_assert_max_num_queries(3):
        response = Browser().get(url)
    found = Calendar.from_ical(b"".join(response.streaming_content)).walk("VEVENT")
    assert sorted(each["url"].rpartition("/")[2] for each in found) == sorted(ids)
