"""The order of searches. A stand-in for the search notes who was served, and lets its time pass."""

from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import pytest
from django.db import connection

from games.engine import NAMES
from games.engine.beginner import beginner_move
from games.play.analysis import advice
from games.play.bots import playing, search_queue
from games.play.models import Game, Hint, Review, Search
from games.play.tasks import play_bot
from games.search.levels import LEVELS
from tests.support.clients import Client
from tests.support.games import APART, ROUND, Match


@pytest.fixture
def served(monkeypatch, time):
    """The ids of the games in which a bot has searched, in order."""
    order, play = [], playing.play_bot_move

    def note(*, game_id, ply, level):
        order.append(game_id)
        # A machine four times as slow as the queue assumes.
        time.shift(0.02 + 4 * LEVELS[level].nodes / playing.NODES_A_SECOND)
        play(game_id=game_id, ply=ply, level=level)

    monkeypatch.setattr(playing, "play_bot_move", note)
    monkeypatch.setattr(playing, "_choose", lambda history, level: beginner_move(history, Random(1)))
    return order


@pytest.fixture
def against(time):
    def start(client, level, count=1):
        """Games in which two bots are to move."""
        time.shift(0.001)
        return [Match(f"bot:{level}", f"bot:{level}", client).id for _ in range(count)]

    return start


def step(worker, count=1):
    """Take messages in the broker's order."""
    for _ in range(count):
        worker.run("none")
        job = next(job for job in worker.held if job[3] != "default")
        worker.held.remove(job)
        job[1].run(*job[2])


def test_a_cheap_bot_overtakes_sixty_dear_ones_and_none_is_forgotten(ada, ben, worker, served, against):
    dear = against(ada, 8, 60)
    step(worker)
    (cheap,) = against(ben, 2)
    worker.run("bots")
    assert served[1:3] == [cheap, cheap]
    assert sorted(served) == sorted([*dear, cheap] * 2)
    assert Search.objects.count() == 2


def test_a_cheap_bot_overtakes_many_players_dear_ones(ada, worker, served, against):
    for number in range(5):
        against(Client.for_new_player(f"p{number}"), 8, 2)
    step(worker, 7)
    cheap = against(ada, 2)
    step(worker, 2)
    assert served[7:] == cheap * 2


@pytest.mark.parametrize("level", [2, 8])
def test_players_are_served_in_turn(ada, ben, cleo, worker, served, against, level):
    owners = {game: each.name for each in (ada, ben, cleo) for game in against(each, level, 4)}
    worker.run("bots")
    assert [owners[game] for game in served] == ["ada", "ben", "cleo"] * 8


def test_a_game_does_not_wait_behind_an_opponents_other_games(ada, ben, worker, served, against, time):
    against(ada, 8, 5)
    step(worker)
    time.shift(-1)
    shared = Match("bot:8", ada, ben).id
    time.shift(1)
    step(worker)
    assert served[1] == shared


def test_a_flood_of_cheap_searches_does_not_starve_a_dear_one(ada, worker, served, against, time):
    (dear,) = against(ada, 8)
    for _ in range(16):
        against(ada, 2)
        step(worker, 2)
        time.shift(5)
    assert 2 < served.index(dear) <= 2 * (2 * search_queue.ALLOWANCE / 5 + 1)


def test_a_game_that_fails_holds_up_no_other_and_is_tried_again(
    ada, worker, served, against, monkeypatch, time
):
    (broken,), (sound,) = against(ada, 2), against(ada, 2)
    with monkeypatch.context() as patch:
        patch.setattr(playing, "play_bot_move", lambda **arguments: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            step(worker)
    worker.run("bots")
    assert served == [sound, sound]
    time.shift(60)
    worker.sweep()
    assert served[2:] == [broken, broken]


def test_a_message_of_the_last_release_is_answered(ada, served, against):
    (game,) = against(ada, 4)
    assert play_bot.name == "play_bot"
    play_bot.run(game, 0, 4)
    assert Game.objects.get().ply == 1


@pytest.mark.django_db(transaction=True)
def test_workers_that_start_together_take_different_games_of_different_players(ada, ben, worker, monkeypatch):
    owners = {Match("bot:8", each, "bot:1").id: each.name for each in (ada, ada, ada, ada, ben, ben)}
    start, searching, taken = Barrier(4), Barrier(4), []

    def search(*, game_id, ply, level):
        taken.append(game_id)
        searching.wait(60)

    def work(game_id):
        start.wait(60)
        try:
            play_bot.run(game_id, 0, 8)
        finally:
            connection.close()

    monkeypatch.setattr(playing, "play_bot_move", search)
    monkeypatch.setattr(search_queue, "LEASE", 100)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, list(owners)[:4]))
    assert sorted(owners[game] for game in set(taken)) == ["ada", "ada", "ben", "ben"]


def test_hints_are_served_in_turn_and_before_reviews(ada, ben, cleo, worker, time, monkeypatch):
    order = []

    def compute(model, key):
        order.append((model, model.objects.get(pk=key).asked_by_id))
        model.objects.filter(pk=key).update(due_at=None)
        time.shift(1)

    monkeypatch.setattr(advice, "compute_hint", lambda key: compute(Hint, key))
    monkeypatch.setattr(advice, "compute_review", lambda key: compute(Review, key))
    for _ in range(2):
        match = Match(ada, ben, cleo, position=APART)
        match.play(*ROUND)
        for client in (ada, ben, cleo):
            client.post(f"{match.url}/draw")
        ada.post(f"{match.url}/review", expect=202)
    # As one that was asked for before an upgrade.
    Review.objects.filter(pk=match.id).update(asked_by=None)
    for client, hole in zip((ada, ada, ada, ben), NAMES, strict=False):
        time.shift(0.01)
        client.post("/hints", {"moves": [hole]}, expect=202)
    worker.run("analysis")
    assert order[:4] == [(Hint, client.player.pk) for client in (ada, ben, ada, ada)]
    assert set(order[4:]) == {(Review, ada.player.pk), (Review, None)}
