import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import Position, Replay
from games.search.prover.goal import Outcome
from puzzles.models import Attempt, Puzzle
from tests.puzzles import examples
from tests.puzzles.examples import add, from_the_set, own_moves, wrong_move

KINDS = [("capture", 1), ("capture", 3), ("defend", 1), ("defend", 2), ("eliminate", 2), ("win", 3)]


def test_a_puzzle_shows_nothing_of_its_solution(anyone, puzzle):
    shown = anyone.get(f"/puzzles/{puzzle.pk}")
    assert shown["position"] == examples.CAPTURE.position
    assert shown["goal"] == {"kind": "capture", "count": 1, "within": 2}
    assert shown["task"] == "Blue to capture a marble in 2 moves"
    assert shown["themes"] is None
    assert "h3" not in str(shown | {"id": ""})


def test_pictures(anyone, puzzle):
    assert anyone.send("GET", f"/puzzles/{puzzle.pk}/board.svg").content.startswith(b"<svg")
    assert anyone.send("GET", f"/puzzles/{puzzle.pk}/board.png").content.startswith(b"\x89PNG")


@pytest.mark.parametrize(("kind", "within"), KINDS)
def test_a_visitor_plays_the_solution_through(anyone, attempt, kind, within):
    [puzzle] = add(from_the_set(kind, within))
    own, line = own_moves(puzzle), []
    for played in range(1, within + 1):
        answer = attempt(anyone, puzzle, own[:played])
        line += [own[played - 1], *answer["replies"]]
        assert answer["status"] == ("solved" if played == within else "correct")
        assert answer["position"] == str(Replay.from_moves(puzzle.start().position, line).history.position)
        assert (answer["themes"] is None) == (answer["explanation"] is None) == (played < within)
    assert line == puzzle.solution.split()
    assert not anyone.http.cookies


@pytest.mark.parametrize(
    "one",
    [
        examples.TWICE._replace(within=3),
        examples.WIN._replace(within=3),
        ("capture", 2, "blockers"),
        ("defend", 2),
    ],
    ids=["slower captures", "slower wins", "blockers", "defence"],
)
@pytest.mark.once
def test_every_move_that_keeps_the_goal_forced_is_accepted_at_every_step(anyone, worker, one):
    [puzzle] = add(one if isinstance(one, examples.Example) else from_the_set(*one))
    examples.prove_all()
    prover, accepted = examples.prover(), 0
    prover.allow(None)
    waiting = [([], puzzle.start())]
    while waiting:
        line, situation = waiting.pop()
        moves = prover.moves(situation.position)
        onward = []
        for move in moves[:: 1 + len(moves) // 60]:
            answer = anyone.post(f"/puzzles/{puzzle.pk}/attempts", {"moves": [*line, str(move)]})
            assert (answer["status"] != "wrong") == prover.is_correct(situation, move)
            accepted += answer["status"] != "wrong"
            if answer["status"] == "correct":
                after = situation.after(move, *prover.answer(situation, move).replies)
                onward.append(([*line, str(move)], after))
        waiting += onward[-2:]
    assert accepted >= puzzle.within


def test_a_wrong_move_gets_its_refutation(anyone, puzzle):
    move = wrong_move(puzzle)
    answer = anyone.post(f"/puzzles/{puzzle.pk}/attempts", {"moves": [move]})
    assert (answer["status"], len(answer["replies"])) == ("wrong", 2)
    assert answer["explanation"].startswith(f"After {move}")
    replay = Replay.from_moves(Position.from_text(puzzle.position), [move, *answer["replies"]])
    after = puzzle.start().after(*(entry for _, entry in replay.line))
    assert after.outcome is Outcome.MISSED or not examples.prover().is_forced(after)


def test_moves_after_a_wrong_one_do_not_hide_it(ada, puzzle):
    move = wrong_move(puzzle)
    answer = ada.post(f"/puzzles/{puzzle.pk}/attempts", {"moves": [move, "a1-a1"]})
    assert (answer["status"], answer["moves"], answer["rated"]) == ("wrong", [move], True)


def test_moves_and_ids_are_read_leniently(anyone, puzzle):
    answer = anyone.post(f"/puzzles/{puzzle.pk.upper()}/attempts/", {"moves": [" H3 – H2 "]})
    assert (answer["status"], answer["moves"]) == ("correct", ["h3-h2"])


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        (["zz"], "malformed_move"),
        ([""], "malformed_move"),
        (["resign:b"], "malformed_move"),
        (["h3-a1"], "illegal_move"),
        (["h3-h2", "h3-h2"], "illegal_move"),
        ([], "invalid"),
        ("h3-h2", "invalid"),
        ([None], "invalid"),
        (["h3-h2"] * 9, "invalid"),
    ],
)
def test_a_bad_move_is_refused_and_is_no_failure(ada, puzzle, moves, code):
    assert ada.post(f"/puzzles/{puzzle.pk}/attempts", {"moves": moves}, expect=400)["code"] == code
    assert not Attempt.objects.exists()


