import pytest

from games.clubs.invitations import sending
from games.clubs.models import Invitation
from games.notifications.models import Delivery
from games.play.mail_commands.replies import Outcome
from games.players.models import Player
from tests.support.clients import PASSWORD, Client
from tests.support.clubs import answer, found, invitation_in, usernames
from tests.support.mail_reading import link_in, text_of
from triapon_site.operations.logs import hide_secrets

ZOE = "name,email,language,time zone\nZoë Müller,zoe@example.net,en,Europe/Zurich\n"


def verdicts(client, path, text):
    return [row["verdict"] for row in client.post(path, {"csv": text})["results"]]


def is_forgotten():
    traces = (Player.objects.filter(email__startswith="zoe"), Player.objects.exclude(display_name=""))
    return not any(each.exists() for each in (*traces, Delivery.objects.filter(address__startswith="zoe")))


@pytest.fixture
def mail(club, post, ada):
    ada.post(f"{club}/invitations", {"csv": ZOE})
    (sent,) = post.take()
    return sent


def test_a_preview_sends_nothing_and_a_list_mails_each_address_once(club, post, ada, dan):
    text = ZOE + "Ben,BEN@example.org\nAgain,z.oe+2@example.net\nNobody,\nDan,dan@example.org\n"
    expected, players = ["invite", "member", "repeat", "fault", "invite"], Player.objects.count()
    assert verdicts(ada, f"{club}/invitations/preview", text) == expected
    assert (post.take(), Player.objects.count()) == ([], players)
    sent = ada.http.post(
        f"/api/v1{club}/invitations", f"{text}\0\x1a".encode("utf-16"), content_type="text/csv"
    )
    assert [row["verdict"] for row in sent.json()["results"]] == expected
    assert sorted(mail["To"] for mail in post.take()) == ["dan@example.org", "zoe@example.net"]
    assert [each["name"] for each in ada.every(f"{club}/invitations")] == ["Zoë Müller", "Dan"]

    assert "invite" not in verdicts(ada, f"{club}/invitations", text)
    assert verdicts(dan, f"{found(dan, slug='other')}/invitations", ZOE) == ["not_again"]
    ada.post(f"{club}/announcements", {"text": "Friday"}, expect=201)
    post.wait(days=8)
    assert {mail["To"] for mail in post.take()} == {"ben@example.org", "cleo@example.org"}
    assert usernames(ada, club) == ["ada", "ben", "cleo"]
    assert verdicts(dan, "/clubs/other/invitations/preview", ZOE) == ["invite"]


def test_only_so_many_are_invited_a_day_and_only_with_a_verified_address(club, post, ada, monkeypatch):
    monkeypatch.setattr(sending, "MOST_A_DAY", 2)
    text = "\n".join(f"{name}@example.net" for name in "abc")
    assert verdicts(ada, f"{club}/invitations", text) == ["invite", "invite", "later"]
    post.wait(days=1, seconds=1)
    assert verdicts(ada, f"{club}/invitations", text) == ["not_again", "not_again", "invite"]
    eve = Client.for_new_player("eve", email_verified=False)
    eve.post(f"{found(eve, slug='eves')}/invitations", {"csv": ZOE}, expect=403)


def test_who_blocks_the_sender_or_wants_no_mail_gets_none(club, ada, dan):
    dan.post("/players/ada/block", expect=204)
    assert verdicts(ada, f"{club}/invitations", "dan@example.org") == ["not_again"]


def test_the_link_makes_an_account_from_the_list_once_even_on_a_closed_site(mail, club, pages, ada, settings):
    settings.SIGN_UP_IS_OPEN = False
    path, browser = invitation_in(mail), pages()
    assert 'value="zoe"' in browser.get(path).text
    assert hide_secrets(path) == "/join/[hidden]"
    assert "zoe" not in usernames(ada, club)
    for wrong in ({"username": "BEN"}, {"password": "short"}):
        data = {"form": "sign-up", "username": "zoe", "password": PASSWORD}
        assert browser.post(path, data | wrong).status_code == 400
    assert "now a member" in browser.post(path, data, follow=True).text
    zoe = Player.objects.get(username="zoe")
    assert (zoe.display_name, zoe.language, zoe.time_zone) == ("Zoë Müller", "en", "Europe/Zurich")
    assert (zoe.email, zoe.email_verified, zoe.is_guest) == ("zoe@example.net", True, False)
    assert pages().post(path, data | {"username": "second"}).status_code == 404


