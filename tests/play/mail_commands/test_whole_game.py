"""Once the challenge is made, the three use nothing but mail: out by SMTP, and back by SMTP and IMAP."""

import os
import smtplib

import pytest

from games.play.models import ChatMessage, Game
from tests.support import dovecot
from tests.support.games import position
from tests.support.mail_programs import apple_mail, gmail, outlook
from tests.support.mail_reading import text_of

pytestmark = pytest.mark.skipif(not (dovecot.PROGRAM or os.environ.get("CI")), reason="needs dovecot-imapd")

LATE = position("a1 d3 e1 e2", "g2 h3 i1", "g6 h6 i9")


class Correspondent:
    """A person with a mail program. The site's mail server puts what they send into its mailbox."""

    def __init__(self, address, program, post, mailbox):
        self.address, self.program, self.post, self.mailbox = address, program, post, mailbox

    def mail(self, tag):
        self.post.wait(minutes=6)
        self.post.worker.run("default")
        own = [each for each in self.post.smtp.messages if each["To"] == self.address]
        found = [each for each in own if tag in each["Subject"]]
        assert found, [each["Subject"] for each in own]
        self.post.smtp.messages.remove(found[-1])
        return found[-1]

    def answers(self, tag, words):
        with smtplib.SMTP("127.0.0.1", self.post.smtp.port) as client:
            client.send_message(self.program(words, self.mail(tag)))
        raw = self.post.smtp.messages.pop().as_bytes()
        self.mailbox.deliver(raw, b"Received: once more\n" + raw)
        self.post.wait(seconds=30)


def test_a_game_from_challenge_to_rematch(post, smtp, settings, ada, ben):
    with dovecot.Dovecot() as mailbox:
        settings.IMAP_URL = mailbox.url
        terms = {"seats": ["me", "ben", "cleo@example.org"], "position": LATE, "rated": False}
        game_id = ada.post("/games", terms, expect=201)["id"]
        red, yellow, blue = (
            Correspondent(address, program, post, mailbox)
            for address, program in (
                (ada.player.email, gmail),
                (ben.player.email, outlook),
                ("cleo@example.org", apple_mail),
            )
        )
        yellow.answers("[Challenge]", "Annehmen")
        blue.answers("", "Volontiers !")
        blue.answers("[Your reply]", "J'accepte")

        red.answers("[Your turn]", "Hi all,\nI'll play a1 to b1\nHave a nice weekend, you two")
        red.answers("[Post your words", "yes")
        yellow.answers("[Chat]", "Danke, ebenso")
        yellow.answers("[Your turn]", "Vielleicht g2 nach g1?")
        yellow.answers("[Play g2-g1?]", "Ja")
        blue.answers("[Your turn]", "Je déplace g6 vers g7, merci")
        red.answers("[Your turn]", "d3-e3 and I take i1")
        blue.answers("[Your turn]", "nulle")
        red.answers("[Draw offered]", "decline")
        blue.answers("[Draw declined]", "g7-g6")
        red.answers("[Your turn]", "e3-d3")
        blue.answers("[Your turn]", "g6-g7")
        red.answers("[Your turn]", "d3-e3xi9")

        game = Game.objects.get(pk=game_id)
        assert game.move_text == "a1-b1 g2-g1 g6-g7 d3-e3xi1 g7-g6 e3-d3 g6-g7 d3-e3xi9"
        assert (game.status, game.result.ranks) == ("finished", (1, 3, 2))
        said = [each.text for each in ChatMessage.objects.order_by("pk")]
        assert said == ["Have a nice weekend, you two", "Danke, ebenso"]

        yellow.answers("[Game over]", "Revanche!")
        red.answers("[Challenge]", "accept")
        blue.answers("[Game over]", "revanche")
        game.refresh_from_db()
        assert game.rematch.status == "active"
        assert "You are Red" in text_of(yellow.mail("[Your turn]"))
        assert mailbox.count("UNSEEN") == mailbox.count("FLAGGED") == 0
