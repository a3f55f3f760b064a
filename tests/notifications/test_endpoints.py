"""Webhooks and Web Push, against a server that checks them as a receiver would."""

import json
from datetime import timedelta

import http_ece
import pytest
import time_machine
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from py_vapid import Vapid
from standardwebhooks import Webhook

from games.notifications.api.serializers import WebhookEventSerializer
from games.notifications.channels import push, safe_http
from games.notifications.delivery import upkeep
from games.notifications.models import Delivery

AUTH = b"sixteen bytes ok"


@pytest.fixture
def ping(ada, worker):
    def send():
        ada.post("/me/notifications/test", expect=202)
        worker.run()

    return send


@pytest.fixture
def later(worker):
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield lambda **length: (traveller.shift(timedelta(**length)), worker.sweep("default"))


@pytest.fixture
def browser_key():
    return ec.generate_private_key(ec.SECP256R1())


def subscription(url, key):
    point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    keys = {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(AUTH)}
    return {"endpoint": url, "expirationTime": None, "keys": keys}


def test_a_webhook_hears_of_a_turn_without_the_wait(ada, receiver, later):
    secret = ada.post("/me/webhooks", {"url": receiver.url}, expect=201)["secret"]
    game = ada.post("/games", {"seats": ["ada", "bot:1", "bot:1"]}, expect=201)
    ada.post(f"/games/{game['id']}/mute")
    later(seconds=0)
    (request,) = receiver.requests
    event = Webhook(secret).verify(request.body, dict(request.headers))
    assert (event["type"], event["data"]["game"]) == ("turn", game["id"])
    assert all(event["data"][name] == game[name] for name in ("ply", "position", "deadline"))
    described = WebhookEventSerializer(data=event)
    assert described.is_valid(), described.errors
    assert described.validated_data["data"].keys() == event["data"].keys()
    assert "secret" not in ada.every("/me/webhooks")[0]


def test_a_retry_has_the_same_id_and_a_fresh_signature(ada, receiver, later, ping):
    secret = ada.post("/me/webhooks", {"url": receiver.url}, expect=201)["secret"]
    receiver.status = 302
    ping()
    later(seconds=29)
    assert ada.every("/me/webhooks")[0]["last_error"] == "the answer was 302"
    assert upkeep.oldest_unsent_age() == timedelta(0)
    receiver.status = 200
    later(hours=1)
    later(hours=1)
    first, second = receiver.requests
    assert first.headers["webhook-id"] == second.headers["webhook-id"]
    with time_machine.travel(timezone.now() - timedelta(hours=1)):
        assert Webhook(secret).verify(second.body, dict(second.headers))["type"] == "test"
    assert ada.every("/me/webhooks")[0]["last_error"] == ""


def test_a_webhook_is_given_up_in_the_end_and_switched_off_by_a_410(ada, receiver, later, ping):
    ada.post("/me/webhooks", {"url": receiver.url}, expect=201)
    receiver.status = 500
    ping()
    later(days=4)
    assert Delivery.objects.get().state == "failed"
    receiver.status = 410
    ping()
    ping()
    assert len(receiver.requests) == 3
    assert ada.every("/me/webhooks")[0]["active"] is False


def test_both_channels_are_under_the_guard(ada, receiver, ping, settings, browser_key):
    settings.ALLOW_PRIVATE_WEBHOOKS = False
    literal = receiver.url.replace("hooks.test", "127.0.0.1")
    assert "private" in ada.post("/me/webhooks", {"url": literal}, expect=400)["detail"]
    assert "private" in ada.post("/me/push", subscription(literal, browser_key), expect=400)["detail"]
    ada.post("/me/webhooks", {"url": receiver.url}, expect=201)
    ada.post("/me/push", subscription(receiver.url, browser_key), expect=201)
    ping()
    assert receiver.requests == []
    errors = [each["last_error"] for each in ada.every("/me/webhooks") + ada.every("/me/push")]
    assert errors == ["hooks.test leads to a private address"] * 2


def test_webhooks_are_few_and_their_owner_s(ada, ben):
    made = [ada.post("/me/webhooks", {"url": f"https://hooks.test/{n}"}, expect=201)["id"] for n in range(5)]
    assert "at most 5" in ada.post("/me/webhooks", {"url": "https://hooks.test/"}, expect=400)["detail"]
    ben.delete(f"/me/webhooks/{made[0]}", expect=404)
    ada.delete(f"/me/push/{made[0]}", expect=404)
    ada.delete(f"/me/webhooks/{10**30}", expect=404)
    ada.delete(f"/me/webhooks/{made[0]}", expect=204)
    assert [each["id"] for each in ada.every("/me/webhooks")] == made[1:]


