"""Everything but a plain move: questions, words sent along, lists, offers and the other commands."""

import json
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from games.notifications.inbound import tokens
from games.notifications.models import Notice
from games.play.mail_commands import in_game, registry
from games.play.models import ChatMessage, Game, Seat
from games.play.notices import reply_tokens
from games.players.models import Player
from tests.support.games import APART, BACK, ROUND
from tests.support.mail_programs import gmail, reply, send
from tests.support.mail_reading import text_of

FAULTS = Path(__file__).parents[2] / "data" / "replies.jsonl"


@pytest.fixture
def latest(post):
    """A player's last mail, or the last with a tag."""

    def find(client, tag=""):
        post.wait(minutes=10)
        return [each for each in post.take(client) if each["Subject"].startswith(f"[{tag}")][-1]

    return find


@pytest.fixture
def ask(post):
    """Replies to a mail, and gives our answer."""

    def answer(mail, words):
        send(message := gmail(words, mail))
        return next((each for each in post.take() if each["In-Reply-To"] == message["Message-ID"]), None)

    return answer


def chat():
    return list(ChatMessage.objects.order_by("pk").values_list("text", flat=True))


def test_the_known_faults(begin, ada):
    for case in map(json.loads, FAULTS.read_text().splitlines()):
        game = begin(**{"position": case["position"]} if case["position"] else {})
        address = reply_tokens.reply_address(Seat.objects.get(game=game[-8:], index=0), 0)
        send(
            reply(
                {"To": ada.player.email, "Reply-To": address, "Subject": "", "Message-ID": "<a@b>"},
                case["reply"],
            )
        )
        assert Game.objects.get(pk=game[-8:]).moves == ([case["plays"]] if case["plays"] else []), case
        assert Notice.objects.filter(topic=game[-8:], kind="move_refused").count() == (not case["plays"]), (
            case
        )
        assert not Notice.objects.filter(kind="reply_answer").exists(), case
        Notice.objects.filter(is_new=True).delete()


def test_a_question_is_answered_once_and_in_its_turn_only(begin, play, latest, ask, ada):
    game = begin()
    turn = latest(ada)
    assert "asks no question" in text_of(ask(turn, "yes"))
    declined, stale = ask(turn, "Still thinking about d2"), ask(turn, "Maybe a1")
    assert "Play d2? Reply yes" in text_of(declined)
    assert "Nothing was done" in text_of(ask(declined, "no"))
    assert "no longer open" in text_of(ask(declined, "yes"))
    assert "Play" not in ask(turn, "d2 or e3")["Subject"]
    question = ask(turn, "d2\nno, sorry, f3")
    assert ada.get(game)["moves"] == []
    assert ask(question, "Ja, bitte") is None
    play(game, "i1", "i9")
    assert "no longer holds" in text_of(ask(stale, "yes"))
    assert "Play" not in ask(turn, "Maybe a1")["Subject"]
    assert ada.get(game)["moves"] == ["f3", "i1", "i9"]


def test_a_question_puts_its_link_before_the_other_choices(begin, latest, ask, ada):
    begin()
    question = ask(latest(ada), "d2?")
    for part in ("plain", "html"):
        text = question.get_body(part).get_content()
        assert text.rindex("?move=d2") < text.index("Your choices")


def test_help_shows_no_board_and_so_takes_no_move_for_a_later_turn(begin, play, latest, ask, ada):
    game = begin()
    turn = latest(ada)
    ask(ask(turn, "help"), "e3")
    play(game, "i1", "i9")
    for command in ("help", "games"):
        answer = ask(turn, command)
        assert "image/png" not in [part.get_content_type() for part in answer.walk()]
        ask(answer, "d2")
    assert ada.get(game)["moves"] == ["e3", "i1", "i9"]


def test_words_sent_along_reach_the_chat_only_on_a_yes(begin, play, latest, ask, ada):
    game, words = begin(), "I am in hospital for two weeks, please wait"
    question = ask(latest(ada), f"d2\n\n{words}\n\nAda")
    assert (ada.get(game)["moves"], chat()) == (["d2"], [])
    play(game, "i1", "i9")
    assert "came too late" in text_of(ask(question, "f3"))
    ask(question, "yes")
    ask(question, "yes")
    assert chat() == [words]
    # On the move's own line they make it a question, and are not lost either.
    ask(ask(ask(ask(question, "board"), "e3. Back on Monday"), "yes"), "yes")
    assert (ada.get(game)["moves"][3:], chat()) == (["e3"], [words, "Back on Monday"])


def test_a_placing_list(begin, play, latest, ask, ada):
    game = begin()
    turn = latest(ada)
    assert "You have played e3. In each of your next turns" in text_of(ask(turn, "e3, else f3, else d2"))
    play(game, "f3", "i9", "i1", "a1")
    assert ada.get(game)["moves"] == ["e3", "f3", "i9", "d2", "i1", "a1"]
    assert "Every hole of your list is taken" in text_of(ask(turn, "a1, else e3"))
    question = ask(turn, "a1, else g4, else h2")
    assert len(ada.get(game)["moves"]) == 6
    ask(question, "yes")
    assert ada.get(game)["moves"][6:] == ["g4"]


