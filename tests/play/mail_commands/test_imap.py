"""Turn mail goes out through a real SMTP server, and replies are fetched from a real IMAP server."""

import os
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.utils import timezone

from games.notifications.inbound import imap
from games.notifications.inbound.incoming import MAX_BYTES
from games.play.clocks import deadlines, holds
from games.play.mail_commands import replies
from games.play.models import Game
from games.service.models import HandledMail, Mailbox
from tests.support import dovecot, mail_programs
from tests.support.games import OPENING
from tests.support.locks import locked  # noqa: F401
from tests.support.mail_reading import text_of

pytestmark = pytest.mark.skipif(not (dovecot.PROGRAM or os.environ.get("CI")), reason="needs dovecot-imapd")


@pytest.fixture
def mailbox(settings):
    with dovecot.Dovecot() as server:
        settings.IMAP_URL = server.url
        yield server


def test_a_round_is_played_by_mail_alone(begin, post, smtp, mailbox, ada, ben, cleo):
    game = begin()
    turns = (
        (ada, mail_programs.gmail, "e3"),
        (ben, mail_programs.outlook, "A1!"),
        (cleo, mail_programs.apple_mail, "i9"),
    )
    for player, program, words in turns:
        post.wait(minutes=1)
        raw = program(words, post.one(player)).as_bytes()
        mailbox.deliver(b"junk", raw, raw)
        post.wait(seconds=30)
    assert ada.get(game)["moves"] == ["e3", "a1", "i9"]
    assert (mailbox.count("UNSEEN"), mailbox.count("ALL")) == (0, 9)


