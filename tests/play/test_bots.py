import pytest

from games.play.bots import playing
from tests.support.games import Match


def test_bots_answer_in_a_worker_never_in_the_request(ada, worker):
    match = Match(ada, "bot:1", "bot:1")
    assert match.play("e3")["ply"] == 1
    worker.run()
    assert (match.state["ply"], match.state["turn"]) == (3, "r")


def test_a_searching_bot_has_its_own_queue(ada, worker):
    match = Match("bot:4", ada, "bot:1")
    worker.run("default")
    assert match.state["ply"] == 0
    worker.run("bots")
    assert match.state["ply"] == 1


def test_the_sweep_wakes_a_bot_whose_task_was_lost(ada, worker, time):
    match = Match("bot:1", ada, "bot:1")
    worker.lose_everything()
    time.shift(60)
    worker.sweep()
    assert match.state["ply"] == 1


def test_a_task_that_runs_twice_moves_once(ada):
    match = Match("bot:1", "bot:1", ada)
    for _ in range(2):
        playing.play_bot_move(game_id=match.id, ply=0, level=1)
    assert match.state["ply"] == 1


def test_a_bot_never_times_out_and_moves_even_if_no_searching_worker_runs(ada, worker, time):
    match = Match("bot:8", ada, "bot:1", clock={"seconds": 3600})
    time.shift(2 * 3600)
    worker.sweep("default")
    assert (match.state["ply"], match.statuses) == (1, ["playing"] * 3)


@pytest.mark.parametrize("fault", [lambda *arguments: 1 / 0, lambda *arguments: playing.Move(0, 44)])
def test_a_fault_in_the_search_does_not_stop_the_game(ada, worker, monkeypatch, fault):
    monkeypatch.setattr("games.search.bot.choose_move", fault)
    match = Match("bot:5", ada, "bot:1")
    worker.run()
    assert match.state["ply"] == 1