def test_a_challenge_is_accepted_or_declined(latest, post, ask, ada, ben, cleo):
    game = f"/games/{ada.post('/games', {'seats': ['ada', 'ben', 'cleo']}, expect=201)['id']}"
    mails = {each["To"]: each for each in post.take()}
    hint = ask(mails[ben.player.email], "Sure, why not")
    assert "Reply with accept or decline" in text_of(hint)
    assert "You have accepted" in text_of(ask(hint, "accept"))
    ask(mails[ben.player.email], "decline")
    assert ada.get(game)["status"] == "waiting"
    assert "You have declined" in text_of(ask(mails[cleo.player.email], "Ablehnen"))
    assert "aborted" in text_of(ask(mails[cleo.player.email], "accept"))
    assert ada.get(game)["status"] == "aborted"


def test_an_answer_reaches_only_the_offer_that_its_mail_told_of(begin, play, latest, ask, ada, ben, cleo):
    game = begin(position=APART, rated=False)
    turn = latest(ada)
    play(game, *ROUND)
    assert ask(turn, "draw")["Subject"].startswith("[Offer a draw?]")
    ask(ask(turn, "board"), "draw")
    ada.delete(f"{game}/draw")
    ada.post(f"{game}/draw")
    first = latest(ben, "Draw")
    ask(first, "decline")
    assert ada.get(game)["draw_offers"] == []
    assert "no longer stands" in text_of(ask(first, "accept"))
    cleo.post(f"{game}/draw")
    ask(first, "decline")
    question = ask(first, "accept")
    assert ada.get(game)["draw_offers"] == ["b"]
    ask(question, "yes")
    assert ada.get(game)["draw_offers"] == ["y", "b"]

    play(game, BACK[0])
    ada.post(f"{game}/takeback")
    request = latest(ben, "Takeback")
    ask(request, "decline")
    ada.post(f"{game}/takeback")
    cleo.post(f"{game}/takeback")
    question = ask(request, "accept")
    assert ada.get(game)["moves"][-1] == BACK[0]
    ask(question, "oui")
    assert ada.get(game)["moves"][-1] == "takeback:r"


def test_resigning_asks_first(begin, play, latest, ask, ada):
    game = begin(position=APART)
    turn = latest(ada)
    stale = ask(turn, "resign")
    assert "this aborts the game" in text_of(stale)
    play(game, *ROUND)
    assert "no longer holds" in text_of(ask(stale, "yes"))
    question = ask(turn, "I resign")
    assert ada.get(game)["moves"] == list(ROUND)
    assert "You have resigned" in text_of(ask(question, "yes"))
    assert ada.get(game)["moves"][-1] == "resign:r"


def test_a_reply_to_chat_is_always_chat_and_counts_once(begin, latest, ask, ada, ben, monkeypatch):
    game = begin()
    ben.post(f"{game}/chat", {"text": "Draw?"}, expect=201)
    mail, long = latest(ada, "Chat"), "Well played. " * 60 + "Really."
    for words in ("no", "dr\0aw", "help", "say resign", long):
        send(message := gmail(words, mail))
        send(message)
    assert "1000 characters at most" in text_of(ask(mail, long * 2))
    assert ask(mail, "e3")["Subject"].startswith("[Play e3?]")
    assert chat() == ["Draw?", "no", "draw", "help", "resign", long, "e3"]
    assert (ada.get(game)["moves"], ada.get(game)["draw_offers"]) == ([], [])
    monkeypatch.setattr(in_game, "MOST_CHAT_A_DAY", 6)
    assert "no more mail from you today" in text_of(ask(mail, "I am away"))


def test_the_commands_for_any_mail_and_a_handler_of_another_app(begin, post, ask, ada, monkeypatch):
    def away_for():
        until = Player.objects.get(pk=ada.player.pk).away_until
        return until and until - timezone.now()

    begin()
    seen = []
    monkeypatch.setattr(registry, "_handlers", dict(registry._handlers))
    registry.register("zz", lambda each: seen.append((each.numbers, str(each.reading.move))) or "Right")
    head = {"To": ada.player.email, "Subject": "", "Message-ID": "<a@b>"}
    send(message := reply(head | {"Reply-To": tokens.reply_address(ada.player, "zz", 7, 0)}, "Ich spiele d2"))
    send(message)
    mail = post.one(ada)
    assert "Right." in text_of(mail)
    assert "Game with ben and cleo" in text_of(ask(mail, "games"))
    assert "rematch" in text_of(ask(mail, "help"))
    assert "Say for how long" in text_of(ask(mail, "vacation"))
    assert "on vacation until" in text_of(ask(mail, "vacation 3 days"))
    assert away_for() == timedelta(days=3)
    assert "when your allowance ends" in text_of(ask(mail, "vacation 9999 days"))
    ask(mail, "back")
    assert (away_for(), seen) == (None, [((7, 0), "d2")])
    send(reply(head | {"Reply-To": tokens.general_address(ada.player)}, "e3"))
    assert "about no game" in text_of(post.one(ada))
