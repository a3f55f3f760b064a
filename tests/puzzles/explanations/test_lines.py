"""The lines to step through: which they are, and how the API and a page without scripts give them."""

import pytest

from games.engine import Move, Position, play, play_unchecked
from games.engine.moves import generate
from games.search.prover.goal import Situation
from puzzles.explanations.themes import threats
from puzzles.proofs import variations
from puzzles.proofs.types import read_lines
from tests.puzzles.examples import add, own_moves, prove_all, prover, shipped_one, the_set, wrong_move


def test_a_solve_and_giving_up_both_bring_the_lines(anyone, attempt):
    [puzzle] = add(shipped_one("p6x34tx5h"))
    own = own_moves(puzzle)
    assert (
        attempt(anyone, puzzle, own[:1])["lines"]
        is attempt(anyone, puzzle, [wrong_move(puzzle)])["lines"]
        is None
    )
    lines = attempt(anyone, puzzle, own)["lines"]
    assert lines == anyone.post(f"/puzzles/{puzzle.pk}/solution")["lines"]
    assert [move["move"] for move in lines[0]["moves"]] == puzzle.solution.split()
    assert {key: value for key, value in lines[1].items() if key != "moves"} == {
        "role": "defence",
        "title": "If Blue plays g4-g3",
        "branch": 1,
        "explanation": "With g4-g3, Blue blocks g3, where Yellow would capture with c1-g3. "
        "Red has nothing better than d1-e1. "
        "With h4-f3xd2, Yellow makes the Triad c1 f3 i5 (long) and takes d2 from Blue.",
    }
    for line in lines:
        position = Position.from_text(puzzle.position)
        for step in line["moves"]:
            assert step["colour"] == position.turn.letter
            position = play(position, Move.from_text(step["move"]))
            assert (step["position"], step["move"] in step["note"]) == (str(position), True)


def test_a_defence_shows_its_danger(anyone, db):
    [puzzle] = add(shipped_one("pah5pvmod"))
    danger = anyone.post(f"/puzzles/{puzzle.pk}/solution")["lines"][1]
    assert (danger["role"], danger["branch"]) == ("danger", 0)
    assert Position.from_text(danger["moves"][-1]["position"]).material(puzzle.start().solver) == 4


def test_a_page_without_scripts_tells_the_defences(client, worker):
    [puzzle] = add(shipped_one("p6x34tx5h"))
    prove_all()
    first, last = own_moves(puzzle)
    assert "If Blue plays" not in client.post(f"/puzzles/{puzzle.pk}", {"move": first}).text
    assert "If Blue plays g4-g3" in client.post(f"/puzzles/{puzzle.pk}", {"moves": first, "move": last}).text


@pytest.mark.once
def test_every_way_to_stop_the_keys_threats_is_among_the_lines():
    checked = 0
    for one in the_set()[::20]:
        lines = [one.solution, *read_lines(one.variations)]
        if one.goal.kind == "defend" or one.goal.within == 1 or len(lines) > variations.MOST_DEFENCES:
            continue
        solver, keyed = one.position.turn, play_unchecked(one.position, one.solution[0])

        def left(reply, keyed=keyed, solver=solver):
            return frozenset(
                threats(keyed, solver).keys() - threats(play_unchecked(keyed, reply), solver).keys()
            )

        ways = {left(reply) for reply in generate(keyed)} - {frozenset()}
        assert ways <= {left(line[1]) for line in lines}, one.id
        checked += len(ways)
    assert checked > 50


def test_a_solution_stands_when_its_variations_are_too_dear():
    one = shipped_one("pfz2pkbfe")
    prover().allow(1)
    assert variations.find(prover(), Situation.start(one.position, one.goal), one.solution) == []
    prover().allow(None)
