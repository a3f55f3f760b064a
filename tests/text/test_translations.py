"""What the shipped catalogues make of the site."""

import re

import pytest
from django.conf import settings
from django.utils import timezone

from games.play.mail_commands import grammar, replies
from tests.support import mail_programs
from tests.support.clients import Client
from tests.support.games import APART, CAPTURE, Match
from triapon_site.translations.catalogues import Catalogue
from triapon_site.translations.command import ROOT

pytestmark = pytest.mark.once

each_language = pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES if code != "en"])


def meanings(texts):
    return [(each.command, each.placements, each.days) for each in map(grammar.read, texts) if each.is_sure]


def quoted(text):
    return re.findall(r"[“«]\s*(.+?)\s*[”»]", text)


@each_language
def test_the_words_that_mails_teach_are_understood(language):
    entries, taught = Catalogue(ROOT / "triapon_site/locale", language, "django").entries.values(), 0
    for message in (each for each in entries if not each.pluralizable and each.string):
        if message.context == "reply command":
            english, own = (re.split(r", (?=\w+$)", text) for text in (message.id, message.string))
        else:
            english, own = quoted(message.id), quoted(message.string)
        if wanted := meanings(english):
            assert meanings(own) == wanted, message.string
            taught += 1
    assert taught > 15


def test_the_feed_writes_its_dates_as_the_language_does(pages, puzzles):
    today = timezone.localdate()
    for language, start in (("en", f"{today}: "), ("de", f"{today:%d.%m.%Y}: ")):
        assert f"<title>{start}" in pages().get("/puzzles/feed.atom", {"language": language}).text


def test_a_german_turn_is_told_answered_and_refused_in_german(post, ada, cleo):
    ben = Client.for_new_player("ben", language="de", time_zone="Europe/Zurich")
    game = Match(ada, ben, cleo, position=APART)
    game.play(CAPTURE)
    post.wait(minutes=20)
    turn = post.take(ben)[-1]
    text = " ".join(turn.get_body("plain").get_content().split())
    assert "ada (Rot) hat von d3 nach e3 gezogen und i1 geschlagen" in text
    assert re.search(r"\w+tag, \d+\. Januar, \d\d:\d\d \(Europe/Zurich\)", text)
    refusal = ben.post(f"{game.url}/moves", {"move": "e3-e4"}, expect=400)
    assert refusal["detail"] == "auf e3 liegt eine rote Murmel: Ziehe mit einer gelben Murmel"
    # The quoted mail, whose words a reply could be taken for, is German too.
    replies.receive(mail_programs.reply(turn, "Ich ziehe von h3 nach h4").as_bytes())
    assert game.state["moves"][-1] == "h3-h4"
