"""Mail through a provider's API and webhooks."""

import base64
from io import StringIO
from urllib.parse import urlencode

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from games.notifications.models import Delivery
from tests.support import mail_programs, mailgun
from tests.support.servers import free_port
from triapon_site import urls
from triapon_site.provider import config, webhooks

REPLIES, EVENTS = "/anymail/mailgun/inbound_mime/", "/anymail/mailgun/tracking/"
JSON = "application/json"


@pytest.fixture
def configure(settings, monkeypatch):
    def from_variables(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        for name, value in config.from_environment().items():
            setattr(settings, name, value)
        routes = {"urlpatterns": [*urls.urlpatterns, *webhooks.routes()]}
        settings.ROOT_URLCONF = type("Routes", (), routes)

    return from_variables


@pytest.fixture
def provider(post, configure, settings):
    settings.DEFAULT_FROM_EMAIL = "Triapon <triapon@example.org>"
    with mailgun.Mailgun() as post.smtp:
        configure(**post.smtp.env)
        yield post.smtp


@pytest.fixture
def turn(provider, post, begin, ada):
    """The game's path, and ada's turn mail."""
    path = begin()
    post.wait(minutes=2)
    return path, post.one(ada)


def turn_delivery():
    return Delivery.objects.get(notice__kind="turn", notice__player__username="ada")


def test_a_turn_mail_goes_by_the_api_and_its_reply_comes_by_webhook(turn, post, client, ada, settings):
    path, mail = turn
    (picture,) = [part for part in mail.walk() if part.get_content_type() == "image/png"]
    assert picture.get_content().startswith(b"\x89PNG")
    assert f"cid:{picture['Content-ID'].strip('<>')}" in mail.get_body("html").get_content()
    assert mail["Auto-Submitted"] == "auto-generated"
    assert mail["List-Unsubscribe"]

    reply = mail_programs.gmail("Grüezi\ne3", mail)
    reply.add_attachment(bytes(2 * settings.MAX_BODY_BYTES), "image", "jpeg", filename="photo.jpg")
    for _ in range(2):
        form = urlencode(mailgun.forwarded(reply))
        assert client.post(REPLIES, form, "application/x-www-form-urlencoded").status_code == 200
    assert ada.get(path)["moves"] == ["e3"]
    assert post.take(ada) == []


def test_webhooks_need_the_signature_and_are_refused_while_no_key_is_set(turn, client, ada, configure):
    path, mail = turn
    reply, gone = mail_programs.gmail("e3", mail), (mail, 550, "5.1.1 No such user")

    def statuses(key):
        return {
            client.post(REPLIES, mailgun.forwarded(reply, key)).status_code,
            client.post(EVENTS, mailgun.failed(*gone, key=key), JSON).status_code,
        }

    assert statuses("another key") == {401}
    for body in ("[]", "{", '{"signature": {"token": "ü", "timestamp": 1, "signature": 1}}'):
        assert client.post(EVENTS, body, JSON).status_code in (400, 401)
    assert client.post(EVENTS, {"signature": mailgun.signature()}, JSON).status_code == 400
    assert b"inbound" in client.post(REPLIES, mailgun.failed(*gone), JSON).content
    assert client.get(REPLIES).status_code == 405
    assert client.post("/anymail/postmark/inbound/", {}, JSON).status_code == 404
    configure(ANYMAIL_MAILGUN_WEBHOOK_SIGNING_KEY=" ")
    assert statuses("") | statuses(mailgun.API_KEY) == {403}
    assert (ada.get(path)["moves"], ada.get("/me/notifications")["suspended"]) == ([], None)


def test_only_a_bounce_that_says_the_address_is_gone_suspends_it(turn, post, client, ada):
    def report(event):
        assert client.post(EVENTS, event, JSON).status_code == 200
        return turn_delivery().state, turn_delivery().bounces

    _, mail = turn
    assert report(mailgun.failed(mail, 451, "4.7.1 Greylisted", severity="temporary")) == ("sent", 0)
    elsewhere = mailgun.failed(mail, 550, "No such user")
    elsewhere["event-data"]["recipient"] = "ben@example.org"
    assert report(elsewhere) == ("sent", 0)
    full = mailgun.failed(mail, 552, "5.2.2 Mailbox full")
    assert report(full) == report(full) == ("pending", 1)
    assert ada.get("/me/notifications")["suspended"] is None
    post.wait(minutes=3)
    assert post.one(ada)["Message-ID"] == mail["Message-ID"]
    assert report(mailgun.failed(mail, 550, "No such user")) == ("parked", 2)
    assert "No such user" in ada.get("/me/notifications")["suspended"]


def test_a_provider_that_does_not_sign_is_checked_by_the_secret(turn, client, ada, configure):
    path, mail = turn
    configure(TRIAPON_MAIL_PROVIDER="postmark", ANYMAIL_WEBHOOK_SECRET="user:word")
    address = str(mail["Reply-To"])
    reply = {
        "FromFull": {"Email": "ada@example.org", "Name": "Ada"},
        "ToFull": [{"Email": address, "Name": ""}],
        "OriginalRecipient": address,
        "Headers": [{"Name": "Message-ID", "Value": "<1@example.org>"}],
        "TextBody": "e3",
        "HtmlBody": "<p>e3</p>",
    }
    for login, status, moves in ((b"user:other", 401, []), *[(b"user:word", 200, ["e3"])] * 2):
        headers = {"Authorization": f"Basic {base64.b64encode(login).decode()}"}
        assert client.post("/anymail/postmark/inbound/", reply, JSON, headers=headers).status_code == status
        assert ada.get(path)["moves"] == moves
    assert not ada.player.notices.filter(kind="move_refused").exists()


def test_mail_is_held_while_the_api_refuses_it_and_suspends_nobody(provider, post, begin, ada, configure):
    begin()
    for provider.refusal in ((400, "to parameter is not a valid address"), (429, "Slow down"), (503, "Away")):
        post.wait(minutes=10)
        assert turn_delivery().held_since
        assert provider.refusal[1] in turn_delivery().error
    provider.refusal = None
    post.wait(minutes=10)
    assert len(post.take(ada)) == 1

    call_command("sendtestemail", "ada@example.org", stdout=(said := StringIO()))
    assert "the API of mailgun" in said.getvalue()
    for change, cause in (
        ({"ANYMAIL_MAILGUN_API_KEY": "old"}, "401"),
        ({"ANYMAIL_MAILGUN_API_URL": f"http://127.0.0.1:{free_port()}/v3"}, "Error posting"),
        ({"ANYMAIL_MAILGUN_API_KEY": ""}, "ANYMAIL_MAILGUN_API_KEY"),
    ):
        configure(**change)
        with pytest.raises(CommandError, match=cause):
            call_command("sendtestemail", "ada@example.org")


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("TRIAPON_MAIL_PROVIDER", "mailgum", "mailgun or"),
        ("EMAIL_URL", "smtp://localhost", "not both"),
        ("ANYMAIL_WEBHOOK_SECRET", "word", "colon"),
    ],
)
def test_a_wrong_setting_is_named(name, value, cause, monkeypatch):
    monkeypatch.setenv("TRIAPON_MAIL_PROVIDER", "Mailgun")
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=cause):
        config.from_environment()