def test_a_move_past_the_solution_is_refused(anyone, puzzle):
    refusal = anyone.post(
        f"/puzzles/{puzzle.pk}/attempts", {"moves": [*own_moves(puzzle), "a1-b1"]}, expect=400
    )
    assert "solved before a1-b1" in refusal["detail"]


@pytest.mark.parametrize("status", ["candidate", "rejected"])
def test_a_puzzle_that_is_not_approved_is_hidden(ada, puzzle, status):
    Puzzle.objects.update(status=status)
    for route in ("", "/board.svg", "/board.png", "/share"):
        ada.get(f"/puzzles/{puzzle.pk}{route}", expect=404)
    for route in ("attempts", "hints", "solution", "vote"):
        ada.post(f"/puzzles/{puzzle.pk}/{route}", {"moves": ["h3-h2"], "vote": 1}, expect=404)


def test_hints_give_the_marble_and_then_the_move(anyone, puzzle):
    first = anyone.post(f"/puzzles/{puzzle.pk}/hints")
    assert (first["marble"], first["move"]) == ("h3", None)
    assert "h2" not in str(first)
    assert anyone.post(f"/puzzles/{puzzle.pk}/hints", {"level": 2})["move"] == "h3-h2"


def test_hints_lead_to_the_end_of_a_side_line(anyone, attempt):
    [puzzle] = add(examples.TWICE._replace(within=3))
    moves = ["c3-d4xe4"]
    assert own_moves(puzzle)[0] not in moves
    while attempt(anyone, puzzle, moves)["status"] == "correct":
        moves.append(attempt(anyone, puzzle, moves, "hints", level=2)["move"])
    assert (attempt(anyone, puzzle, moves)["status"], len(moves)) == ("solved", 3)


def test_a_hint_is_no_way_to_try_a_move_for_free(ada, puzzle):
    ada.post(f"/puzzles/{puzzle.pk}/hints", {"moves": [wrong_move(puzzle)]}, expect=400)
    assert Attempt.objects.get().result == "wrong"


def test_giving_up_shows_the_solution_and_why(anyone, puzzle):
    shown = anyone.post(f"/puzzles/{puzzle.pk}/solution")
    assert shown["solution"] == puzzle.solution.split()
    assert shown["explanation"].startswith(("The key is h3-h2.", "With h3-h2,"))
    assert shown["solution"][-1] in shown["explanation"]


def test_an_attempt_is_one_look_up_a_move(anyone, worker):
    [puzzle] = add(from_the_set("win", 3))
    examples.prove_all()
    with CaptureQueriesContext(connection) as queries:
        assert (
            anyone.post(f"/puzzles/{puzzle.pk}/attempts", {"moves": own_moves(puzzle)})["status"] == "solved"
        )
    assert len(queries) == 3