def test_a_move_in_the_mailbox_beats_the_timeout_and_an_oversized_mail(begin, post, mailbox, ada):
    game = begin()
    post.wait(minutes=1)
    mail = post.one(ada)
    large = mail_programs.reply(mail, "a1").as_bytes() + (b"x" * 70 + b"\n") * (MAX_BYTES // 60)
    mailbox.deliver(large, mail_programs.reply(mail, "e3").as_bytes())
    post.wait(days=3)
    assert ada.get(game)["moves"] == ["e3"]
    assert "larger than 2 MB" in text_of(post.one(ada))


def test_faults_lose_no_mail_and_block_none(db, mailbox, settings, caplog):
    def no_database(raw):
        raise OperationalError

    seen = []
    mailbox.deliver(b"Subject: 0\r\n\r\n", b"Subject: 1\r\n\r\n")
    with pytest.raises(OperationalError):
        imap.poll(no_database)
    assert mailbox.count("UNSEEN") == 2
    imap.poll(lambda raw: seen.append(1 / int(raw.split()[1])))
    assert (seen, mailbox.count("UNSEEN"), mailbox.count("FLAGGED")) == ([1], 0, 1)

    call_command("sendtestemail", "op@example.org")
    settings.IMAP_URL += "/Elsewhere"
    imap.poll(seen.append)
    assert "The mailbox could not be read" in caplog.text
    assert dovecot.PASSWORD not in caplog.text
    with pytest.raises(CommandError, match="cannot be opened"):
        call_command("sendtestemail", "op@example.org")


def numbered(*numbers):
    return [b"Subject: %d\r\n\r\n" % number for number in numbers]


def polled():
    found = []
    imap.poll(lambda raw: found.append(int(raw.split()[1])))
    return found


@pytest.fixture(params=["keywords", "no keywords"])
def has_keywords(request, monkeypatch):
    real = imap._Reading.__init__

    def without(self, *arguments):
        real(self, *arguments)
        assert self.keeps_keywords
        self.keeps_keywords = request.param == "keywords"

    monkeypatch.setattr(imap._Reading, "__init__", without)
    return request.param == "keywords"


def test_mail_is_handled_once_whatever_is_done_to_its_flags_or_the_database(db, mailbox, has_keywords):
    # The release before marked what it had handled as read.
    mailbox.deliver(*numbered(1))
    mailbox.flag("+FLAGS", r"\Seen")
    mailbox.deliver(*numbered(2))
    assert polled() == [2]

    mailbox.deliver(*numbered(3))
    mailbox.flag("+FLAGS", r"\Seen")
    assert polled() == [3]
    mailbox.flag("-FLAGS", r"\Seen")
    assert polled() == []

    backup = Mailbox.objects.get()
    mailbox.deliver(*numbered(4))
    assert polled() == [4]
    backup.save()
    HandledMail.objects.all().delete()
    deadlines.after_restore(timezone.now())
    mailbox.deliver(*numbered(5))
    if has_keywords:
        mailbox.flag("+FLAGS", r"\Seen")
    assert (polled(), polled()) == ([5], [])


def test_a_mailbox_that_is_numbered_anew_loses_and_repeats_nothing(db, mailbox, settings):
    mailbox.deliver(*numbered(1, 2, 3))
    assert polled() == [1, 2, 3]
    with dovecot.Dovecot() as moved:
        # Dovecot takes UIDVALIDITY from the clock, so only this makes sure of another.
        moved.deliver(*numbered(3, 4))
        moved.renumber()
        moved.flag("+FLAGS", r"\Seen")
        settings.IMAP_URL = moved.url
        assert (polled(), polled()) == ([4], [])


def test_a_deferred_mail_comes_again_and_holds_up_no_other(db, mailbox):
    def defer_the_first(raw):
        if b"1" in raw:
            raise imap.Deferred("game")

    assert polled() == []
    mailbox.deliver(*numbered(1, 2))
    imap.poll(defer_the_first)
    assert imap.progress().waiting_for == ["game"]
    assert (polled(), polled(), imap.progress().waiting_for) == ([1], [], [])


@pytest.fixture
def due(begin, play, post, mailbox, ada):
    """A game in which ada has a minute left, and her last reminder."""
    game = begin()
    play(game, *OPENING)
    post.wait(days=2, hours=23, minutes=59)
    return game, post.take(ada)[-1]


def status(client, game):
    return client.get(game)["seats"][0]["status"]


def test_a_second_sweep_times_nobody_out_while_the_first_reads(due, post, mailbox, ada, monkeypatch):
    game, mail = due
    real, statuses = replies.receive, []

    def overtaken(raw):
        # As in another process, where the step is not known to be busy.
        post.worker.sweep("default")
        statuses.append(status(ada, game))
        return real(raw)

    monkeypatch.setattr(replies, "receive", overtaken)
    mailbox.deliver(b"junk", mail_programs.reply(mail, "b1").as_bytes())
    post.wait(minutes=2)
    assert (statuses, ada.get(game)["moves"][-1]) == (["playing"] * 2, "b1")


def cut_off(settings, mailbox):
    settings.IMAP_URL = f"{mailbox.url}/Gone"


def test_a_reply_in_a_mailbox_out_of_reach_is_played_later(due, post, mailbox, ada, settings):
    game, mail = due
    mailbox.deliver(mail_programs.reply(mail, "b1").as_bytes())
    cut_off(settings, mailbox)
    for _ in range(4):
        post.wait(hours=5)
    assert [(each.cause, each.held, each.given_up) for each in holds.status()] == [("mailbox", 1, 0)]
    assert not holds.overdue(timezone.now())
    settings.IMAP_URL = mailbox.url
    post.wait(minutes=1)
    assert (ada.get(game)["moves"][-1], holds.status()) == ("b1", [])


def test_once_the_mailbox_is_back_there_is_fair_time_and_no_more(due, post, mailbox, ada, settings):
    game, _ = due
    cut_off(settings, mailbox)
    post.wait(minutes=2)
    post.wait(minutes=59)
    settings.IMAP_URL = mailbox.url
    post.wait(seconds=30)
    assert Game.objects.get().deadline == timezone.now() + timedelta(hours=1)
    assert "1 hour left" in text_of(post.take(ada)[-1])
    post.wait(hours=1)
    assert status(ada, game) == "timed_out"


def test_the_mailbox_is_waited_for_a_day(due, post, mailbox, ada, settings):
    game, _ = due
    cut_off(settings, mailbox)
    for hours in (1, 1, 10, 12):
        post.wait(hours=hours)
    assert (status(ada, game), len(post.take(ada))) == ("playing", 1)
    post.wait(minutes=1)
    assert status(ada, game) == "timed_out"
    assert [(each.cause, each.held, each.given_up) for each in holds.status()] == [("mailbox", 0, 1)]


def test_the_mailbox_holds_nobody_who_cannot_move_by_mail(due, post, mailbox, ada, settings):
    type(ada.player).objects.update(email_verified=False)
    cut_off(settings, mailbox)
    post.wait(minutes=2)
    assert status(ada, due[0]) == "timed_out"


def test_a_reply_to_a_locked_game_waits_and_keeps_it_from_timing_out(locked, due, post, mailbox, ada):  # noqa: F811
    game, mail = due
    mailbox.deliver(mail_programs.reply(mail, "b1").as_bytes(), b"junk")
    with locked(Game, game[-8:]):
        post.wait(minutes=2)
    assert (mailbox.count("UNSEEN"), imap.unread_since()) == (1, None)
    deadlines.time_out_overdue()
    post.wait(seconds=30)
    assert ada.get(game)["moves"][-1] == "b1"
