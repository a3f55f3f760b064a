"""The inbox is put into words when it is read."""

from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.notifications import inbox
from games.notifications.models import Notice
from games.players.models import Player
from triapon_site.operations.backups import archive
from triapon_site.processes import preparation


def texts(client):
    """By kind. The count in the page's header has to agree."""
    entries = client.every("/me/inbox")
    assert inbox.unread(client.player).count() == len(entries)
    return {each["kind"]: each["text"] for each in entries}


def test_a_deadline_is_as_it_stands_now_and_no_words_are_stored(begin, post, ada, ben):
    game = begin()
    post.traveller.shift(86400)
    assert texts(ada)["turn"].endswith("Move by Thursday 7 January, 09:30 (UTC): 2 days left.")
    ben.post(f"{game}/time", {"seconds": 3600})
    post.wait(seconds=0)
    assert texts(ada)["turn"].endswith("10:30 (UTC): 2 days 1 hour left.")
    assert set(Notice.objects.values_list("title", "text", "path")) == {("", "", "")}
    assert "ben" not in str(list(Notice.objects.values_list("data")))


def test_a_challenge_is_in_the_pages_words_and_goes_once_answered(post, ada, ben):
    clock = {"kind": "fischer", "seconds": 3 * 86400, "increment": 0}
    game = ada.post("/games", {"seats": ["ada", "ben", "bot:1"], "clock": clock}, expect=201)["id"]
    assert post.one(ben)["Subject"] == f"[Challenge] Triapon with ada and Bot 1 ({game})"
    assert "ada challenges you to a game. Unrated, 3 days in all." in texts(ben)["challenge"]
    ben.post(f"/games/{game}/join")
    assert "challenge" not in texts(ben)


@pytest.mark.parametrize(("path", "kind"), [("draw", "draw_offered"), ("takeback", "takeback_asked")])
def test_a_request_goes_once_answered_or_withdrawn(begin, play, post, ada, ben, cleo, path, kind):
    game = begin()
    play(game, "e3")
    ada.post(f"{game}/{path}")
    post.wait(seconds=0)
    assert kind in texts(ben)
    ben.post(f"{game}/{path}")
    assert (kind in texts(ben), kind in texts(cleo)) == (False, True)
    cleo.delete(f"{game}/{path}")
    assert kind not in texts(cleo)


def test_news_stays_after_the_game(begin, post, ada, ben):
    ben.post(f"{begin()}/resign")
    assert texts(ada) == {"started": "You play Red. Unrated, 3 days a move."}


def test_more_entries_take_no_more_queries(begin, play, post, ada, ben):
    counts = []
    for _ in range(2):
        game = begin()
        play(game, "e3", "a1", "i9")
        ben.post(f"{game}/chat", {"text": "hello"}, expect=201)
        ben.post(f"{game}/draw")
        post.wait(seconds=0)
        with CaptureQueriesContext(connection) as queries:
            entries = ada.get("/me/inbox")["results"]
        counts.append(len(queries))
    assert (len(entries), counts) == (8, [5, 5])


def test_stored_words_show_only_where_nothing_can_be_rendered(begin, ada):
    old = {"player": ada.player, "is_new": False, "in_inbox": True, "title": "Then", "text": "As it was."}
    topic = begin()[-8:]
    Notice.objects.create(kind="retired", **old)
    Notice.objects.create(kind="plan_lapsed", topic=topic, data={"reason": "a move was taken back"}, **old)
    Notice.objects.create(kind="move_refused", topic=topic, data={"reason": "e3 is taken"}, **old)
    shown = texts(ada)
    assert shown["retired"] == "As it was."
    assert shown["plan_lapsed"] == "Your plan no longer applies: a move was taken back."
    assert shown["move_refused"] == "e3 is taken."


@pytest.mark.django_db(transaction=True)
def test_the_inboxes_of_the_last_release_still_show(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    released = Path(__file__).parents[2] / "data" / "sites" / "0.1.0.backup"
    try:
        archive.load(released, archive.read_manifest(released))
    finally:
        preparation.migrate()
    shown = [entry for player in Player.objects.all() for entry in inbox.render(inbox.entries(player))]
    assert {"started", "turn", "finished", "chat"} <= {entry.kind for entry in shown}
    stored = Notice.objects.in_bulk()
    for entry in shown:
        assert (entry.title, entry.path) == (
            stored[entry.id].title.replace("bot:", "Bot "),
            stored[entry.id].path,
        )
    assert "Grüezi" in [entry.text for entry in shown]
    assert any(entry.text.endswith("Your rating went from 1500 to 1672 (+172).") for entry in shown)
