import pytest

from games.engine import legal_moves, play
from triapon_site.web.presenters.board import board_state
from triapon_site.web.tutorial import LESSONS


@pytest.mark.parametrize("number", range(1, len(LESSONS) + 1))
def test_every_legal_move_passes_if_and_only_if_the_board_stars_it(number):
    lesson = LESSONS[number - 1]
    starred = {"f2", "f5"} if number == 1 else set(board_state(lesson.position)["choices"]["triads"])
    assert lesson.key in starred
    for move in legal_moves(lesson.position):
        assert lesson.is_passed_by(move) == (str(move).partition("x")[0] in starred), move


def test_what_the_praise_claims_holds_for_every_move_that_passes():
    def taken(number):
        lesson = LESSONS[number - 1]
        return {
            str(move).partition("x")[2] for move in legal_moves(lesson.position) if lesson.is_passed_by(move)
        }

    assert taken(5) == {"c3", "d1", "e4", "h1", "i4", "i8"}
    assert taken(6) == {"h4", "h7"}
    assert taken(7) == {"d1", "d2", "d3"}
    last = LESSONS[-1]
    passing = filter(last.is_passed_by, legal_moves(last.position))
    assert {len(play(last.position, move).survivors) for move in passing} == {1}


@pytest.mark.parametrize(
    ("number", "move", "said"),
    [
        (2, "f2-g2xb1", "You made the medium Triad e4 f3 g2"),
        (5, "g3-h3xc3", "You made the medium Triad f5 g4 h3"),
        (6, "e4-d3xh4", "You made the long Triad d3 f2 h1"),
        (8, "h6-e3xc3", "You made the long Triad b1 e3 h5"),
        (2, "i8-i9", "Not quite."),
    ],
)
def test_a_triad_of_another_size_passes_and_is_named(pages, number, move, said):
    answer = pages().get(f"/learn/{number}", {"move": move}, headers={"Accept": "application/json"}).json()
    assert said in answer["text"]
    assert answer["is_passed"] == (said != "Not quite.")
