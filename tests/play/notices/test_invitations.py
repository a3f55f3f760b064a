"""Challenging a mail address, which must not become a way to mail strangers."""

from email.utils import parseaddr

import pytest
from django.test import Client as Browser

from games.play.lobby import by_address
from games.play.models import Invitation
from games.players.accounts import create_guest
from games.players.models import Player
from tests.support.clients import Client
from tests.support.games import APART
from tests.support.mail_programs import reply, send
from tests.support.mail_reading import link_in, text_of
from tests.support.site import PASSWORD

ZOE = "zoe@example.net"


def invite(sender, address=ZOE, *, third="bot:1", expect=201, **options):
    return sender.post("/games", {"seats": [address, "me", third], **options}, expect=expect)


def to_zoe(post):
    return [mail for mail in post.take() if parseaddr(mail["To"])[1] == ZOE]


def test_somebody_with_no_account_accepts_and_plays_from_their_mail(post, ada, ben):
    game = invite(ada, " zoe@Example.NET ", third="ben", private=True, position=APART)
    assert "zoe" not in str(game)
    (invitation,) = to_zoe(post)
    assert "ada invites you to a game of Triapon." in text_of(invitation)
    assert invitation["Reply-To"]
    ben.post(f"/games/{game['id']}/join")
    assert (
        "The game has begun."
        in Browser().post(link_in(invitation, "Accept or decline"), {"answer": "accept"}).text
    )

    post.wait(minutes=1)
    (turn,) = to_zoe(post)
    assert "Open the game" not in text_of(turn)
    Browser().post(link_in(turn, "Make your move"), {"move": "a1-b1"})
    assert ada.get(f"/games/{game['id']}")["moves"] == ["a1-b1"]


def test_they_can_do_it_all_by_reply(post, ada):
    game = f"/games/{invite(ada, private=True, position=APART)['id']}"
    (invitation,) = to_zoe(post)
    send(reply(invitation, "Sure, I would love to some day!", From=ZOE))
    (answer,) = to_zoe(post)
    assert ada.get(game)["status"] == "waiting"
    send(reply(answer, "accept", From=ZOE))
    post.wait(minutes=1)
    (turn,) = (mail for mail in to_zoe(post) if mail["Subject"].startswith("[Your turn]"))
    send(reply(turn, "a1-b1", From=ZOE))
    assert ada.get(game)["moves"] == ["a1-b1"]
    send(reply(turn, "resign", From=ZOE))
    (question,) = to_zoe(post)
    send(reply(question, "yes", From=ZOE))
    assert ada.get(game)["status"] == "aborted"


def test_an_address_that_does_not_answer_hears_no_more(post, ada, ben):
    game = invite(ada)
    assert len(to_zoe(post)) == 1
    name = game["seats"][0]["player"]
    ada.send("POST", f"/games/{game['id']}/chat", {"text": "Hello?"})
    ada.post("/games", {"seats": ["me", name, "bot:1"]}, expect=201)
    ada.post(f"/games/{game['id']}/decline")
    ada.post(f"/games/{game['id']}/rematch", expect=201)
    for sender, address in ((ada, ZOE), (ada, "Z.oe+1@example.net"), (ben, ZOE)):
        assert "an invitation already" in invite(sender, address, expect=403)["detail"]
    for _ in range(2):
        post.wait(days=4)
    assert to_zoe(post) == []
    invite(ada, expect=403)
    invite(ben)


def test_a_sender_has_a_daily_limit_and_a_verified_address(post, ada, monkeypatch):
    monkeypatch.setattr(by_address, "MOST_A_DAY", 2)
    players = Player.objects.count()
    for address in ("zoe@", "ada@example.org"):
        invite(ada, address, expect=400)
    assert "cannot be rated" in invite(ada, third="open", rated=True, expect=400)["detail"]
    invite(ada, third="nobody", expect=400)
    invite(ada, third=ZOE, expect=403)
    assert Player.objects.count() == players

    invite(ada, "a@example.net", third="b@example.net")
    assert invite(ada, expect=429)["code"] == "rate_limited"
    for sender in (Client.for_new_player("eve", email_verified=False), Client(create_guest())):
        assert "verified address" in invite(sender, expect=403)["detail"]
    assert sorted(mail["To"] for mail in post.take()) == ["a@example.net", "b@example.net"]
    post.wait(days=1)
    invite(ada)


def test_a_refusal_is_for_good(post, ada, ben):
    game = invite(ada)
    (invitation,) = to_zoe(post)
    path, browser = link_in(invitation, "Never invite me again"), Browser(enforce_csrf_checks=True)
    assert invitation["List-Unsubscribe"] == f"<http://testserver{path}>"
    assert "Refuse all invitations?" in browser.get(path).text
    assert browser.post(path[:-1]).status_code == 404
    assert ada.get(f"/games/{game['id']}")["status"] == "waiting"
    for _ in range(2):
        assert "No more invitations" in browser.post(path, {"List-Unsubscribe": "One-Click"}).text
    assert ada.get(f"/games/{game['id']}")["status"] == "aborted"
    assert not Player.objects.filter(email=ZOE).exists()
    post.wait(days=400)
    invite(ben, "ZOE+games@example.net", expect=403)
    assert to_zoe(post) == []


def test_an_invitation_is_in_its_senders_export_and_outlives_their_account_without_them(post, ada, ben):
    invite(ada)
    export = ada.get("/me/export")
    assert [list(each) for each in export["invitations_sent"]] == [["at"]]
    assert "zoe" not in str(export)
    ada.delete("/me", {"password": PASSWORD}, expect=204)
    assert Invitation.objects.get().sender is None
    invite(ben, expect=403)


def test_a_members_address_gives_their_name_away_only_by_accepting(post, ada, ben, cleo, dan):
    game = invite(ada, "Ben@example.org")
    assert game["seats"][0]["player"].startswith("guest-")
    (invitation,) = post.take()
    Browser().post(link_in(invitation, "Accept or decline"), {"answer": "accept"})
    seat = ada.get(f"/games/{game['id']}")["seats"][0]
    assert (seat["player"], seat["status"]) == ("ben", "playing")
    invite(ada, "ben@example.org")

    cleo.post("/players/ada/block", expect=204)
    dan.patch("/me/notifications", {"mail": False})
    for unwilling in (cleo, dan):
        invite(ada, unwilling.player.email, expect=403)


@pytest.mark.parametrize(("address", "status"), [(ZOE, 302), ("zoe@", 400), ("", 400)])
def test_the_new_game_page_invites(post, ada, address, status):
    browser = Browser()
    browser.force_login(ada.player)
    form = {"kind_1": "mail", "address_1": address, "kind_2": "bot:1", "colour": "r"}
    assert browser.post("/games/new", form).status_code == status
    assert len(to_zoe(post)) == (status == 302)
