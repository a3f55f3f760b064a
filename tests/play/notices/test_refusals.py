"""Refusals and bounces, through a real SMTP server. The examples are model-labelled."""

import json
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from games.notifications.channels import mail
from games.notifications.delivery import outcomes, trouble, upkeep
from games.notifications.inbound import bounces
from games.notifications.mail import addresses
from games.notifications.mail.refusals import Cause, cause_of
from games.notifications.models import Delivery
from games.play.mail_commands.replies import Outcome, receive
from games.players.models import Player
from tests.support.mail_reading import text_of

EXAMPLES = list(map(json.loads, (Path(__file__).parents[2] / "data/refusals.jsonl").read_text().splitlines()))
QUOTA = "550 5.4.5 Daily user sending limit exceeded"


def bounce(sent, status, diagnostic, *, recipient=None, action="failed", more=""):
    report = (
        "From: MAILER-DAEMON@example.net\nTo: triapon@example.org\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\n\nIt could not be delivered.\n--b\nContent-Type: message/delivery-status\n\n"
        f"Reporting-MTA: dns; example.net\n\nFinal-Recipient: rfc822; {recipient or sent['To']}\n{more}"
        f"Action: {action}\nStatus: {status}\n{diagnostic and f'Diagnostic-Code: {diagnostic}'}\n\n"
        "--b\nContent-Type: message/rfc822\n\n"
    )
    assert receive(report.encode() + sent.as_bytes() + b"\n--b--\n") is Outcome.IGNORED


@pytest.fixture
def refusals(smtp):
    """By SMTP command, the server's reply to it."""
    replies, accept = {}, smtp.handle_DATA

    async def data(server, session, envelope):
        return replies.get("DATA") or await accept(server, session, envelope)

    async def sender(server, session, envelope, address, options):
        envelope.mail_from = None if "MAIL" in replies else address
        return replies.get("MAIL", "250 OK")

    smtp.handle_DATA, smtp.handle_MAIL, smtp.refuse = data, sender, lambda address: replies.get("RCPT")
    return replies


def suspended(client):
    return client.get("/me/notifications")["suspended"]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda each: f"{each['stage']} {each['reply'][:30]}")
def test_only_evidence_suspends_and_no_mail_is_lost(example, begin, post, refusals, ada):
    begin()
    refusals[example["stage"]] = example["reply"]
    post.wait(seconds=60)
    if example["stage"] == "bounce":
        bounce(post.one(ada), example["status"], example["reply"])
    assert suspended(ada) == (example["reply"].removeprefix("smtp; ") if example["suspends"] else None)
    assert addresses.suspended_without_evidence() == []
    refusals.clear()
    post.wait(minutes=2)
    if example["suspends"]:
        assert post.take() == []
        ada.post("/me/notifications/resume", expect=204)
    assert post.tags(ada) == ["Your turn"]


CAUSES = {
    Cause.ADDRESS_GONE: [
        "550-5.1.1 The email account that you tried to reach does not exist. https://example.org/sending",
        "550 5.1.1 <spam@quota.example>: Recipient address rejected: User unknown in local recipient table",
        "550 5.1.10 RESOLVER.ADR.RecipientNotFound; Recipient not found by SMTP address lookup",
        "554 delivery error: This user doesn't have a example.org account",
        "550 5.5.0 Requested action not taken: mailbox unavailable",
        "550 Unrouteable address",
        "550 5.1.1 host 10.5.7.1 said so",
    ],
    Cause.RECIPIENT: [
        "452 4.2.2 The recipient's inbox is out of storage space",
        "552 5.2.2 Quota exceeded",
        "450 4.1.1 User unknown",
        "451 4.7.1 Greylisted",
        "550 5.2.1 The user you are trying to contact is receiving mail at a rate that is too high",
        "550 5.2.1 Mailbox unavailable temporarily",
        "550 mailbox unavailable for policy reasons",
    ],
    Cause.OURS: [
        "550 5.1.1 <triapon@example.org>: Sender address rejected: User unknown",
        "553 5.1.8 Domain does not exist",
        "550 Requested action not taken: mailbox unavailable. Sender address is not allowed",
        "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException; sending is blocked",
        "554 5.2.2 STOREDRV.Submission.Exception:SubmissionQuotaExceededException",
        "550 Your account has been disabled",
        "550 5.1.1 Relaying denied",
        "451 4.7.0 Too many messages",
        "550 5.7.26 Unauthenticated email is not accepted due to the DMARC policy",
    ],
    Cause.UNKNOWN: ["550", "554 Transaction failed", "550 Tageslimit erreicht", "550 host 10.5.1.1 said no"],
}


