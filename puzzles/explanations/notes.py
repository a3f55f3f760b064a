"""What one move of a puzzle does: what it makes, takes, stops, threatens or prepares."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from games.engine import NAMES, Colour, Hole, Move, Position, names, play_unchecked
from games.engine.board import NEIGHBOURS
from games.engine.moves import after_step
from games.engine.triads import TRIADS, Run, protectors, runs_of
from games.search.prover.goal import Kind, Outcome, Situation
from games.text import Sentence, Wording, all_of, one_of, paragraph
from games.text import explanations as text
from puzzles.explanations.strikes import Strike, strikes, threats, triad_of

# With more threats than this, a sentence that spelt out each Triad could not be read.
_THREATS_IN_FULL = 3
_TRIADS_THROUGH = {hole: [run for run in TRIADS if hole in run.holes] for hole in range(len(NAMES))}


def named(run: Run) -> Sentence:
    return text.TRIADS[run.size](holes=str(run))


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


def is_exposed(situation: Situation) -> bool:
    """Whether losing a marble would lose the puzzle."""
    return situation.goal.kind.forbids_losses or situation.position.is_flying(situation.solver)


@dataclass(frozen=True)
class Note:
    """`sequels` are ways in which play goes on after the move, its own line's first.

    `danger` is the line that the key of a defence averts. In a line that `fails`, the solver's moves are
    credited with no purpose.
    """

    before: Situation
    move: Move
    sequels: Sequence[Sequence[Move]] = ()
    danger: Sequence["Note"] = ()
    fails: bool = False

    @cached_property
    def after(self) -> Situation:
        return self.before.after(self.move)

    @property
    def mover(self) -> Colour:
        return self.before.position.turn

    @property
    def is_solvers(self) -> bool:
        return self.mover is self.before.solver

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

    @property
    def stops_threats(self) -> bool:
        return bool(self._stopped)

    @cached_property
    def action(self) -> Sentence:
        position, move = self.before.position, self.move
        if move.to is None:
            return text.PASSES(mover=self.mover)
        run = None if move.origin is None else triad_of(position, move)
        if run and move.capture is not None:
            return self._say(text.CAPTURES, triad=named(run), taken=NAMES[move.capture])
        for attacker, strike in self._stopped:
            if strike.to == move.to:
                return self._say(text.BLOCKS, hole=NAMES[move.to], attacker=attacker, step=str(strike.step))
        if run:
            return self._say(text.TRIAD_IN_VAIN, triad=named(run))
        return next(self._purposes(move.to), None) or self._say(text.PLAYS)

    @cached_property
    def effects(self) -> list[Sentence]:
        return [*self._of_capture(), *self._of_stopping(), *self._of_losing()]

    @cached_property
    def threats(self) -> dict[Hole, Strike]:
        """The solver's in an attack, and an opponent's if the move adds to them."""
        before, after, solver = self.before.position, self.after, self.before.solver
        is_attack = after.goal.kind is not Kind.DEFEND
        if after.outcome is not Outcome.OPEN:
            return {}
        if self.is_solvers:
            return threats(after.position, solver) if is_attack or self._strikes_back else {}
        if not is_exposed(after) or after.goal.within <= is_attack:
            return {}
        found = threats(after.position, self.mover, solver)
        return found if found.keys() - threats(before, self.mover, solver).keys() else {}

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

    def _say(self, wording: Wording, **values: object) -> Sentence:
        return wording(mover=self.mover, move=str(self.move), **values)

    @property
    def _strikes_back(self) -> bool:
        """A sound move that neither captures nor stops a threat, and the solver's next is a capture."""
        if self.fails or self.move.capture is not None or self._stopped:
            return False
        own = (move for position, move in self._later(self.sequels[:1]) if position.turn is self.mover)
        return next(own, self.move).capture is not None

    def _later(self, sequels: Sequence[Sequence[Move]]) -> Iterator[tuple[Position, Move]]:
        for sequel in sequels:
            position = self.after.position
            for move in sequel:
                yield position, move
                position = play_unchecked(position, move)

    # Threats that it stops

    @cached_property
    def _stopped(self) -> list[tuple[Colour, Strike]]:
        """Those of the other side, as far as they bear on the goal."""
        before, after, solver = self.before, self.after, self.before.solver
        if after.outcome is not Outcome.OPEN:
            return []
        if self.is_solvers:
            sides = [(other, solver) for other in solver.others if is_exposed(before)]
        else:
            sides = [] if before.goal.kind is Kind.DEFEND else [(solver, None)]
        return [
            (attacker, strike)
            for attacker, victim in sides
            if after.position.marbles[attacker]
            for hole, strike in threats(before.position, attacker, victim).items()
            if hole not in threats(after.position, attacker, victim)
        ]

    def _of_stopping(self) -> Iterator[Sentence]:
        move, position = self.move, self.after.position
        disarmed: dict[Colour, list[Hole]] = {}
        # Marbles that are safe from one of a colour's threats are so from its others, for the same reason.
        averted: dict[Colour, Sentence] = {}
        for attacker, strike in self._stopped:
            values = {"attacker": attacker, "hole": NAMES[strike.to], "step": str(strike.step)}
            left = next((one for one in strikes(position, attacker) if one.step == strike.step), None)
            if strike.to == move.to:
                if self.action.values.get("step") != values["step"]:
                    yield text.ALSO_BLOCKS(**values)
            elif strike.to == move.drop:
                yield text.BLOCKER_BLOCKS(**values)
            elif left is None:
                disarmed.setdefault(attacker, []).append(strike.to)
            elif position.marbles[self.mover] <= protectors(after_step(position, *strike[:2])).keys():
                averted.setdefault(attacker, text.SHELTERS(colour=self.mover, **values))
            elif left.targets:
                leader = position.owner(min(left.targets))
                averted.setdefault(attacker, text.DEFLECTS(colour=self.mover, leader=leader, **values))
        for attacker, holes in disarmed.items():
            assert move.capture is not None
            yield text.DISARMS(taken=NAMES[move.capture], attacker=attacker, holes=one_of(names(holes)))
        yield from averted.values()

    # Its capture

    @property
    def _sides(self) -> list[Colour]:
        """The victim, and the mover's other opponent."""
        marbles = self.before.position.marbles
        return sorted(self.mover.others, key=lambda colour: self.move.capture not in marbles[colour])

    def _of_capture(self) -> Iterator[Sentence]:
        """Why this marble may be taken, and what the choice is for."""
        (origin, to, taken, _), solver = self.move, self.before.solver
        if origin is None or to is None or taken is None:
            return
        (victim, other), marbles = self._sides, after_step(self.before.position, origin, to)
        yield from _why_unprotected(marbles, victim, taken)
        lead = len(marbles[victim]) - len(marbles[other])
        if lead < 0:
            yield text.LEADER_IS_SAFE(leader=other, victim=victim)
        elif (
            lead
            and other is solver
            and is_exposed(self.before)
            and marbles[solver] - protectors(marbles).keys()
        ):
            yield text.LEADER_PAYS(victim=victim, solver=solver)
        if not self.is_solvers or self.fails:
            return
        if taken in self.threats:
            yield self._say(text.EMPTIES, taken=NAMES[taken], later=str(self.threats[taken].step))
        elif (near := self.threats.keys() & NEIGHBOURS[taken]) and len(
            self.after.position.marbles[victim]
        ) > 3:
            yield text.REMOVES_GUARD(taken=NAMES[taken], hole=NAMES[min(near)])

    def _of_losing(self) -> Iterator[Sentence]:
        """What the loss of a marble does to its colour."""
        if self.move.capture is None:
            return
        (victim, other), solver, after = self._sides, self.before.solver, self.after.position
        if not after.marbles[victim]:
            yield self._say(text.WINS if len(after.survivors) == 1 else text.KNOCKS_OUT, victim=victim)
        elif self.after.outcome is Outcome.OPEN:
            if after.is_flying(victim):
                is_point = victim is solver and not self.fails and self._solver_flies
                yield (text.SACRIFICE if is_point else text.FLIES)(
                    victim=victim, taken=NAMES[self.move.capture]
                )
            if victim is not solver and len(after.marbles[victim]) == len(after.marbles[solver]):
                attacker = other if self.is_solvers else self.mover
                if is_exposed(self.after) and (
                    self._hits_solver_later(attacker) or threats(after, attacker, solver)
                ):
                    yield text.LEAD_ENDS(victim=victim, solver=solver, attacker=attacker)

    @property
    def _solver_flies(self) -> bool:
        """On the way to the goal."""
        return any(
            position.turn is self.before.solver
            and move.origin is not None
            and move.to not in NEIGHBOURS[move.origin]
            for position, move in self._later(self.sequels[:1])
        )

    def _hits_solver_later(self, attacker: Colour) -> bool:
        return any(
            position.turn is attacker and move.capture in position.marbles[self.before.solver]
            for position, move in self._later(self.sequels[:1])
        )

    # What a quiet move is for

    def _purposes(self, to: Hole) -> Iterator[Sentence]:
        """The likeliest first."""
        if self.is_solvers and self.fails:
            return
        origin, before, made = self.move.origin, self.before.position, self.threats
        if origin in made and (opened := made[origin].run) in runs_of(before.marbles[self.mover]):
            yield self._say(text.OPENS, triad=named(opened))
        yield from self._preventions(to)
        # A new threat is purpose enough, and has its own sentence.
        if made.keys() - threats(before, self.mover).keys():
            return
        if not self.is_solvers:
            yield from self._preparations(to, self.sequels[:1] if self.fails else ())
            yield from self._concessions(to)
            return
        yield from self._preparations(to, self.sequels)
        yield from self._last_resorts(to)

    def _preventions(self, to: Hole) -> Iterator[Sentence]:
        for note in self.danger:
            if not note.is_solvers:
                run = None if note.move.capture is None else triad_of(note.before.position, note.move)
                for feared in filter(None, [run, *(strike.run for strike in note.threats.values())]):
                    if to in feared.holes:
                        yield self._say(
                            text.FORESTALLS, hole=NAMES[to], other=note.mover, triad=named(feared)
                        )

    def _concessions(self, to: Hole) -> Iterator[Sentence]:
        """An opponent's move against a solver who lies in wait."""
        before, solver = self.before.position, self.before.solver
        if self.before.goal.kind is Kind.DEFEND:
            return
        for strike in strikes(before, solver):
            if strike.to == to:
                yield self._say(text.SPOILS, hole=NAMES[to], other=solver, triad=named(strike.run))
        if not threats(before, solver) and threats(self.after.position, solver, self.mover):
            for run in runs_of(before.marbles[self.mover]):
                if self.move.origin in run.holes and self.after.position.vulnerable.intersection(run.holes):
                    yield self._say(text.UNCOVERS, triad=named(run))

    def _last_resorts(self, to: Hole) -> Iterator[Sentence]:
        """What is true of a move of the solver's that no line explains."""
        after, mover = self.after.position, self.mover
        for note in self.danger:
            if not note.is_solvers and note.move.to == to:
                yield self._say(text.INTERCEPTS, hole=NAMES[to], other=note.mover)
        for run in _TRIADS_THROUGH[to]:
            for other in mover.others:
                if len(after.marbles[other].intersection(run.holes)) == 2:
                    yield self._say(text.SPOILS, hole=NAMES[to], other=other, triad=named(run))
        for strike in self.threats.values():
            yield self._say(text.WAITS, step=str(strike.step))
        for run in _TRIADS_THROUGH[to]:
            missing = set(run.holes) - after.marbles[mover]
            if len(missing) == 1 and missing <= after.empty and self.before.goal.kind is not Kind.DEFEND:
                yield self._say(text.PAIRS, triad=named(run), hole=NAMES[min(missing)])

    def _preparations(self, to: Hole, sequels: Sequence[Sequence[Move]]) -> Iterator[Sentence]:
        solver = self.before.solver
        for sequel in sequels:
            for position, later in self._later([sequel]):
                is_own = position.turn is self.mover
                if later.to is not None and (position.turn is solver) == self.is_solvers:
                    run = None if later.capture is None else triad_of(position, later)
                    if run and is_own and later.origin == to:
                        yield self._say(text.APPROACHES, later=str(later.step), triad=named(run))
                    elif run and is_own and to in run.holes:
                        yield self._say(
                            text.LINES_UP, hole=NAMES[to], later=str(later.step), triad=named(run)
                        )
                    elif run and later.to == self.move.origin:
                        yield self._say(
                            text.CLEARS, hole=NAMES[later.to], other=position.turn, triad=named(run)
                        )
                    elif self.is_solvers and later.origin == to and _blocks(position, later):
                        yield self._say(text.GUARDS, hole=NAMES[later.to], later=str(later.step))
                if to in (later.origin, later.capture):
                    break


def _blocks(position: Position, move: Move) -> bool:
    return any(move.to in threats(position, other, position.turn) for other in position.turn.others)


def _why_unprotected(marbles: tuple[frozenset[Hole], ...], victim: Colour, taken: Hole) -> Iterator[Sentence]:
    """Nothing for a marble that is in no Triad."""
    own = [run for run in runs_of(marbles[victim]) if taken in run.holes]
    for run in own:
        for longer in (other for colour in marbles for other in runs_of(colour) if run.is_crossed_by(other)):
            yield text.CROSSED(triad=named(run), taken=NAMES[taken], longer=named(longer))
            return
    if own:
        yield text.SPARE(triad=named(own[0]), taken=NAMES[taken])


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
