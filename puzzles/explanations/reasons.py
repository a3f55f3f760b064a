"""Why a solution works, told from its key move to its end."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from games.engine import NAMES, Move
from games.search.prover.goal import Kind, Outcome, Situation
from games.text import Sentence, Wording, all_of, comma_list, paragraph, paragraphs
from games.text import explanations as text
from puzzles.explanations.notes import Note, notes_on, threat_sentence
from puzzles.explanations.plies import is_exposed
from puzzles.explanations.strikes import threats

# A longer solution is told by its first round and its last two moves.
_MOVES_IN_FULL = 4
# A rule is told once, however often it applies.
_RULES = (text.LEADER_IS_SAFE, text.LEADER_PAYS)


class Claim(NamedTuple):
    """A sentence about `move` in `situation`; without a move, about the situation itself."""

    sentence: Sentence
    situation: Situation
    move: Move | None = None


def claims_of(note: Note, sentences: Iterable[Sentence | None] | None = None) -> list[Claim]:
    chosen = note.sentences if sentences is None else sentences
    return [Claim(sentence, note.before, note.move) for sentence in chosen if sentence]


def told(claims: Iterable[Claim]) -> Sentence:
    return paragraph(*(claim.sentence for claim in claims))


def danger_among(start: Situation, others: Sequence[Sequence[Move]]) -> list[Note]:
    """The variation in which a defence fails, if there is one. It is the first."""
    is_there = start.goal.kind is Kind.DEFEND and others and start.after(*others[0]).outcome is Outcome.MISSED
    return notes_on(start, others[0], fails=True) if is_there else []


def why_it_works(start: Situation, line: Sequence[Move], others: Sequence[Sequence[Move]] = ()) -> Sentence:
    """`line` has all players' moves, and meets the goal. `others` are the puzzle's variations."""
    # Each of the solver's moves begins a paragraph.
    openers = {(note.before, note.move) for note in notes_on(start, line) if note.is_solvers}
    parts: list[list[Claim]] = []
    for claim in solution_claims(start, line, others):
        if not parts or (claim.situation, claim.move) in openers:
            openers -= {(claim.situation, claim.move)}
            parts.append([])
        parts[-1].append(claim)
    return paragraphs(*map(told, parts))


def solution_claims(start: Situation, line: Sequence[Move], others: Sequence[Sequence[Move]]) -> list[Claim]:
    danger = danger_among(start, others)
    notes = notes_on(start, line, others, danger)
    key, claims = notes[0], list[Claim]()
    if start.goal.kind is Kind.DEFEND:
        claims += _dangers(start, danger, key)
    if len(line) > 1 and key.action.wording is text.PLAYS:
        claims += claims_of(key, [text.KEY(move=str(key.move)), *key.effects, *key.outlook])
    else:
        # After a danger that never comes about, the reader is led back to the board.
        is_back = any(claim.move for claim in claims)
        claims += claims_of(key, [text.KEY(move=str(key.move)) if is_back else None, *key.sentences])
    claims += _unstoppable(key)
    own = [at for at, note in enumerate(notes) if note.is_solvers]
    if len(own) > _MOVES_IN_FULL:
        skipped = text.GOES_ON(line=comma_list(map(str, line[own[1] : own[-2]])))
        claims += [*story(notes[1 : own[1]]), Claim(skipped, notes[own[1]].before), *story(notes[own[-2] :])]
    else:
        claims += story(notes[1:])
    if start.goal.kind is Kind.DEFEND and len(notes[-1].after.position.survivors) > 1:
        holds = text.HOLDS if start.goal.within == 1 else text.HOLDS_LONGER
        claims += claims_of(key, [holds(solver=start.solver, count=start.goal.within)])
    return _without_repeats(claims)


def _without_repeats(claims: Iterable[Claim]) -> list[Claim]:
    kept: list[Claim] = []
    for claim in claims:
        wording = claim.sentence.wording
        if wording not in _RULES or all(earlier.sentence.wording is not wording for earlier in kept):
            kept.append(claim)
    return kept


def _unstoppable(note: Note) -> list[Claim]:
    """The point of several threats, before the last move of an attack."""
    goal = note.after.goal
    is_point = len(note.threats) > 1 and goal.within == 1 and goal.kind is not Kind.DEFEND and not note.fails
    return claims_of(note, [text.UNSTOPPABLE(solver=note.mover)] if is_point else [])


def story(notes: Sequence[Note]) -> Iterator[Claim]:
    """Move by move, but for idle moves at the end. A later capture goes without its threats."""
    notes = list(notes)
    while notes and notes[-1].is_idle and notes[-1].after.goal.kind is Kind.DEFEND:
        notes.pop()
    for is_solvers, group in groupby(notes, lambda note: note.is_solvers):
        turn = list(group)
        first, last = turn[0], turn[-1]
        if is_solvers:
            if first.move.capture is None:
                yield from claims_of(first) + _unstoppable(first)
            else:
                yield from claims_of(first, [first.action, *first.effects])
        elif first.before.goal.kind is Kind.DEFEND or not all(note.is_idle for note in turn):
            yield from (claim for note in turn for claim in claims_of(note))
        elif last.move.to is not None:
            wording = text.NOTHING_BETTER if first is last else text.NOTHING_BETTER_BOTH
            replies = all_of(str(note.move) for note in turn)
            yield from claims_of(first, [wording(mover=first.mover, move=str(first.move), replies=replies)])


def standing_threats(situation: Situation, wordings: tuple[Wording, Wording] = text.THREATENS) -> list[Claim]:
    """What the opponents could take from the solver at once."""
    position, solver = situation.position, situation.solver
    found = {other: threats(position, other, solver) for other in solver.others if is_exposed(situation)}
    return [Claim(threat_sentence(wordings, other, each), situation) for other, each in found.items() if each]


def no_way_out(situation: Situation, line: Sequence[Move]) -> Claim:
    """`line` is one of the solver's tries, up to the loss of a marble."""
    move, *rest = line
    assert rest[-1].capture is not None
    values = {"move": str(move), "line": all_of(map(str, rest)), "taken": NAMES[rest[-1].capture]}
    return Claim(text.NO_WAY_OUT(solver=situation.solver, **values), situation, move)


def _dangers(start: Situation, danger: Sequence[Note], key: Note) -> list[Claim]:
    """The threats on the board. Unless the key move plainly meets them, also how a marble would be lost."""
    claims = standing_threats(start)
    if not danger or (claims and (start.goal.within == 1 or key.stopped)):
        return claims
    (first, *rest), last = danger, danger[-1]
    replies = list(takewhile(lambda note: not note.is_solvers, rest))
    if len(replies) < len(rest) and (looming := standing_threats(replies[-1].after, text.WOULD_THREATEN)):
        comes = text.DANGER_COMES(move=str(first.move), replies=all_of(str(note.move) for note in replies))
        rest_of_line = [note.move for note in rest[len(replies) :]]
        return [*claims_of(first, [comes]), *looming, no_way_out(replies[-1].after, rest_of_line)]
    assert last.move.capture is not None
    sentence = text.DANGER(
        move=str(first.move),
        line=comma_list(str(note.move) for note in rest),
        attacker=last.mover,
        triad=last.action.values["triad"],
        taken=NAMES[last.move.capture],
    )
    return claims + claims_of(first, [sentence])