def test_the_cause_of_a_refusal():
    expected = {reply: cause for cause, replies in CAUSES.items() for reply in replies}
    assert {reply: cause_of(reply) for reply in expected} == expected
    for reply in ("550 Account disabled", "553 5.1.3 Invalid address", "550 mailbox unavailable"):
        assert cause_of(reply) is Cause.ADDRESS_GONE
        assert cause_of(reply, is_about_recipient=False) is Cause.UNKNOWN


@pytest.mark.parametrize("stage", ["MAIL", "RCPT", "DATA"])
def test_our_own_trouble_is_known_from_the_first_try_until_the_mail_goes(stage, begin, post, refusals, ada):
    begin(clock={"kind": "per_move", "seconds": 3600})
    refusals[stage] = QUOTA
    post.wait(seconds=60)
    first = timezone.now()
    for _ in range(6):
        post.wait(minutes=6)
    assert Delivery.objects.get(state="pending").notice.kind == "reminder"
    assert trouble.sending_trouble() == trouble.Trouble(first, QUOTA, 1)
    refusals.clear()
    post.wait(minutes=6)
    assert post.tags(ada) == ["Time is running out"]
    assert Delivery.objects.values_list("held_since", "sent_at").get(state="sent") == (first, timezone.now())
    assert trouble.sending_trouble() is None


def test_mail_behind_the_probes_is_held_too_and_a_full_mailbox_is_not_our_trouble(post, smtp, ada, ben, cleo):
    smtp.stop()
    for _ in range(3):
        ada.post("/games", {"seats": ["ada", "ben", "cleo"]}, expect=201)
    post.worker.lose_everything()
    post.wait(seconds=1)
    assert trouble.sending_trouble().mails == 6
    smtp.refuse = lambda address: "552 5.2.2 mailbox full"
    smtp.start()
    post.wait(seconds=30)
    assert (trouble.sending_trouble(), upkeep.oldest_unsent_age()) == (None, timedelta(0))


def test_one_player_s_provider_does_not_make_the_site_unwell(begin, post, smtp, ada, ben):
    game = begin()
    smtp.refuse = lambda address: address == "ada@example.org" and "550 5.7.1 blocked"
    post.wait(seconds=60)
    assert trouble.sending_trouble().mails == 1
    ben.post(f"{game}/chat", {"text": "hello"}, expect=201)
    ada.patch("/me/notifications", {"kinds": {"chat": {"mail": False}}})
    post.wait(minutes=5)
    assert [each["To"] for each in post.take()] == ["cleo@example.org"]
    assert (trouble.sending_trouble(), upkeep.oldest_unsent_age()) == (None, timedelta(0))
    assert not Delivery.objects.filter(state="pending", held_since=None).exists()


def test_a_mail_that_keeps_bouncing_is_tried_for_over_a_day_and_the_player_is_told(begin, post, ada):
    ada.patch("/me/notifications", {"reminders": []})
    begin()
    post.wait(seconds=60)
    first = timezone.now()
    for _ in bounces.PAUSES:
        bounce(post.one(ada), "5.7.1", "smtp; 554 5.7.1 client host blocked")
        assert trouble.sending_trouble().since == first
        post.until(Delivery.objects.get(state="pending", channel="mail").due_at)
    bounce(post.one(ada), "5.7.1", "smtp; 554 5.7.1 client host blocked")
    assert timezone.now() - first > timedelta(days=1)
    post.wait(hours=12)
    assert (post.take(), Delivery.objects.get().reason, suspended(ada)) == ([], "bounced", None)
    (told,) = (each for each in ada.every("/me/inbox") if each["kind"] == "mail_bounced")
    assert "client host blocked" in told["text"]


