"""Once the challenge is made, the three use nothing but mail: out by SMTP, and back by SMTP and IMAP."""

import os
import smtplib
from itertools import chain, cycle

import pytest

from games.play.models import ChatMessage, Game
from tests.support import dovecot
from tests.support.mail_programs import apple_mail, gmail, outlook
from tests.support.mail_reading import text_of

pytestmark = pytest.mark.skipif(not (dovecot.PROGRAM or os.environ.get("CI")), reason="needs dovecot-imapd")

PLACEMENTS = ("c1 c2 c3 d1 d2 a1 b1 b2 e1", "g1 g7 h1 h4 h5 h8 i3 i7 i8", "g3 g4 g5 g6 h3 i4 i5 i6 i9")
FIRST_ROUNDS = "c3-d3xi8 g1-g2 i9-i8 d3-c3xh3 h1-i2 g6-f6"
# Red goes on capturing until Blue is out.
MIDDLE = (
    "c3-d3xf6 h4-h3 g5-g6 d3-c3xh8 g7-h8 g6-h7 c3-d3xi2 h5-h4 i6-h5 d3-c3xh5 g2-f1 h7-g7 c3-d3xf1 h3-h2 "
    "i5-h5 d3-c3xi8 i7-i8 i4-i5 c3-d3xg3 h8-i9 h5-g5 d3-c3xi3 h2-h3 i5-i4 c3-d3xi4 i8-i7 g4-g3 d3-c3xh4 "
    "i7-f6 g5-g4 c3-d3xg3 i9-h5"
)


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


@pytest.mark.once
def test_a_game_from_challenge_to_rematch(post, smtp, settings, ada, ben):
    with dovecot.Dovecot() as mailbox:
        settings.IMAP_URL = mailbox.url
        terms = {"seats": ["me", "ben", "cleo@example.org"], "rated": False}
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

        red.answers("[Your turn]", ", else ".join(PLACEMENTS[0].split()))
        yellow.answers("[Your turn]", ", sonst ".join(PLACEMENTS[1].split()))
        blue.answers("[Your turn]", ", sinon ".join(PLACEMENTS[2].split()))

        red.answers("[Your turn]", "Hi all,\nI'll play c3 to d3, taking i8\nHave a nice weekend, you two")
        red.answers("[Post your words", "yes")
        yellow.answers("[Chat]", "Danke, ebenso")
        yellow.answers("[Your turn]", "Vielleicht g1 nach g2?")
        yellow.answers("[Play g1-g2?]", "Ja")
        blue.answers("[Your turn]", "Je déplace i9 vers i8, merci")
        red.answers("[Your turn]", "d3-c3 and I take h3")
        yellow.answers("[Your turn]", "Muovo da h1 a i2")
        blue.answers("[Your turn]", "nulle")
        red.answers("[Draw offered]", "decline")
        blue.answers("[Draw declined]", "g6-f6")
        for player, move in zip(cycle((red, yellow, blue)), MIDDLE.split()):
            player.answers("[Your turn]", move)
        red.answers("[Your turn]", "d3-c3xh3")

        game = Game.objects.get(pk=game_id)
        placed = chain.from_iterable(zip(*map(str.split, PLACEMENTS), strict=True))
        assert game.move_text == " ".join([*placed, FIRST_ROUNDS, MIDDLE, "d3-c3xh3"])
        assert (game.status, game.result.ranks) == ("finished", (1, 2, 3))
        said = [each.text for each in ChatMessage.objects.order_by("pk")]
        assert said == ["Have a nice weekend, you two", "Danke, ebenso"]

        yellow.answers("[Game over]", "Revanche!")
        red.answers("[Challenge]", "accept")
        blue.answers("[Game over]", "revanche")
        game.refresh_from_db()
        assert game.rematch.status == "active"
        assert "You are Red" in text_of(yellow.mail("[Your turn]"))
        assert mailbox.count("UNSEEN") == mailbox.count("FLAGGED") == 0
