"""Every sentence that explains a shipped puzzle is true."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from games.engine import Colour, play
from games.search.prover.goal import Outcome, Situation
from games.text.sentences import DECLARED
from puzzles.explanations import failures, reasons
from puzzles.explanations.lines import LineKind, lines_of
from puzzles.explanations.notes import notes_on
from puzzles.proofs.provers import prover_for
from puzzles.proofs.types import read_lines
from tests.puzzles import examples
from tests.puzzles.explanations.claims import CHECKS, is_true

pytestmark = pytest.mark.once


def claims_about(one, rng):
    """Of its solution, of every move of every line, and of a wrong move. Also the prover and the lines."""
    start, others = Situation.start(one.position, one.goal), read_lines(one.variations)
    prover = prover_for(start, examples.prover())
    prover.allow(None)
    told = lines_of(start, one.solution, one.solution, others)
    claims = reasons.solution_claims(start, one.solution, others)
    for line in told:
        is_danger, notes = line.kind is LineKind.DANGER, line.notes[line.branch :]
        assert notes[-1].after.outcome is (Outcome.MISSED if is_danger else Outcome.MET), one.id
        for note in notes:
            play(note.before.position, note.move)
            assert not note.is_solvers or prover.is_correct(note.before, note.move) != is_danger, one.id
            claims += reasons.claims_of(note)
        claims += line.claims if line.kind is not LineKind.SOLUTION else []
    before = rng.choice([note.before for note in told[0].notes if note.is_solvers] + [start] * 2)
    moves = prover.moves(before.position)
    # Half of the time a capture, since those tempt.
    rng.shuffle(moves)
    if rng.random() < 0.5:
        moves.sort(key=lambda move: move.capture is None)
    lines = [line.notes for line in told]
    if wrong := next((move for move in moves if not prover.is_correct(before, move)), None):
        answer = prover.answer(before, wrong)
        claims += failures.failure_claims(before, answer)
        lines.append(notes_on(before, (wrong, *answer.replies)))
    lines = [[(note.before.position, note.move) for note in notes] for notes in lines]
    return claims, prover, lines


def test_every_claim_about_every_shipped_puzzle_is_true():
    rng, used, false = Random(17), Counter(), []
    for one in examples.the_set():
        claims, prover, lines = claims_about(one, rng)
        # A sentence is often both in a note and in the story of its line.
        for claim in {id(claim.sentence): claim for claim in claims}.values():
            used[claim.sentence.code] += 1
            if not is_true(claim, prover, lines):
                false.append(f"{one.id} {claim.situation.position} {claim.move}: {claim.sentence}")
    assert not false, f"{len(false)} of {used.total()}:\n" + "\n".join(false[:30])
    assert len(used) > 0.9 * len(CHECKS)


def test_every_sentence_has_its_check():
    codes = {code.removeprefix("why.") for code in DECLARED if code.startswith("why.")}
    parts = {code for code in codes if code.startswith(("triad.", "line."))} | {"threat"}
    assert codes - parts == set(CHECKS)


def spoilt(value):
    if isinstance(value, Colour):
        return value.others[0]
    if isinstance(value, int):
        return value + 1
    return "a1-i9" if isinstance(value, str) and "-" in value else None


def test_the_checks_catch_a_wrong_colour_count_or_move():
    rng, tried, missed = Random(1), 0, []
    for one in examples.the_set()[::100]:
        claims, prover, lines = claims_about(one, rng)
        for claim in claims:
            for name in sorted(claim.sentence.wording.needs):
                if (value := spoilt(claim.sentence.values[name])) is not None:
                    sentence = replace(claim.sentence, values=claim.sentence.values | {name: value})
                    tried += 1
                    with suppress(AssertionError, KeyError):
                        if is_true(claim._replace(sentence=sentence), prover, lines):
                            missed.append(f"{name}: {sentence}")
    assert (missed, tried > 500) == ([], True)
