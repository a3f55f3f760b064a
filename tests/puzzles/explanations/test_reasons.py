import pytest

from games.engine import Move
from games.search.prover.goal import Goal, Kind, Situation
from games.text import from_json, to_json
from puzzles.catalog import curation
from puzzles.explanations.failures import why_it_fails
from puzzles.explanations.lines import lines_of
from puzzles.explanations.reasons import why_it_works
from puzzles.proofs.provers import prover_for
from tests.puzzles.examples import prover, shipped_one, the_set
from tests.puzzles.explanations.test_themes import CASES, legal_line, red_to_move


@pytest.mark.parametrize(
    ("case", "goal", "sentence"),
    [
        (
            0,
            Goal(Kind.CAPTURE, 1, 1),
            "With d3-e3xi5, Red makes the Triad e1 e2 e3 and takes i5 from Yellow.",
        ),
        (
            8,
            Goal(Kind.DEFEND, 0, 1),
            "Yellow threatens to capture with i4-i3, making the Triad i1 i2 i3.\n"
            "With h3-i3, Red blocks i3, where Yellow would capture with i4-i3. "
            "Now no reply can take a marble from Red.",
        ),
    ],
)
def test_a_solution_is_explained(case, goal, sentence):
    position, line, _ = CASES[case]
    assert str(why_it_works(Situation.start(position, goal), legal_line(position, line))) == sentence


def test_every_shipped_puzzle_has_a_task():
    for one in the_set():
        assert curation.unsaved_puzzle(one).task == f"{one.position.turn.label} to {one.goal}"


def explained(puzzle_id, line=None):
    puzzle = curation.unsaved_puzzle(shipped_one(puzzle_id))
    return why_it_works(puzzle.start(), line or puzzle.line(), puzzle.other_lines())


def refuted(start, move):
    judge = prover_for(start, prover())
    judge.allow(None)
    answer = judge.answer(start, Move.from_text(move))
    assert not answer.is_correct
    return str(why_it_fails(start, answer))


@pytest.mark.parametrize(
    ("puzzle_id", "words"),
    [
        ("pen45l3o3", "With d3-d2, Blue steps out of the Triad d3 e2 f1 (medium), so as to close it again."),
        ("pfz2pkbfe", "The point is to lose e3: down to three marbles, Blue can fly to any hole."),
        ("pah5pvmod", "Red would then threaten to capture with c2-d2, making the Triad a1 d2 g3 (long)."),
        ("pah5pvmod", "With e3-d2, Blue occupies d2 in good time"),
        ("pah5pvmod", "\nThe key is e3-d2."),
        (
            "pqo7q3r3m",
            "though a placement takes nothing. All of Yellow's marbles now stand in Triads, so none",
        ),
        ("pfabdedef", "Taking i6 removes a marble that Blue needs for the Triad i6 i7 i8."),
        ("pfabdedef", "Yellow plays f6-g7."),
        ("po722phkk", "Blue fills g4, so that Yellow cannot slide the Triad g5 g6 g7 that way."),
        ("po722phkk", "Yellow has to move, and g6-a1 breaks up the Triad g5 g6 g7"),
        ("p6vvaeeho", "Whatever the replies, Blue will have a capture left."),
        ("p2sjyyygh", "Red has 3 separate threats to capture: d2-d3 for the Triad d3 e3 f3, f3-f2 for"),
    ],
)
def test_the_idea_is_named(puzzle_id, words):
    sentence = explained(puzzle_id)
    assert words in str(sentence)
    assert str(from_json(to_json(sentence))) == str(sentence)


def test_the_solvers_own_way_is_the_one_explained():
    one = shipped_one("pen45l3o3")
    start, line = Situation.start(one.position, one.goal), [*one.solution[:3], Move.from_text("e2-f2")]
    prover().allow(None)
    answer = prover().answer(start.after(*line[:3]), line[3])
    assert answer.is_correct
    last = start.after(*line, *answer.replies)
    line += [*answer.replies, next(m for m in prover().moves(last.position) if m.capture is not None)]
    assert "With e2-f2, Blue steps out of the Triad d3 e2 f1" in str(explained(one.id, line))
    assert [note.move for note in lines_of(start, line, one.solution, [])[0].notes] == line


@pytest.mark.parametrize(
    ("puzzle_id", "move", "words"),
    [
        (
            "p56sh3ceg",
            "c3-e5xe4",
            "You can still make a Triad with g7-d4, but every target is then protected",
        ),
        ("p56sh3ceg", "c3-b1", "which captures nothing, you have too few moves left"),
        (
            "pah5pvmod",
            "f4-e4xh8",
            "Red and Blue now have equally many marbles, so Yellow may next take from either.",
        ),
        ("p7lwe77tn", "h5-g5", "Your move does not stop Blue's threat to capture on g4."),
        ("pvmyswwvj", "c2-i7", "Your move breaks up the Triad b2 c2 d2, which protected b2."),
        ("p2ta63os3", "h3-e1xh8", "No move then saves all of Blue's marbles"),
        ("pu6oobd2h", "f2-d2xg2", "With best play Yellow now wins in"),
    ],
)
def test_a_wrong_move_is_told_what_goes_wrong_and_not_the_key(puzzle_id, move, words):
    one = shipped_one(puzzle_id)
    told = refuted(Situation.start(one.position, one.goal), move)
    assert words in told
    assert str(one.solution[0]) not in told


def test_a_fourth_marble_in_a_row_is_no_new_triad():
    start = Situation.start(red_to_move("e1 e2 e3 d4"), Goal(Kind.CAPTURE, 1, 1))
    assert refuted(start, "d4-e4").endswith(
        "It extends the Triad e1 e2 e3, and a longer run is no new Triad."
    )
