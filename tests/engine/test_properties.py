from itertools import product
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import (
    HOLES,
    PASS,
    SYMMETRIES,
    IllegalMove,
    Move,
    Position,
    RulesError,
    legal_moves,
    read_entry,
)
from games.engine.record import Record
from games.engine.referee import validate
from tests.support.vectors import vectors

TEXTS = [case["position"] for case in vectors("rulings") + vectors("positions")]
positions = st.sampled_from(TEXTS).map(Position.from_text)


@settings(max_examples=60)
@given(positions)
def test_notation_round_trips(position):
    assert Position.from_text(str(position)) == position
    assert all(Move.from_text(str(move)) == move for move in legal_moves(position)[:200])


def is_accepted(position, move):
    try:
        validate(position, move)
    except IllegalMove:
        return False
    return True


@settings(max_examples=25)
@given(positions, st.integers(0, 1000))
def test_the_validator_accepts_exactly_the_generated_moves(position, seed):
    rng, legal = Random(seed), set(legal_moves(position))
    near = rng.sample(sorted(legal, key=str), min(len(legal), 15))
    parts = [None, *HOLES]
    tried = {PASS, *legal, *(Move(origin, to) for origin, to in product(parts, HOLES))}
    tried |= {
        move._replace(**{part: hole}) for move in near for part in ("capture", "drop") for hole in parts
    }
    assert {move for move in tried if is_accepted(position, move)} == legal


@settings(max_examples=40)
@given(positions)
def test_legal_moves_are_the_same_under_the_six_symmetries(position):
    assert len(set(SYMMETRIES)) == 6
    moves = legal_moves(position)
    for symmetry in SYMMETRIES:
        assert set(legal_moves(position.mapped(symmetry))) == {move.mapped(symmetry) for move in moves}


def read_or_none(read, text):
    """Only the input may be refused: what the engine writes, it has to read."""
    try:
        return read(text)
    except RulesError:
        return None


def damaged(texts):
    """Sound input with a stretch replaced by anything."""
    junk = st.text(max_size=8) | st.text('abei19-x@:/,.#ryb []{}";\n\r\0', max_size=8)
    cuts = st.tuples(st.sampled_from(texts), st.integers(0, 120), st.integers(0, 6), junk)
    return cuts.map(lambda cut: cut[0][: cut[1]] + cut[3] + cut[0][cut[1] + cut[2] :])


@settings(max_examples=300)
@given(damaged(["e3", "e3-e4xg2@b1", "resign:y"]) | st.text())
def test_any_text_is_an_entry_that_round_trips_or_is_refused(text):
    if (entry := read_or_none(read_entry, text)) is not None:
        assert read_entry(str(entry)) == entry


@settings(max_examples=300)
@given(damaged(TEXTS[:40]))
def test_any_text_is_a_position_that_round_trips_or_is_refused(text):
    if position := read_or_none(Position.from_text, text):
        assert Position.from_text(str(position)) == position
        assert bool(legal_moves(position)) != position.is_over


@settings(max_examples=300)
@given(
    damaged(['[Variant "standard"]\n[Caretaker "resign:y after 3"]\n1. e3 a1 i9 {c} 2. b1 takeback:r c1 *'])
)
def test_any_text_is_a_record_or_is_refused(text):
    if record := read_or_none(Record.from_text, text):
        assert record.replay.history.contenders
