import json
import threading
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from games.engine import Reason, Result
from games.engine.record import Record, split_records
from games.play.archive import export
from games.play.game import endings
from games.play.game.locked_game import lock_game
from games.service import heartbeat
from tests.support.archive import finished, ids
from tests.support.games import APART, CAPTURE, OPENING, Match


def lines(client, query=""):
    """The games, and where the next export begins."""
    answer = client.send("GET", f"/games/export?{query}", HTTP_ACCEPT="application/x-ndjson")
    assert answer["Content-Type"] == "application/x-ndjson"
    return [json.loads(line) for line in answer.getvalue().splitlines()], answer["Triapon-Until"]


def test_games_come_as_they_finished_a_batch_at_a_time(
    time, monkeypatch, django_assert_num_queries, anyone, ada, ben, cleo
):
    monkeypatch.setattr(export, "BATCH", 2)
    slow, running = Match(ada, ben, cleo), Match(ada, ben, cleo)
    slow.play(*OPENING)
    games = []
    for options in ({"position": APART, "moves": [CAPTURE]}, {"private": True}, {}, {}):
        time.shift(timedelta(milliseconds=100))
        games.append(finished(ada, ben, cleo, ranks=(1, 1, 1), **options))
    time.shift(timedelta(milliseconds=100))
    for leaver in (ben, cleo):
        leaver.post(f"{slow.url}/resign")
    order = [each.id for each in (*games, slow)]
    found = lines(ada, "player=ben")[0]
    assert ids(found) == order
    assert found[0] | {"ended_at": None} == ada.get(f"{games[0].url}?legal_moves=false") | {"ended_at": None}
    assert ids(lines(anyone)[0]) == [each for each in order if each != games[1].id]
    assert ids(lines(ada, f"finished_after={found[2]['ended_at']}")[0]) == order[3:]
    assert ids(lines(ada, "status=active")[0]) == [running.id]

    pieces = iter(ada.send("GET", "/games/export").streaming_content)
    with django_assert_num_queries(0):
        records = [next(pieces), next(pieces)]
    with django_assert_num_queries(4):
        records += pieces
    assert records == [ada.send("GET", f"/games/{each}/record").content + b"\n" for each in order]
    parted = split_records(b"".join(records).decode())
    assert [each.headers["Site"][-8:] for each in parted] == order
    assert Record.from_text(parted[-1].text).replay.history.result.ranks == (1, 3, 2)


@pytest.mark.once
def test_the_analysis_board_opens_one_game_of_an_export(pages, ada, ben, cleo):
    finished(ada, ben, cleo, moves=OPENING)
    finished(ben, ada, cleo, position=APART, moves=[CAPTURE])

    def opened(form):
        file = SimpleUploadedFile("games", ada.send("GET", f"/games/export?format={form}").getvalue())
        return pages().post("/analysis", {"file": file, "game": 2})

    page = opened("records")
    assert (len(page.context["games"]), page.context["board_state"]["move"]) == (2, CAPTURE)
    assert "download the games as records" in opened("ndjson").text


def test_a_program_fetches_only_what_has_finished_since_its_last_visit(ada, ben, cleo):
    first, later = finished(ada, ben, cleo), Match(ada, ben, cleo)
    found, until = lines(ada)
    assert ids(found) == [first.id]
    found, until = lines(ada, f"finished_after={until}")
    assert found == []
    for player in (ada, ben, cleo):
        player.post(f"{later.url}/draw")
    found, until = lines(ada, f"finished_after={until}")
    assert ids(found) == [later.id]
    assert lines(ada, f"finished_after={until}")[0] == []


@pytest.mark.services
def test_a_game_whose_end_is_committed_late_is_not_missed(transactional_db, worker, ada, ben, cleo):
    # A running site has this row, for whose making the two games would otherwise wait on each other.
    heartbeat.current()
    slow, has_ended, may_commit = Match(ada, ben, cleo), threading.Event(), threading.Event()

    def end_slowly():
        with lock_game(slow.id) as locked:
            endings.finish(locked, Result(Reason.QUIET, (1, 1, 1)))
            has_ended.set()
            may_commit.wait(60)
        connection.close()

    (thread := threading.Thread(target=end_slowly)).start()
    assert has_ended.wait(60)
    try:
        quick = finished(ada, "bot:1", "bot:1")
        before, until = lines(ada)
    finally:
        may_commit.set()
        thread.join()
    assert ids(before + lines(ada, f"finished_after={until}")[0]) == [slow.id, quick.id]


@pytest.mark.once
def test_long_exports_leave_threads_for_moves(monkeypatch, ada, ben, cleo):
    monkeypatch.setattr(export, "BATCH", 1)
    finished(ada, ben, cleo)
    finished(ben, ada, cleo)
    under_way = [ada.send("GET", "/games/export") for _ in range(3)]
    assert ada.get("/games/export", expect=429)["code"] == "rate_limited"
    assert len(lines(ada, "player=ada&colour=r")[0]) == 1
    under_way.pop().getvalue()
    assert len(lines(ada)[0]) == 2
    for answer in under_way:
        answer.getvalue()