def test_a_bounce_brings_back_a_whole_batch_but_nothing_that_is_replaced(begin, post, ada, ben):
    game = begin()
    post.wait(seconds=60)
    turn = post.one(ada)
    for text in ("one", "two"):
        ben.post(f"{game}/chat", {"text": text}, expect=201)
    post.wait(minutes=5)
    bounce(post.one(ada), "4.4.7", "")
    post.wait(minutes=2)
    assert "2 new messages" in text_of(post.one(ada))
    post.wait(hours=37)
    assert post.tags(ada) == ["Time is running out"]
    bounce(turn, "4.4.7", "")
    post.wait(minutes=2)
    assert post.take(ada) == []


def test_a_bounce_that_overtakes_the_worker_is_not_lost(begin, post, ada, monkeypatch):
    record = outcomes.record

    def late(batch, error):
        bounce(post.smtp_message, "5.0.0", "")
        record(batch, error)

    begin()
    with monkeypatch.context() as patch:
        patch.setattr(mail, "send", lambda message: setattr(post, "smtp_message", message.message()))
        patch.setattr(outcomes, "record", late)
        post.wait(seconds=60)
    post.wait(minutes=2)
    assert post.tags(ada) == ["Your turn"]


def test_a_delay_a_forward_and_an_old_address_suspend_nothing(begin, post, ada):
    begin()
    post.wait(seconds=60)
    sent, gone = post.one(ada), "smtp; 550 5.1.1 No such user"
    bounce(sent, "5.1.1", gone, action="delayed")
    assert Delivery.objects.get().state == "sent"
    bounce(sent, "5.1.1", gone, recipient="x@example.net", more=f"Original-Recipient: rfc822;{sent['To']}\n")
    assert (suspended(ada), Delivery.objects.get(channel="mail").state) == (None, "pending")
    Player.objects.filter(pk=ada.player.pk).update(email="new@example.org")
    bounce(sent, "5.1.1", gone)
    post.wait(seconds=1)
    assert (suspended(ada), [each["To"] for each in post.take()]) == (None, ["new@example.org"])


def test_a_domain_with_a_sharp_s_is_not_the_one_with_ss(begin, post, smtp, ada, settings):
    settings.DEFAULT_FROM_EMAIL, settings.REPLY_ADDRESS = "Mühle <t@fuß.example>", "play@fuß.example"
    Player.objects.filter(pk=ada.player.pk).update(email="ada@straße.example")
    envelope = []
    smtp.refuse = envelope.append
    begin()
    post.wait(seconds=60)
    (sent,) = post.take()
    assert envelope == [sent["To"]] == ["ada@xn--strae-oqa.example"]
    assert sent["From"] == "Mühle <t@xn--fu-hia.example>"
    assert all("@xn--fu-hia.example" in sent[name] for name in ("Reply-To", "Message-ID"))
    for domain, outcome in (
        ("strasse", Outcome.WRONG_SENDER),
        ("xn--strae-oqa", Outcome.ANSWERED),
        ("Straße", Outcome.ANSWERED),
    ):
        assert receive(f"From: ada@{domain}.example\nTo: {sent['Reply-To']}\n\nhm\n".encode()) is outcome
    bounce(sent, "5.1.1", "", recipient="ada@strasse.example")
    assert suspended(ada) is None
    bounce(sent, "5.1.1", "", recipient="<ada@straße.example>")
    assert suspended(ada) == "5.1.1"


@pytest.mark.parametrize("name", ["=?utf-8?q?ben?=", "=?utf-8?q?a=0D=0Ab?=", '"=\\?utf-8?q?ben?="'])
def test_a_stored_address_with_an_encoded_word_is_never_sent_to(name, begin, post, smtp, ada):
    Player.objects.filter(pk=ada.player.pk).update(email=f"{name}@example.org")
    envelope = []
    smtp.refuse = envelope.append
    begin()
    post.wait(seconds=60)
    assert envelope == []
    assert "encoded word" in suspended(ada)
