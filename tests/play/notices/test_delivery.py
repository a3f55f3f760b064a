"""Through a real SMTP server."""

import asyncio
import threading
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.notifications.channels import mail
from games.notifications.delivery import outcomes, sending, upkeep
from games.notifications.models import Delivery, Notice
from games.play.notices import letters
from tests.support.mail_reading import text_of


def refusing(address, reply):
    return lambda given: reply if given == address else None


def test_an_hour_without_the_server_loses_nothing_and_floods_nobody(begin, play, post, smtp, ada, ben, cleo):
    game = begin(clock={"kind": "per_move", "seconds": 3600})
    smtp.stop()
    for move in ("a1", "b1", "b2", "c1"):
        ada.post(f"{game}/chat", {"text": f"now {move}"}, expect=201)
        play(game, move)
        post.wait(minutes=6)
    for _ in range(6):
        post.wait(minutes=6)
    assert upkeep.oldest_unsent_age() == timedelta(minutes=55)
    smtp.start()
    post.wait(minutes=2)
    mails = sorted(post.take(), key=lambda each: (each["To"], each["Subject"]))
    assert [(each["To"], each["Subject"].partition("]")[0]) for each in mails] == [
        ("ben@example.org", "[Chat"),
        ("ben@example.org", "[Time is running out"),
        ("cleo@example.org", "[Chat"),
    ]
    assert "4 new messages" in text_of(mails[0])
    assert upkeep.oldest_unsent_age() == timedelta(0)


def test_a_server_that_is_down_is_not_tried_for_every_mail(post, smtp, ada, ben, cleo):
    smtp.stop()
    for _ in range(10):
        ada.post("/games", {"seats": ["ada", "ben", "cleo"]}, expect=201)
    post.worker.lose_everything()
    post.wait(seconds=1)
    assert 1 <= Delivery.objects.filter(attempts__gt=0).count() <= sending.SLOTS["mail"]
    smtp.start()
    post.wait(seconds=30)
    assert post.tags() == ["Challenge"] * 20


def test_a_passing_refusal_is_retried_ever_more_slowly(begin, post, smtp, ada):
    begin()
    smtp.refuse = refusing("ada@example.org", "451 4.7.1 greylisted")
    post.wait(seconds=60)
    pauses = []
    for _ in range(7):
        due_at = Delivery.objects.get(state="pending").due_at
        pauses.append((due_at - timezone.now()).seconds)
        post.until(due_at)
    assert pauses == [30, 60, 120, 240, 480, 600, 600]
    smtp.refuse = lambda address: None
    post.wait(seconds=600)
    assert post.tags(ada) == ["Your turn"]
    assert ada.get("/me/notifications")["suspended"] is None


def test_a_worker_that_dies_after_sending_sends_again_under_the_same_id(begin, post, smtp, monkeypatch):
    def die(batch, error):
        raise KeyboardInterrupt

    begin()
    with monkeypatch.context() as patch:
        patch.setattr(outcomes, "record", die)
        with pytest.raises(KeyboardInterrupt):
            post.wait(seconds=60)
    post.wait(seconds=62)
    assert len(smtp.messages) == 1
    post.wait(seconds=1)
    post.wait(minutes=10)
    first, second = post.take()
    assert first["Message-ID"] == second["Message-ID"]


def test_a_slow_send_keeps_its_lease(begin, post, monkeypatch):
    wait, renewed, left = sending.wait, threading.Event(), []

    def while_sending(under_way, *limits):
        if under_way and not renewed.is_set():
            left.append(Delivery.objects.get(state="pending").due_at - timezone.now())
            if left[1:]:
                renewed.set()
            else:
                post.traveller.shift(50)
        return wait(under_way, *limits)

    begin()
    monkeypatch.setattr(mail, "send", lambda message: renewed.wait(60))
    monkeypatch.setattr(sending, "wait", while_sending)
    post.wait(seconds=60)
    assert left == [sending.lease()] * 2


