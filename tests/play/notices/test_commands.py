"""What a mail says that a reply can do."""

import re

from games.engine import Position
from games.play.notices import letters
from tests.support.games import APART, Match
from tests.support.mail_reading import text_of
from tests.support.vectors import vectors


def commands(mail):
    listed = mail.get_body("plain").get_content().partition("You can reply:")[2]
    return re.findall(r"^\* (.+?):", listed, re.MULTILINE)


def test_each_mail_can_be_answered_and_ends_with_the_commands_that_fit(post, ada, ben, cleo):
    ben.patch("/me/notifications", {"digest_hour": 10})
    found = {}

    def read():
        post.wait(minutes=20)
        for mail in post.take():
            assert mail["Reply-To"].startswith("play+"), mail["Subject"]
            found[mail["Subject"].partition("]")[0].strip("[").partition(" for ")[0]] = mail

    game = Match(ada, ben, cleo, join=False, position=APART)
    read()
    for player in (ben, cleo):
        player.post(f"{game.url}/join")
    read()
    captures = "These steps make a Triad: * d3-e3, e1-f1: Take g2, g6, h3, h6, i1, i2, i8 or i9"
    assert captures in text_of(found["Your turn"])
    game.play("a1-b1")
    ada.post(f"{game.url}/takeback")
    ada.post(f"{game.url}/draw")
    ada.post(f"{game.url}/chat", {"text": "Hello"}, expect=201)
    read()
    for player in (ben, cleo):
        player.post(f"{game.url}/draw")
    read()
    assert {tag: commands(mail) for tag, mail in found.items()} == {
        "Challenge": ["accept", "decline"],
        "Game started": ["board", "say Hello", "games", "help"],
        "Your turn": ["draw", "say Hello", "resign", "help"],
        "Your Triapon digest": ["games", "vacation 7 days", "help"],
        "Takeback asked": ["accept", "decline", "say Hello"],
        "Draw offered": ["accept", "decline", "say Hello"],
        "Chat": [],
        "Game over": ["rematch", "say Hello", "games", "help"],
    }
    assert "Reply to answer in the chat." in text_of(found["Chat"])


def test_a_site_that_takes_no_replies_offers_none(post, settings, ada):
    settings.REPLY_ADDRESS = ""
    Match(ada, "bot:1", "bot:1")
    post.wait(minutes=1)
    mail = post.one(ada)
    assert mail["Reply-To"] is None
    assert "reply" not in text_of(mail).lower()


def test_the_captures_that_a_mail_lists_are_the_legal_ones():
    with_captures = 0
    for vector in vectors("positions"):
        position = Position.from_text(vector["position"])
        if position.is_over:
            continue
        listed = {
            f"{step}x{hole}"
            for section in letters._captures(position)
            for line in section.lines
            for step in line.text.split(", ")
            for hole in re.findall(r"[a-i]\d", line.detail)
        }
        assert listed == {move.partition("@")[0] for move in vector["legal_moves"] if "x" in move}
        with_captures += bool(listed)
    assert with_captures > 20
