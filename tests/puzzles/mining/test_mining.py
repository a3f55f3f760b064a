import io
from datetime import timedelta
from itertools import islice

import pytest
import time_machine
from django.core.management import call_command
from django.utils import timezone

from games.engine import Position
from games.play.models import Game
from games.search.prover.goal import Situation
from puzzles.catalog import curation
from puzzles.mining import batches, finder, selection, selfplay, site_games
from puzzles.models import Ledger, Puzzle
from puzzles.proofs import worker as proof_worker
from tests.puzzles import examples
from tests.puzzles.examples import CAPTURE, ELIMINATE, TWICE, WIN, proved, the_set

BARE = examples.example("b/br/.../.b../...../....../..y.rb./.....y../ryr.y....", "r", "capture", 1, 1)


@pytest.fixture
def prover():
    examples.prover().allow(None)
    return examples.prover()


@pytest.mark.parametrize("one", [CAPTURE, ELIMINATE, WIN], ids=lambda one: one.kind)
def test_the_finder_finds_the_goal_of_a_position(prover, one):
    found = finder.find(prover, Position.from_text(one.position))
    assert (found.goal, str(found.solution[0])) == (one.goal, one.key)


@pytest.mark.parametrize(
    ("one", "flaw"),
    [
        (TWICE, None),
        (TWICE._replace(within=3), "there is a shorter solution"),
        (CAPTURE._replace(within=1), "the goal is not forced"),
        (WIN._replace(kind="defend", within=1), "more than one first step works"),
        (BARE, "no wrong move is tempting"),
    ],
)
def test_what_makes_a_puzzle_good(prover, one, flaw):
    assert finder.flaw(prover, Situation.start(Position.from_text(one.position), one.goal)) == flaw


def test_a_position_is_a_candidate_once_whatever_its_goal(db):
    assert curation.add_candidates([proved(TWICE)], source="game") == 1
    assert curation.add_candidates([proved(TWICE._replace(within=3)), proved(WIN)], source="game") == 1


def test_deeper_puzzles_start_with_higher_ratings():
    means = []
    for within in (1, 2, 3):
        ratings = [one.rating for one in the_set() if one.goal.within == within]
        means.append(sum(ratings) / len(ratings))
    assert means[0] + 200 < means[1] < means[2] - 200


def test_a_varied_pick_favours_rare_goals():
    def of(kind, within):
        return [
            curation.unsaved_puzzle(one)
            for one in the_set()
            if (one.goal.kind, one.goal.within) == (kind, within)
        ]

    picked = selection.varied([*of("defend", 1), *of("defend", 2), *of("win", 2)[:3]], 17)
    assert [sum((p.kind, p.within) == goal for p in picked) for goal in [("win", 2), ("defend", 2)]] == [
        3,
        10,
    ]


@pytest.mark.once
def test_mining_adds_candidates_on_several_cores(db):
    Ledger.objects.create(pk=1, seed=0)
    call_command("puzzles", "mine", "--games=2", "--jobs=2", stdout=(out := io.StringIO()))
    mined = list(Puzzle.objects.all())
    assert {(puzzle.status, puzzle.source) for puzzle in mined} == {("candidate", "self-play")}
    assert out.getvalue().startswith(f"Added {len(mined)} candidates")
    assert not list(batches.verify(mined))


def test_mining_resumes_where_it_was_interrupted(db, monkeypatch):
    seeds = []
    monkeypatch.setattr(selfplay, "mine_game", lambda seed: seeds.append(seed) or [the_set()[seed]])
    Ledger.objects.create(pk=1, seed=0)
    list(islice(batches.mine(batches.open_batch(5), 1), 2))
    list(islice(batches.mine(batches.open_batch(None), 1), 1))
    call_command("puzzles", "mine", "--games=5", "--jobs=1", stdout=io.StringIO())
    assert seeds == [0, 1, 2, 3, 4]
    call_command("puzzles", "mine", "--games=1", stdout=io.StringIO())
    assert (seeds[5:], Puzzle.objects.count()) == ([5], 6)


def finished_game(creator, one, **fields):
    """A game that ran through the solution of the example."""
    moves = " ".join(map(str, proved(one).solution))
    terms = {"clock_seconds": 3600, "bot_level": 1, "status": "finished", "ended_at": timezone.now()} | fields
    return Game.objects.create(creator=creator.player, start=one.position, move_text=moves, **terms)


@pytest.mark.parametrize("slice_seconds", [0, 0.3])
def test_a_worker_mines_finished_public_games_once(ada, worker, monkeypatch, slice_seconds):
    monkeypatch.setattr(proof_worker, "SLICE_SECONDS", slice_seconds)
    Ledger.current()
    now = timezone.now()
    games = [finished_game(ada, one, ended_at=now) for one in (CAPTURE, WIN)]
    finished_game(ada, ELIMINATE, private=True)
    finished_game(ada, TWICE, status="aborted")
    Game.objects.filter(pk=finished_game(ada, TWICE).pk).update(move_text="a1-i9")
    with time_machine.travel(now + 2 * site_games.SETTLING):
        worker.sweep()
        found = Puzzle.objects.values_list("pk", "status", "game_id")
        assert set(found) == {
            (proved(one).id, "candidate", game.pk) for one, game in zip((CAPTURE, WIN), games, strict=True)
        }
    with time_machine.travel(now + timedelta(hours=1)):
        worker.sweep("default")
        assert not worker.held
