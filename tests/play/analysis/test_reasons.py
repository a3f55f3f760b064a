from dataclasses import replace
from random import Random

import pytest

from games.engine import Colour, Ending, History, Position, legal_moves
from games.engine.moves import makes_triad
from games.play.analysis.reasons import Course, fault, merit, threats
from tests.support.games import APART, MISSED_WIN, position, won_duel
from tests.support.vectors import vectors

# Yellow threatens h3-i3, which Red's h2 can block.
THREATENED = position("a1 c3 f6 h2", "e1 h3 i1 i2", "d2 g5 i7 i9")


def game(text, capturers=(), ending=Ending.DRAW):
    return replace(History.from_position(Position.from_text(text), ending), capturers=capturers)


def explained(history, played, better):
    better = Course(history, better.split())
    return f"{fault(Course(history, played.split()), better)} {merit(better)}"


@pytest.mark.parametrize(
    ("start", "played", "better", "reason"),
    [
        (
            APART,
            "a1-b1",
            "d3-e3xg2",
            "a1-b1 misses a capture. It makes the Triad e1 e2 e3 and captures Yellow’s g2.",
        ),
        (
            APART,
            "d3-e3xi9",
            "d3-e3xi1",
            "d3-e3xi9 captures the wrong marble. It makes the Triad e1 e2 e3 and captures Yellow’s i1. "
            "That stops Yellow’s",
        ),
        (
            THREATENED,
            "a1-b1 h3-i3xc3",
            "h2-i3",
            "a1-b1 lets Yellow capture Red’s c3 with h3-i3xc3. It blocks Yellow’s h3-i3, which would make a",
        ),
        (THREATENED, "a1-b1", "h2-i3", "a1-b1 leaves Yellow free to make a Triad with h3-i3."),
        (MISSED_WIN, "i8-i9", "i8-g3xa1", "After i8-i9, Yellow wins in 1 with best play. It wins the game."),
    ],
    ids=range(5),
)
def test_a_reason_names_what_was_allowed_or_missed(start, played, better, reason):
    assert explained(game(start), played, better).startswith(reason)


def test_a_placement_is_explained():
    history = game(str(Position.start()))
    assert explained(history, "a1", "f3").startswith("a1 has less room for Triads: 5 still open")
    blocking = Course(History.from_position(Position.start()), ["e3", "i1", "a1", "c3", "i2", "f6"]).end
    assert (
        str(merit(Course(blocking, ["i3"]))) == "It takes the hole that Yellow needs for the Triad i1 i2 i3."
    )


def test_reasons_know_the_ending_and_the_solved_duel():
    late = game(APART.replace(" 0 standard", " 29 standard"), (Colour.BLUE,), Ending.CAPTURES)
    said = explained(late, "a1-b1", "d3-e3xi9")
    assert said.startswith("a1-b1 lets play stop with Blue ahead on captures.")
    leading = replace(late, capturers=(Colour.RED,))
    assert str(merit(Course(leading, ["a1-b1"]))) == "It stops play with Red ahead on captures."
    duel = game(won_duel()[0])
    merits = {str(merit(Course(duel, [str(move)]))) for move in duel.legal_moves}
    assert any(each.endswith("needs at most 3 more moves.") for each in merits)
    assert not any("most 2" in each for each in merits)


def test_threats_are_the_steps_that_make_a_triad_and_every_pair_of_moves_has_a_reason():
    rng, codes = Random(1), set()
    for line in vectors("positions")[::6]:
        history = game(line["position"])
        if history.result:
            continue
        now, moves = history.position, history.legal_moves
        if not now.is_placing:
            steps = {move.step for move in legal_moves(now) if move.to is not None}
            assert set(threats(now, now.turn)) == {step for step in steps if makes_triad(now, *step[:2])}
        played, better = (Course(history, [str(rng.choice(moves))]) for _ in range(2))
        said = fault(played, better)
        assert str(played.move) in str(said)
        assert str(merit(better)).endswith(".")
        codes.add(said.code)
    assert len(codes) > 6
