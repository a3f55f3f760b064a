"""A challenge's message is chat."""

import json
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.notifications.models import Notice
from games.play.chat import chat_messages
from games.play.models import ChatMessage, Game
from games.players.models import Player, Report
from tests.support.clients import PASSWORD
from tests.support.games import Match

WORDS = "Revenge for <Tuesday>?"


def challenge(*seats, message=WORDS):
    return Match(*seats, join=False, message=message)


def inbox(client):
    return json.dumps(client.every("/me/inbox"))


def test_it_comes_with_the_challenge_and_begins_the_chat(post, ada, ben, dan):
    match = challenge(ada, ben, "open", message=" Revenge for\r\n\n<Tuesday>? ")
    post.wait(minutes=30)
    (notice,) = ben.every("/me/inbox")
    assert f"Their message: “{WORDS}”" in notice["text"]
    letter = post.one(ben)
    assert WORDS in letter.get_body("plain").get_content()
    assert "Revenge for &lt;Tuesday&gt;?" in letter.get_body("html").get_content()
    assert [(each["author"], each["text"]) for each in ben.every(f"{match.url}/chat")] == [("ada", WORDS)]
    dan.get(f"{match.url}/chat", expect=403)
    assert "Revenge" not in json.dumps([dan.get(match.url), dan.get("/lobby")])


def test_it_is_short_and_may_be_empty(ada, ben):
    wish = {"seats": ["me", "ben", "bot:1"]}
    assert "message" in ada.post("/games", wish | {"message": "x" * 301}, expect=400)["errors"]
    for nothing in (None, "", " \n"):
        ada.post("/games", wish | {"message": nothing}, expect=201)
    assert (ChatMessage.objects.count(), Game.objects.count()) == (0, 3)


def test_it_counts_against_the_limit_on_chat(ada, ben, rate_limits, time):
    match = challenge(ada, ben, "bot:1")
    for _ in range(chat_messages.MESSAGES.most - 1):
        ada.post(f"{match.url}/chat", {"text": "Well?"}, expect=201)
    ada.post("/games", {"seats": ["me", "ben", "bot:1"], "message": WORDS}, expect=429)
    assert Game.objects.count() == 1


def test_a_block_takes_it_away(post, ada, ben):
    match = challenge(ada, ben, "bot:1")
    post.wait(minutes=30)
    assert ("Revenge" in inbox(ben), len(post.take(ben))) == (True, 1)
    challenge(ada, ben, "bot:1")
    ben.post("/players/ada/block", expect=204)
    post.wait(minutes=30)
    assert (post.take(ben), ben.every(f"{match.url}/chat"), ben.every("/me/inbox")) == ([], [], [])


def test_it_can_be_reported_after_declining(ada, ben):
    match = challenge(ada, ben, "bot:1")
    ben.post(f"{match.url}/decline")
    (said,) = ben.every(f"{match.url}/chat")
    ben.post("/reports", {"player": "ada", "game": match.id, "message": said["id"]}, expect=201)
    assert Report.objects.get().message_id == said["id"]


def test_a_muted_player_challenges_only_without_one(ada, ben):
    Player.objects.filter(username="ada").update(muted_until=timezone.now() + timedelta(days=1))
    wish = {"seats": ["me", "ben", "bot:1"]}
    ada.post("/games", wish | {"message": WORDS}, expect=403)
    assert not Game.objects.exists()
    ada.post("/games", wish, expect=201)


def test_one_that_staff_have_hidden_leaves_the_challenge(post, ada, ben):
    challenge(ada, ben, "bot:1")
    ChatMessage.objects.update(is_hidden=True)
    post.wait(minutes=30)
    assert "challenges you" in inbox(ben)
    assert "Revenge" not in inbox(ben) + post.one(ben).get_body("plain").get_content()


def test_it_is_exported_and_erased_with_its_author(post, ada, ben):
    match = challenge(ada, ben, "bot:1")
    post.wait(minutes=30)
    assert [each["text"] for each in ada.get("/me/export")["chat"]] == [WORDS]
    ada.delete("/me", {"password": PASSWORD}, expect=204)
    assert ben.every(f"{match.url}/chat") == []
    assert "Revenge" not in json.dumps([list(Notice.objects.values()), ben.get("/me/export")], default=str)


def test_it_is_not_mailed_to_a_strangers_address(post, ada):
    challenge(ada, "zoe@example.net", "bot:1")
    post.wait(minutes=30)
    (letter,) = post.take()
    assert "Revenge" not in letter.get_body("plain").get_content() + letter.get_body("html").get_content()


def test_an_inbox_of_many_takes_no_more_queries(post, ada, ben):
    counts = []
    for _ in range(3):
        challenge(ada, ben, "bot:1")
        post.wait(minutes=1)
        with CaptureQueriesContext(connection) as queries:
            assert inbox(ben).count("Revenge") == len(counts) + 1
        counts.append(len(queries))
    assert counts[1] == counts[2]
