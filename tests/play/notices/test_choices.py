"""Settings, muting and unsubscribing, as they bear on the mail of a real game."""

import re

from django.db import connection
from django.test import Client as Browser
from django.test.utils import CaptureQueriesContext

from games.notifications.models import Delivery, Notice
from tests.support.clients import PASSWORD
from tests.support.mail_reading import link_in, text_of
from triapon_site.accounts import user_data


def inbox(client, query=""):
    return [each["kind"] for each in client.every(f"/me/inbox{query}")]


def test_each_kind_and_channel_has_its_switch(begin, post, ada):
    ada.patch("/me/notifications", {"kinds": {"turn": {"mail": False}, "reminder": {"inbox": False}}})
    begin()
    post.wait(minutes=5)
    assert (post.tags(ada), inbox(ada)) == ([], ["turn", "started"])
    post.wait(days=2)
    assert (post.tags(ada), inbox(ada)) == (["Time is running out"], ["turn", "started"])


def test_muting_silences_one_game_even_if_its_mail_is_on_its_way(begin, post, ada, dan):
    muted, other = begin(), begin()
    assert ada.post(f"{muted}/mute") == ada.get(f"{muted}/mute") == {"muted": True}
    dan.post(f"{muted}/mute", expect=403)
    post.wait(minutes=5)
    assert link_in(post.one(ada), "Open the game") == other
    assert ada.delete(f"{muted}/mute") == {"muted": False}
    post.wait(days=2)
    assert len(post.take(ada)) == 2


def test_no_link_in_a_mail_changes_anything_on_a_get(begin, post, ada):
    begin()
    post.wait(minutes=1)
    mail = post.one(ada)
    links = set(re.findall(r'href="http://testserver([^"]+)"', mail.get_body("html").get_content()))
    assert links == set(re.findall(r"http://testserver(\S+)", text_of(mail)))
    assert len(links) == 5
    with CaptureQueriesContext(connection) as queries:
        pages = {link: Browser().get(link) for link in links}
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert b"Stop all mail?" in pages[link_in(mail, "Unsubscribe")].content


def test_one_click_stops_all_mail(begin, post, ada):
    begin()
    post.wait(minutes=1)
    mail, provider = post.one(ada), Browser(enforce_csrf_checks=True)
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    url = re.fullmatch(r"<(\S+)>", dict(mail.raw_items())["List-Unsubscribe"])[1]
    assert (
        provider.post(url.replace("-all.", "-digest."), {"List-Unsubscribe": "One-Click"}).status_code == 404
    )
    for _ in range(2):
        assert provider.post(url, {"List-Unsubscribe": "One-Click"}).status_code == 200
    post.wait(days=2)
    assert post.take(ada) == []
    assert ada.get("/me/notifications")["mail"] is False


def test_the_mute_link_mutes_that_game(begin, post, ada):
    game = begin()
    post.wait(minutes=1)
    assert Browser().post(link_in(post.one(ada), "Mute this game")).status_code == 200
    assert ada.get(f"{game}/mute") == {"muted": True}
    assert ada.get("/me/notifications")["mail"] is True


def test_the_inbox_shows_a_turn_only_while_it_lasts(begin, play, post, ada):
    game = begin()
    assert ada.every("/me/inbox")[0] | {"id": 0} == {
        "id": 0,
        "kind": "turn",
        "title": "Your turn: game with ben and cleo",
        "text": "You have the first move. Move by Thursday 7 January, 09:30 (UTC): 3 days left.",
        "url": f"http://testserver{game}",
        "at": "2027-01-04T09:30:00Z",
        "read": False,
    }
    play(game, "e3", "a1", "i9")
    assert inbox(ada) == ["started"]
    post.wait(seconds=1)
    assert inbox(ada, "?limit=1") == ["turn", "started"]


def test_marking_as_read(begin, post, ada, ben):
    begin()
    turn, started = (each["id"] for each in ada.every("/me/inbox"))
    ben.post("/me/inbox/read", {"ids": [turn]}, expect=204)
    ada.post("/me/inbox/read", {"up_to": started}, expect=204)
    assert inbox(ada, "?unread=true") == ["turn"]
    ada.post("/me/inbox/read", expect=204)
    assert inbox(ada, "?unread=true") == []
    assert inbox(ben, "?unread=true") == ["started"]


def test_a_player_s_data_is_exported_and_erased(begin, post, ada, ben):
    game = begin()
    ada.post(f"{game}/mute")
    exported = user_data.export_all(ada.player)
    assert (exported["muted"], len(exported["inbox"])) == ([game[-8:]], 2)
    ada.post(f"{game}/chat", {"text": "goodbye"}, expect=201)
    post.wait(seconds=1)
    assert "chat" in inbox(ben)
    user_data.delete_account(player=ada.player, password=PASSWORD)
    post.wait(minutes=5)
    assert not Notice.objects.filter(player=ada.player).exists()
    assert not Delivery.objects.filter(notice__player=ada.player).exists()
    assert post.tags() == ["Game aborted"] * 2
    assert "chat" not in inbox(ben)
