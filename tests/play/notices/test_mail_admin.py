"""The admin's answer to "why did I get no mail?", and resuming in bulk."""

import re

import pytest
from django.test import Client as Browser

from games.notifications import outbox
from games.notifications.mail import addresses
from games.notifications.models import Delivery, Notice
from games.players.models import Player

HISTORIES, SUSPENSIONS = "/admin/notifications/mailhistory/", "/admin/notifications/suspension/"


@pytest.fixture
def admin(post):
    browser = Browser()
    browser.force_login(Player.objects.create(username="root", is_staff=True, is_superuser=True))
    return browser


def page_of(admin, query):
    (path,) = re.findall(rf"{HISTORIES}\d+/change/", admin.get(HISTORIES, {"q": query}).text)
    return admin.get(path)


def fates(admin, query):
    rows = page_of(admin, query).context["rows"]
    return [(row["notice"].kind, row["mail"].verdict, row["mail"].detail) for row in rows]


def test_each_notice_says_when_it_was_sent_or_why_not(begin, play, post, smtp, admin, ada, ben):
    game = begin()

    def next_turn():
        play(game, *(next(holes) for _ in range(3)))
        post.wait(seconds=60)
        return fates(admin, "ada")[0][1:]

    holes = iter(["a1", "b1", "b2", "c1", "c2", "c3", "d1", "d2", "d3", "d4", "e1", "e2", "e4", "e5", "f1"])
    assert fates(admin, "ADA@example.org")[0][1] == "Waiting"
    post.wait(seconds=60)
    sent_at = Delivery.objects.get(state="sent").sent_at
    assert fates(admin, "ada")[0] == ("turn", "Sent", f"{sent_at:%Y-%m-%d %H:%M:%S} to ada@example.org")
    ada.post(f"{game}/mute")
    assert next_turn() == ("Not sent", "The game was muted")
    assert game.rpartition("/")[2] in page_of(admin, "ada").text.partition("Muted games")[2][:40]
    assert fates(admin, "ben")[0][2] == "It was no longer true when its time came"
    ada.delete(f"{game}/mute")
    ada.patch("/me/notifications", {"mail": False})
    assert next_turn() == ("Not sent", "All mail was switched off")
    ada.patch("/me/notifications", {"mail": True})
    smtp.refuse = lambda address: "554 <b>sender</b> not verified"
    assert next_turn()[0] == "Retrying"
    assert "554 &lt;b&gt;sender" in page_of(admin, "ada").text
    smtp.refuse = lambda address: "550 5.1.1 No such user"
    post.wait(hours=37)
    post.wait(seconds=1)
    assert [fate[1:] for fate in fates(admin, "ada") if fate[0] != "mail_suspended"][:2] == [
        ("Parked", "The address was refused for good. It goes once the address works, if it is still true"),
        ("Not sent", "A later notice took its place"),
    ]
    assert "Suspended: 550 5.1.1 No such user" in page_of(admin, "ada").text


def test_mail_past_its_daily_allowance_leaves_one_trace(admin, post, ada):
    for _ in range(3):
        outbox.note_over_quota(ada.player, "reset_password")
    assert fates(admin, "ada") == [
        ("reset_password", "Not sent", "The day's limit for such mail was reached")
    ]
    assert post.take() == []


def test_rows_of_the_first_release_and_odd_requests_open(begin, post, admin, ada):
    begin()
    post.wait(seconds=60)
    Delivery.objects.update(sent_at=None, address="")
    Notice.objects.create(player=ada.player, kind="unheard_of", is_new=False)
    assert all("not recorded" in detail for _, _, detail in fates(admin, "ada"))
    path = f"{HISTORIES}{ada.player.pk}/change/"
    assert [admin.get(each).status_code for each in (f"{path}?p=x", f"{HISTORIES}x/change/")] == [200, 404]
    assert "ada" in admin.get("/admin/notifications/delivery/?q=ada@example.org").text
    Player.objects.filter(username="root").update(is_superuser=False)
    assert [admin.get(each).status_code for each in (path, SUSPENSIONS)] == [403, 403]


def test_an_admin_resumes_all_who_were_suspended_without_evidence(post, admin, ada, ben, cleo, dan):
    for client, words in ((ben, "550 5.4.5 Daily limit"), (cleo, "5.0.0"), (dan, "550 5.1.1 No such user")):
        addresses.suspend(player=client.player, address=client.player.email, reason=words)
    for seats in (["ada", "ben", "cleo"], ["ada", "dan", "bot:1"]):
        ada.post("/games", {"seats": seats}, expect=201)
    assert post.take() == []
    everyone = {"action": "resume", "select_across": "1", "index": "0", "_selected_action": [ben.player.pk]}
    assert "resumed: 2" in admin.post(f"{SUSPENSIONS}?evidence=no", everyone, follow=True).text
    assert sorted(each["To"] for each in post.take()) == ["ben@example.org", "cleo@example.org"]
    assert [each.player for each in admin.get(SUSPENSIONS).context["cl"].result_list] == [dan.player]
