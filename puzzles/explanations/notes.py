"""The note on one move: what it does, what follows from it, and what it threatens."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from games.engine import NAMES, Colour, Hole, Move
from games.search.prover.goal import Kind, Outcome, Situation
from games.text import Sentence, Wording, all_of, one_of, paragraph
from games.text import explanations as text
from puzzles.explanations.effects import effects_of
from puzzles.explanations.plies import Ply, named
from puzzles.explanations.purposes import purposes
from puzzles.explanations.strikes import Strike, strikes, triad_of

# With more threats than this, a sentence that spelt out each Triad could not be read.
_THREATS_IN_FULL = 3


def threat_sentence(
    wordings: tuple[Wording, Wording], attacker: Colour, found: Mapping[Hole, Strike], **values: object
) -> Sentence:
    (single, several), (first, *more) = wordings, found.values()
    if not more:
        return single(attacker=attacker, step=str(first.step), triad=named(first.run), **values)
    is_few = len(found) <= _THREATS_IN_FULL
    listed = (
        text.THREAT(step=str(one.step), triad=named(one.run)) if is_few else str(one.step)
        for one in found.values()
    )
    return several(attacker=attacker, count=len(found), threats=all_of(listed), **values)


class Note(Ply):
    @property
    def sentences(self) -> list[Sentence]:
        if self.threats and self.action.wording is text.PLAYS and not self.effects:
            return [self.threats_told(text.MOVE_THREATENS)]
        return [self.action, *self.effects, *self.outlook]

    @property
    def told(self) -> Sentence:
        return paragraph(*self.sentences)

    @property
    def is_idle(self) -> bool:
        return self.action.wording in (text.PLAYS, text.PASSES) and not self.effects and not self.threats

    @cached_property
    def action(self) -> Sentence:
        move = self.move
        if move.to is None:
            return text.PASSES(mover=self.mover)
        run = triad_of(self.before.position, move)
        if run and move.capture is not None:
            return self.say(text.CAPTURES, triad=named(run), taken=NAMES[move.capture], victim=self.sides[0])
        if run and move.origin is None and self.is_solvers:
            return self.say(text.PLACES_TRIAD, triad=named(run))
        for attacker, strike in self.stopped:
            if strike.to == move.to:
                return self.say(text.BLOCKS, hole=NAMES[move.to], attacker=attacker, step=str(strike.step))
        if run:
            return self.say(
                text.PLACES_TRIAD if move.origin is None else text.TRIAD_IN_VAIN, triad=named(run)
            )
        return next(purposes(self, move.to), None) or self.say(text.PLAYS)

    @cached_property
    def effects(self) -> list[Sentence]:
        return effects_of(self, self.action)

    @property
    def outlook(self) -> list[Sentence]:
        """What the mover could do next."""
        if self.threats:
            return [self.threats_told(text.NOW_THREATENS)]
        is_attack = self.after.outcome is Outcome.OPEN and self.after.goal.kind is not Kind.DEFEND
        ready = strikes(self.after.position, self.mover) if is_attack and self.is_solvers else ()
        steps = {strike.to: str(strike.step) for strike in ready}.values()
        return [text.LIES_IN_WAIT(attacker=self.mover, steps=one_of(steps))] if ready else []

    def threats_told(self, wordings: tuple[Wording, Wording]) -> Sentence:
        return threat_sentence(wordings, self.mover, self.threats, move=str(self.move))


def notes_on(
    start: Situation,
    line: Sequence[Move],
    others: Sequence[Sequence[Move]] = (),
    danger: Sequence[Note] = (),
    *,
    fails: bool = False,
) -> list[Note]:
    """One for each move. A move may also be preparing for any of `others` that passes through it."""
    notes, situation, sequels = [], start, [line, *others]
    for at, move in enumerate(line):
        sequels = [sequel[1:] for sequel in sequels if sequel and sequel[0] == move]
        notes.append(Note(situation, move, sequels, () if at else danger, fails))
        situation = notes[-1].after
    return notes
