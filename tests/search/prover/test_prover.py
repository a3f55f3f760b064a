import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from games.engine import Position, legal_moves
from games.search.prover.goal import Goal, InvalidGoal, Kind, Outcome, Situation
from games.search.prover.proof import Prover, TooDeep
from tests.puzzles.examples import CAPTURE, FROM_THE_RULES, TWICE, WIN
from tests.search.prover import brute
from tests.search.prover.cramped import cramped_position


@pytest.fixture(scope="module")
def prover():
    return Prover()


def start_of(example):
    return Situation.start(Position.from_text(example.position), example.goal)


def cramped(kind, rng):
    within = rng.choice([1, 2, 2] if kind is Kind.DEFEND else [1, 2, 2, 3])
    captures = rng.randint(1, within) if kind is Kind.CAPTURE else None
    return Situation.start(cramped_position(rng), Goal.of(kind, within, captures))


def rounds(situation):
    """Every way for the opponents to answer."""
    if situation.position.turn is situation.solver or situation.outcome is not Outcome.OPEN:
        yield situation
        return
    for move in legal_moves(situation.position):
        yield from rounds(situation.after(move))


@pytest.mark.parametrize("example", FROM_THE_RULES, ids=lambda example: example.kind)
def test_the_examples_of_the_rules_have_their_one_first_move(prover, example):
    start = start_of(example)
    assert [str(move) for move in prover.moves(start.position) if prover.is_correct(start, move)] == [
        example.key
    ]


@pytest.mark.parametrize("kind", Kind)
def test_every_verdict_is_that_of_brute_force(prover, kind):
    rng, seen = Random(kind.value), Counter()
    for _ in range(130):
        situation = cramped(kind, rng)
        moves = legal_moves(situation.position)
        assert set(prover.moves(situation.position)) == set(moves)
        for move in rng.sample(moves, min(len(moves), 4)):
            verdict = prover.is_correct(situation, move)
            assert verdict == brute.is_correct(situation, move), f"{situation} {move}"
            seen[verdict, situation.goal.within > 1] += 1
    assert min(seen[True, True], seen[False, True], seen[False, False]) >= 5, seen


@pytest.mark.parametrize("example", [CAPTURE, TWICE, WIN], ids=["capture", "two captures", "win"])
def test_verdicts_on_an_open_board_are_those_of_brute_force(prover, example):
    start = start_of(example)
    for move in legal_moves(start.position):
        assert prover.is_correct(start, move) == brute.is_correct(start, move), move


def test_the_last_placement_is_proved_too(prover):
    position = Position.from_text("r/../.../y..b/y..y./.....b/r.r..../....y.b./r........ b 0,0,1 0 standard")
    start = Situation.start(position, Goal.of(Kind.DEFEND, 1))
    verdicts = {move: prover.is_correct(start, move) for move in legal_moves(position)}
    assert verdicts == {move: brute.is_correct(start, move) for move in verdicts}
    assert set(verdicts.values()) == {True, False}


@pytest.mark.parametrize("kind", Kind)
def test_replies_refute_a_wrong_move_and_resist_a_correct_one_longest(prover, kind):
    def ease(situation):
        """What the opponents want least of: moves that the solver can spare, then correct steps."""
        goal = situation.goal
        sooner = (replace(situation, goal=replace(goal, within=n)) for n in count(1))
        quickest = situation if kind is Kind.DEFEND else next(filter(prover.is_forced, sooner))
        return -quickest.goal.within, prover.correct_steps(quickest, 4)

    rng, seen = Random(f"replies {kind}"), Counter()
    while min(seen[True], seen[False]) < 8:
        situation = cramped(kind, rng)
        move = rng.choice(legal_moves(situation.position))
        answer, after = prover.answer(situation, move), situation.after(move)
        for reply in answer.replies:
            assert reply in legal_moves(after.position)
            after = after.after(reply)
        assert answer.is_correct == prover.is_correct(situation, move)
        if after.outcome is not Outcome.OPEN:
            assert answer.is_correct == (after.outcome is Outcome.MET)
            continue
        assert after.position.turn is situation.solver
        assert prover.is_forced(after) == answer.is_correct
        if answer.is_correct:
            assert ease(after) == min(map(ease, rounds(situation.after(move))))
            assert answer.length == -ease(after)[0]
        seen[answer.is_correct] += 1


def test_replies_do_not_depend_on_what_was_proved_before(prover):
    start = start_of(TWICE._replace(within=3))
    moves = prover.moves(start.position)
    assert [prover.answer(start, move) for move in moves] == [Prover().answer(start, move) for move in moves]


def test_a_proof_stops_at_its_allowance_and_leaves_no_false_verdict():
    prover, start = Prover(), start_of(TWICE._replace(within=3))
    for allowance in (10, 100, 300):
        prover.allow(allowance)
        with pytest.raises(TooDeep):
            prover.correct_steps(start, 99)
    prover.allow(None)
    moves = prover.moves(start.position)
    assert [prover.is_correct(start, m) for m in moves] == [Prover().is_correct(start, m) for m in moves]


@pytest.mark.parametrize(
    ("kind", "within", "captures"),
    [
        ("capture", 2, None),
        ("capture", 2, 0),
        ("capture", 2, 3),
        ("win", 0, 0),
        ("win", 9, 0),
        ("defend", 2, 2),
    ],
)
def test_a_senseless_goal_is_refused(kind, within, captures):
    with pytest.raises(InvalidGoal):
        Goal.of(Kind(kind), within, captures)


def test_another_process_proves_from_the_cache():
    script = (
        "from games.engine import Position\n"
        "from games.search.prover import goal, proof, tree\n"
        f"start = goal.Situation.start(Position.from_text({TWICE.position!r}), goal.Goal('capture', 2, 2))\n"
        "print(proof.Prover().correct_steps(start, 9), sum(tree.keeps.stats.cache_hits.values()))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["1", "1"], done.stderr