def test_an_account_that_accepts_keeps_its_settings(mail, club, pages, ada, dan):
    pages(dan).post(invitation_in(mail), {"form": "accept"})
    assert "dan" in usernames(ada, club)
    assert (dan.get("/me")["time_zone"], is_forgotten()) == ("UTC", True)


def test_a_reply_makes_an_account_that_can_choose_a_password(mail, club, post, pages, ada):
    Client.for_new_player("Zoe")
    assert answer(mail, "accept", From="eve@example.net") is Outcome.WRONG_SENDER
    answer(mail, "Who are you?")
    (question,) = post.take()
    assert "Nothing was done" in text_of(question)
    assert "zoe2" not in usernames(ada, club)
    answer(question, "Accept")
    (welcome,) = post.take()
    assert "with the username zoe2" in text_of(welcome)
    assert "zoe2" in usernames(ada, club)
    browser = pages()
    browser.post(link_in(welcome, "Choose a password"), {"email": "zoe@example.net"})
    browser.post(link_in(post.take()[0], "Choose a new password"), {"password": PASSWORD})
    assert browser.get(f"{club}/members").status_code == 200


def test_a_reply_enrols_the_account_that_has_the_address(mail, club, post, ada):
    owners = [Client.for_new_player(name, email="zoe@example.net") for name in ("one", "two")]
    answer(mail, "accept")
    assert "Several accounts" in text_of(post.take()[0])
    owners[1].patch("/me", {"email": ""})
    answer(mail, "accept")
    assert usernames(ada, club) == ["ada", "ben", "cleo", "one"]
    assert Player.objects.filter(email="zoe@example.net").count() == 1


@pytest.mark.parametrize("end", ["reply", "page", "never", "withdrawn", "time", "sender"])
def test_an_invitation_that_ends_leaves_no_name_or_address(mail, club, post, pages, ada, ben, end):
    path = invitation_in(mail)
    assert not is_forgotten()
    {
        "reply": lambda: answer(mail, "decline"),
        "page": lambda: pages().post(path, {"form": "decline"}),
        "never": lambda: pages().post(link_in(mail, "Never invite me again")),
        "withdrawn": lambda: ada.delete(f"{club}/invitations/{Invitation.objects.get().pk}", expect=204),
        "time": lambda: post.wait(days=28),
        "sender": lambda: ada.delete("/me", {"password": PASSWORD}, expect=204),
    }[end]()
    assert pages().get(path).status_code == 404
    post.wait(days=8)
    assert is_forgotten()
    assert "zoe@example.net" not in [each["To"] for each in post.take()]
    other = verdicts(ben, f"{found(ben, slug='other')}/invitations/preview", ZOE)
    assert other == ["not_again" if end == "never" else "invite"]


def test_the_clubs_link_admits_to_a_closed_site_and_a_private_club_until_it_ends(
    pages, anyone, ada, settings
):
    settings.SIGN_UP_IS_OPEN = False
    club, browser = found(ada, private=True), pages()
    secret = ada.get(club)["invitation_url"].rpartition("/")[2]
    assert browser.get("/sign-up").status_code == 403
    assert "Join Attic?" in browser.get(f"/join/{secret}").text
    data = {"username": "zoe", "password": PASSWORD, "next": f"/join/{secret}"}
    assert "Join as zoe" in browser.post("/sign-up", data, follow=True).text
    browser.post(f"/join/{secret}", {"form": "accept"})
    assert usernames(ada, club) == ["ada", "zoe"]
    body = {"username": "ugo", "password": PASSWORD, "invitation": secret}
    anyone.post("/players", body, expect=201)
    ada.post(f"{found(ada, slug='other')}/join", {"invitation": secret}, expect=404)
    for change in (ada.post, ada.delete):
        change(f"{club}/link")
        anyone.post("/players", body | {"username": "eve"}, expect=403)
        assert pages().get(f"/join/{secret}").status_code == 404
