import pytest

from games.search.prover.goal import Goal, Kind, Situation
from puzzles.catalog import curation
from puzzles.explanations.reasons import why_it_works
from tests.puzzles.examples import the_set
from tests.puzzles.explanations.test_themes import CASES, legal_line


@pytest.mark.parametrize(
    ("case", "goal", "sentence"),
    [
        (0, Goal(Kind.CAPTURE, 1, 1), "d3-e3xi5 makes the short Triad e1 e2 e3 and takes i5."),
        (
            6,
            Goal(Kind.CAPTURE, 1, 2),
            "e1-f1 opens the Triad e1 e2 e3 and threatens a Triad on d3 and e1; no defence holds, "
            "and against the most stubborn, f1-e1xi6 makes the capture.",
        ),
        (
            8,
            Goal(Kind.DEFEND, 0, 1),
            "The threat is a Triad on i3: h3-i3 blocks i3, and Red then loses nothing to any reply.",
        ),
    ],
)
def test_a_solution_is_explained(case, goal, sentence):
    position, line, _ = CASES[case]
    assert str(why_it_works(Situation.start(position, goal), legal_line(position, line))) == sentence


def test_every_shipped_puzzle_has_a_task_and_an_explanation():
    for one in the_set():
        puzzle = curation.unsaved_puzzle(one)
        assert puzzle.task == f"{one.position.turn.label} to {one.goal}"
        assert str(one.solution[0]) in str(why_it_works(puzzle.start(), one.solution))