def test_a_push_is_signed_by_the_site_and_readable_by_the_browser(ada, anyone, receiver, later, browser_key):
    for _ in range(2):
        ada.post("/me/push", subscription(receiver.url, browser_key), expect=201)
    game = ada.post("/games", {"seats": ["ada", "bot:1", "bot:1"]}, expect=201)["id"]
    later(seconds=59)
    assert receiver.requests == []
    later(seconds=1)
    (request,) = receiver.requests
    shown = json.loads(http_ece.decrypt(request.body, private_key=browser_key, auth_secret=AUTH))
    assert shown["title"] == "Your turn: game with Bot 1 (Yellow) and Bot 1 (Blue)"
    assert shown["url"] == f"http://testserver/games/{game}"
    assert (request.headers["Content-Encoding"], request.headers["TTL"]) == ("aes128gcm", str(3 * 86400 - 60))
    authorization = request.headers["Authorization"]
    assert Vapid.verify(authorization)
    assert authorization.endswith(f",k={anyone.get('/push/key')['key']}")
    claims = json.loads(urlsafe_base64_decode(authorization.split(".")[1]))
    assert claims["aud"] == receiver.url.removesuffix("/hook")


def test_a_push_is_in_its_readers_language(ada, ben, receiver, later, browser_key):
    ben.patch("/me", {"language": "de"})
    ben.post("/me/push", subscription(receiver.url, browser_key), expect=201)
    ada.post("/games", {"seats": ["ada", "ben", "bot:1"]}, expect=201)
    later(seconds=60)
    (request,) = receiver.requests
    shown = json.loads(http_ece.decrypt(request.body, private_key=browser_key, auth_secret=AUTH))
    assert shown["title"] == "Herausforderung: Partie mit ada und Bot 1"


def test_a_subscription_that_is_gone_is_removed(ada, receiver, ping, browser_key):
    ada.post("/me/push", subscription(receiver.url, browser_key), expect=201)
    receiver.status = 404
    ping()
    assert ada.every("/me/push") == []


def test_the_oldest_subscription_makes_way(ada, browser_key):
    for number in range(11):
        ada.post("/me/push", subscription(f"https://push.test/{number}", browser_key), expect=201)
    assert [each["url"] for each in ada.every("/me/push")] == [f"https://push.test/{n}" for n in range(1, 11)]


@pytest.mark.parametrize("keys", [{"p256dh": "B" * 87}, {"p256dh": "é"}, {"auth": "short"}])
def test_keys_that_no_browser_gave_are_refused(ada, browser_key, keys):
    body = subscription("https://push.test/", browser_key)
    body["keys"] |= keys
    assert "not a push subscription's keys" in ada.post("/me/push", body, expect=400)["detail"]


def test_a_push_with_a_deadline_is_urgent_and_the_token_is_reused(ada, receiver, later, ping, browser_key):
    ada.post("/me/push", subscription(receiver.url, browser_key), expect=201)
    ada.post("/games", {"seats": ["ada", "bot:1", "bot:1"]}, expect=201)
    later(seconds=60)
    ping()
    later(hours=37)
    turn, test, reminder = (request.headers for request in receiver.requests)
    assert [each["Urgency"] for each in (turn, test, reminder)] == ["high", "normal", "high"]
    assert turn["Authorization"] == test["Authorization"] != reminder["Authorization"]
    claims = json.loads(urlsafe_base64_decode(reminder["Authorization"].split(".")[1]))
    assert 6 * 3600 <= claims["exp"] - timezone.now().timestamp() <= 12 * 3600
    assert claims["sub"] == push.contact()


@pytest.mark.parametrize(
    ("sender", "base_url", "contact"),
    [
        ("Triapon <t@straße.de>", "https://triapon.example.net", "mailto:t@xn--strae-oqa.de"),
        ("t@box.local", "https://triapon.example.net:8443", "https://triapon.example.net"),
        ("Triapon <triapon@localhost>", "http://localhost:8000", "mailto:triapon@example.org"),
        ("Triapon", "https://192.0.2.1", "mailto:triapon@example.org"),
    ],
)
def test_the_contact_for_push_services_has_a_public_name(sender, base_url, contact, settings):
    settings.DEFAULT_FROM_EMAIL, settings.BASE_URL = sender, base_url
    assert push.contact() == contact


def test_a_webhook_s_host_keeps_its_sharp_s():
    assert safe_http.read_url("https://straße.example/hook").host == "xn--strae-oqa.example"
