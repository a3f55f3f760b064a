import pytest

from games.engine import IllegalMove, InvalidPosition, MalformedMove, Move, Position, parse_move
from tests.support.games import APART, position

START = str(Position.start())
PROTECTED = position("a1 d3 e1 e2", "g1 g2 g3 i1", "g6 h8 i8 i9")
YELLOW_LEADS = position("a1 d3 e1 e2", "g2 h1 i1 i2 i4", "g6 h8 i8 i9")
BLOCKERS = APART.replace("standard", "blockers")


@pytest.mark.parametrize(
    ("where", "move", "reason"),
    [
        (APART, "a1-c1", "c1 is not adjacent to a1"),
        (APART, "d3-e3", "d3-e3 makes a Triad: capture one of g2, g6, h3, h6, i1, i2, i8, i9"),
        (PROTECTED, "d3-e3xg2", "g2 is protected by g1 g2 g3"),
        (YELLOW_LEADS, "d3-e3xg6", "you must take from Yellow, who has more"),
        (APART, "d3-e3xa1", "a1 is your own marble"),
        (APART, "d3-e3xc1", "c1 is empty"),
        (APART, "a1-b1xg2", "a1-b1 makes no new Triad"),
        (APART, "g2-g1", "g2 holds a marble of Yellow's"),
        (APART, "e1-e2", "choose an empty hole"),
        (APART, "c1", "all your marbles are placed"),
        (APART, "pass", "only when you have no move"),
        (APART, "d3-e3xg2@b1", "in the blockers variant"),
        (BLOCKERS, "d3-e3xg2", "needs an empty hole for the blocker"),
        (BLOCKERS, "d3-e3xg2@e3", "e3 is not empty after the step"),
        (START, "a1-b1", "you still have 9 to place"),
        (START, "a1xb1", "a placement captures nothing"),
    ],
)
def test_an_illegal_move_is_explained(where, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        parse_move(Position.from_text(where), move)


@pytest.mark.parametrize("text", ["E3 - E4 x G2", "e3e4xg2", "e3–e4×g2", " e3-e4xg2\n", "\ufeffe3→e4xg2!"])
def test_moves_are_read_as_people_type_them(text):
    assert str(Move.from_text(text)) == "e3-e4xg2"


@pytest.mark.parametrize("text", ["", "a2", "j1", "e3-", "e3-e4-e5", "hello", "resign:r", "e3" * 100, "e٣"])
def test_malformed_moves(text):
    with pytest.raises(MalformedMove):
        Move.from_text(text)


def test_an_only_capture_may_be_left_out():
    only = Position.from_text(position("a1 d3 e1 e2", "g1 g2 g3 i1", "i7 i8 i9"))
    assert str(parse_move(only, "d3-e3")) == "d3-e3xi1"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (START.replace("./", "r/", 1), "Red has 10 marbles"),
        (APART.replace("yy.....bb", ".......bb"), "Yellow has only 2"),
        (position("a1 b1 c3", "", "g6 h8 i8").replace(" r ", " y "), "Yellow is to move, but is out"),
        (START.replace("9,9,9", "9,8,9"), "the hands do not fit the order of play"),
        (START.replace("./", "#/", 1), "a standard game has no blockers"),
        (START.replace("../", ".../", 1), "row b has a length of 2"),
        (START.replace(" r ", " g "), "the colour to move is r, y or b"),
        (START.replace("standard", "chess"), "the variant is standard or blockers"),
        (START.replace(" 0 ", " -1 "), "the count of quiet moves"),
        ("", "five parts"),
    ],
)
def test_an_impossible_position_is_explained(text, reason):
    with pytest.raises(InvalidPosition, match=reason):
        Position.from_text(text)