def test_a_final_refusal_suspends_the_address_and_says_so(begin, play, post, smtp, ada, ben, cleo):
    game = begin()
    tries = []
    smtp.refuse = lambda address: tries.append(address) or (address == "ada@example.org" and "550 5.1.1 Gone")
    post.wait(seconds=60)
    cleo.post(f"{game}/draw")
    post.wait(hours=1)
    assert tries.count("ada@example.org") == 1
    assert post.tags(ben) == ["Draw offered"]
    assert ada.get("/me/notifications")["suspended"] == "550 5.1.1 Gone"
    (told,) = (each for each in ada.every("/me/inbox") if each["kind"] == "mail_suspended")
    assert "refused ada@example.org: 550 5.1.1 Gone." in told["text"]

    smtp.refuse = lambda address: None
    ada.post("/me/notifications/resume", expect=204)
    assert post.tags(ada) == ["Your turn"]
    assert ada.get("/me/notifications")["suspended"] is None


def test_a_new_address_is_not_suspended(begin, post, smtp, ada):
    begin()
    smtp.refuse = refusing("ada@example.org", "550 no such user")
    post.wait(seconds=60)
    assert ada.get("/me/notifications")["suspended"]
    ada.patch("/me", {"email": "new@example.org"})
    assert ada.get("/me/notifications")["suspended"] is None
    assert [each["To"] for each in post.take()] == ["new@example.org"]


@pytest.mark.parametrize(
    ("reply", "is_final"),
    [
        (
            "550 5.1.1 <ada@example.org>: Recipient address rejected: User unknown in relay recipient table",
            True,
        ),
        ("550 mailbox unavailable", True),
        ("553 5.1.3 bad address", True),
        ("550 5.2.1 account disabled", True),
        ("450 4.2.0 later", False),
        ("552 5.2.2 mailbox full", False),
        ("530 5.7.0 Authentication required", False),
        ("554 5.7.1 Relay access denied", False),
        ("550 relay not permitted", False),
        ("550 Sender verify failed", False),
    ],
)
def test_a_fault_of_our_own_set_up_suspends_nobody(reply, is_final):
    assert mail.is_final(reply) == is_final


def test_a_slow_address_holds_up_nobody_else(post, smtp, ada, ben, cleo):
    others_done, accept, waited = threading.Event(), smtp.handle_DATA, []

    async def stall(server, session, envelope):
        if envelope.rcpt_tos == ["ben@example.org"]:
            waited.append(await asyncio.to_thread(others_done.wait, 15))
        reply = await accept(server, session, envelope)
        if len(smtp.messages) == 6:
            others_done.set()
        return reply

    smtp.handle_DATA = stall
    for _ in range(6):
        ada.post("/games", {"seats": ["ada", "ben", "cleo"]}, expect=201)
    assert [each["To"] for each in post.take()] == ["cleo@example.org"] * 6 + ["ben@example.org"] * 6
    assert all(waited)


def test_a_mail_that_cannot_be_written_holds_up_no_other(begin, post, ada, ben, monkeypatch):
    game = begin()
    ben.post(f"{game}/chat", {"text": "hello"}, expect=201)
    with monkeypatch.context() as patch:
        patch.setattr(letters, "_picture", lambda scene: 1 / 0)
        post.wait(minutes=5)
    assert post.tags(ada) == ["Chat"]
    post.wait(seconds=30)
    assert post.tags(ada) == ["Your turn"]


def test_the_age_counts_what_no_worker_has_seen_but_not_what_waits_on_purpose(begin, play, post):
    game = begin()
    post.wait(seconds=30)
    assert upkeep.oldest_unsent_age() == timedelta(0)
    play(game, "e3")
    Notice.objects.filter(is_new=True).update(created_at=timezone.now() - timedelta(minutes=7))
    assert upkeep.oldest_unsent_age() == timedelta(minutes=7)


def test_old_notices_are_pruned(begin, post, ada):
    ada.post(f"{begin()}/resign")
    post.wait(days=59)
    assert Notice.objects.exists()
    post.wait(days=2)
    assert not Notice.objects.exists()
    assert not Delivery.objects.exists()


def test_sendtestemail_checks_the_set_up(post, smtp, capsys):
    call_command("sendtestemail", "op@example.org")
    assert f"through 127.0.0.1:{smtp.port}" in capsys.readouterr().out
    assert [each["To"] for each in post.take()] == ["op@example.org"]
    smtp.refuse = lambda address: "554 5.7.1 Relay access denied"
    with pytest.raises(CommandError, match="Relay access denied"):
        call_command("sendtestemail", "op@example.org")
    with pytest.raises(CommandError, match="is not an email address"):
        call_command("sendtestemail", "op")
    smtp.stop()
    with pytest.raises(CommandError, match="cannot be used"):
        call_command("sendtestemail", "op@example.org")
