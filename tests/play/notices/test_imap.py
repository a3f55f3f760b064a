"""Turn mail goes out through a real SMTP server, and replies are fetched from a real IMAP server."""

import os

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError

from games.notifications.inbound import imap
from games.notifications.inbound.incoming import MAX_BYTES
from tests.play.notices import dovecot, programs
from tests.play.notices.reading import text_of

pytestmark = pytest.mark.skipif(not (dovecot.PROGRAM or os.environ.get("CI")), reason="needs dovecot-imapd")


@pytest.fixture
def mailbox(settings):
    with dovecot.Dovecot() as server:
        settings.IMAP_URL = server.url
        yield server


def test_a_round_is_played_by_mail_alone(begin, post, smtp, mailbox, ada, ben, cleo):
    game = begin()
    turns = ((ada, programs.gmail, "e3"), (ben, programs.outlook, "A1!"), (cleo, programs.apple_mail, "i9"))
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
    large = programs.reply(mail, "a1").as_bytes() + (b"x" * 70 + b"\n") * (MAX_BYTES // 60)
    mailbox.deliver(large, programs.reply(mail, "e3").as_bytes())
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
