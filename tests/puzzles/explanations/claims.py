"""Checks a sentence from its own values, with the engine and none of the code that chose it.

What needs a search goes to the prover, which other tests hold to the engine.
"""

from dataclasses import replace
from functools import cached_property, lru_cache

from games.engine import Colour, Move, play, play_unchecked
from games.engine.board import HOLE_NAMED, NEIGHBOURS
from games.engine.moves import after_step, generate, makes_triad, steps, targets
from games.engine.triads import LINES, Run, completing_holes, new_runs, protectors, runs_of
from games.search.prover.goal import Outcome
from games.text import Sentence
from puzzles.proofs.provers import ALL_DUELS

STRETCHES = {
    str(run): run
    for line in LINES
    for first in range(len(line.holes))
    for last in range(first + 3, len(line.holes) + 1)
    for run in [Run(line.size, line.holes[first:last])]
}
HOLES, MOVES = ("hole", "taken"), ("move", "step", "later", "own")
THREATS = ("threatens", "now_threatens", "would_threaten", "move_threatens")
move_of = lru_cache(None)(Move.from_text)


def items(listed):
    values = listed.values
    return values["text"] if "text" in values else [*values["others"], values["last"]]


@lru_cache(4096)
def captures(position, colour):
    """Each step that makes a Triad, with what it may take."""
    theirs, promising = (
        replace(position, turn=colour),
        completing_holes(position.marbles[colour]) & position.empty,
    )
    found = (
        ()
        if position.hands[colour] or not promising
        else (step for step in steps(theirs) if step[1] in promising)
    )
    return {Move(*step): set(targets(theirs, *step)) for step in found if makes_triad(theirs, *step)}


def holes(position, colour, victim=None):
    prey = set().union(*position.marbles) if victim is None else position.marbles[victim]
    return {step.to for step, taken in captures(position, colour).items() if taken & prey}


def makes(position, colour, step, triad):
    return step in captures(position, colour) and triad in new_runs(
        position.marbles[colour] - {step.origin}, step.to
    )


def is_safe(marbles, colour):
    return marbles[colour] <= protectors(marbles).keys()


class Reading:
    """A claim's values as the engine's own. `lines` are the puzzle's: positions with their moves."""

    def __init__(self, claim, prover, lines):
        self.situation, self.played, self.prover, self.lines = claim.situation, claim.move, prover, lines
        self.before, self.me = claim.situation.position, claim.situation.solver
        self.read(claim.sentence.values)

    def read(self, values):
        for name, value in values.items():
            if name in ("triad", "longer"):
                run = STRETCHES[value.values["holes"]]
                assert value.code == f"why.triad.{run.size.label}"
                value = run
            elif name in HOLES:
                value = HOLE_NAMED[value]
            elif name in MOVES:
                value = move_of(value)
            elif isinstance(value, Sentence):
                value = items(value)
            setattr(self, name, value)
        assert "move" not in values or self.move == self.played
        assert "mover" not in values or self.mover is self.before.turn
        assert "solver" not in values or self.solver is self.me

    @cached_property
    def after(self):
        return self.before if self.played is None else play_unchecked(self.before, self.played)

    @property
    def stepped(self):
        return after_step(self.before, self.played.origin, self.played.to)

    def own(self, colour=None):
        return self.after.marbles[self.before.turn if colour is None else colour]

    def then(self, moves):
        """The situation after the move and these, which have to be legal."""
        situation = self.situation
        for move in (self.played, *map(move_of, moves)):
            play(situation.position, move)
            situation = situation.after(move)
        return situation

    def comes(self, test):
        """Whether a later move of some line through this move passes `test(position, move)`."""
        here = (self.before, self.played)
        return any(
            test(*later) for line in self.lines if here in line for later in line[line.index(here) + 1 :]
        )

    def completed(self, step=None, colour=None):
        def test(position, move):
            is_meant = step in (None, move.step) and colour in (None, position.turn)
            return (
                is_meant
                and move.capture is not None
                and makes(position, position.turn, move.step, self.triad)
            )

        return self.comes(test)

    def prey(self, attacker):
        return None if attacker is self.me else self.me

    def threatens(self, position, step):
        prey = self.prey(self.attacker)
        taken = captures(position, self.attacker).get(step, set())
        return bool(taken if prey is None else taken & position.marbles[prey])

    def stops(self):
        return self.threatens(self.before, self.step) and not self.threatens(self.after, self.step)

    def fails(self):
        return not self.prover.is_correct(self.situation, self.played)


def one_threat(c):
    is_only = holes(c.after, c.attacker, c.prey(c.attacker)) == {c.step.to}
    return is_only and c.threatens(c.after, c.step) and makes(c.after, c.attacker, c.step, c.triad)


def several_threats(c):
    listed = set()
    for threat in c.threats:
        c.read({"step": threat} if isinstance(threat, str) else threat.values)
        assert c.threatens(c.after, c.step)
        assert isinstance(threat, str) or makes(c.after, c.attacker, c.step, c.triad)
        listed.add(c.step.to)
    return listed == holes(c.after, c.attacker, c.prey(c.attacker)) and len(listed) == c.count > 1


def loses(c, moves):
    *lead, last = moves
    before = c.then(lead)
    is_own = move_of(last).capture == c.taken and c.taken in before.position.marbles[c.me]
    return is_own and before.outcome is Outcome.OPEN and c.then(moves).outcome is Outcome.MISSED


def danger(c):
    last = c.then(c.line[:-1]).position
    return (
        c.fails()
        and loses(c, c.line)
        and last.turn is c.attacker
        and makes(last, last.turn, move_of(c.line[-1]).step, c.triad)
    )


def refuted(c):
    end = c.then(c.replies)
    return (
        end.outcome is Outcome.OPEN
        and not c.prover.is_forced(end)
        and vars(c).get("count", end.goal.within) == end.goal.within
    )


def struck(c):
    """The end of the refutation."""
    return c.situation.after(c.played, *c.prover.answer(c.situation, c.played).replies)


def duel(c, remainder):
    plies = ALL_DUELS.choices(c.after)
    wins, losses = ([v.plies for v in plies.values() if v.plies and v.plies % 2 == odd] for odd in (1, 0))
    if remainder is None:
        return not wins and len(losses) < len(plies)
    if remainder:
        return c.winner is c.after.turn and min(wins) == 2 * c.count - 1
    return len(losses) == len(plies) and max(losses) == 2 * c.count


def too_slow(c):
    goal, rivals = c.situation.goal, [len(c.own(other)) for other in c.me.others if c.own(other)]
    needed = goal.count if goal.kind == "capture" else rivals[0] - 2
    return c.played.capture is None and needed > goal.within - 1 and c.fails()


def fills(c):
    return c.hole == c.played.to and c.hole in c.triad.holes


def uncovers(c):
    was_whole = c.triad in runs_of(c.before.marbles[c.mover])
    return was_whole and c.played.origin in c.triad.holes and c.after.vulnerable & set(c.triad.holes)


def confines(c):
    is_in_line = any(set(run.holes) == {c.hole, *c.triad.holes} for run in runs_of(c.own(c.other) | {c.hole}))
    return c.hole == c.move.to and c.own(c.other) == set(c.triad.holes) and is_in_line


def in_danger(c, test):
    """Of the danger, which is the line that begins with another move."""
    return any(test(*step) for line in c.lines if line[0][1] != c.played for step in line)


def could_make(c, position, move):
    reached = (position, play_unchecked(position, move))
    return any(makes(one, c.other, step, c.triad) for one in reached for step in captures(one, c.other))


def victims(c):
    return {c.before.owner(hole) for taken in captures(c.before, c.me).values() for hole in taken}


def is_last(c):
    return c.situation.after(c.played).outcome is Outcome.MISSED and c.situation.goal.within == 1


def is_knocked_out(c):
    return (
        len(c.before.marbles[c.victim]) == 3
        and c.before.owner(c.played.capture) is c.victim
        and not c.own(c.victim)
    )


def flies(c):
    return c.before.owner(c.played.capture) is c.victim and c.after.is_flying(c.victim)


def is_stubborn(c):
    """The goal is forced before the replies, whatever they are, and these are the prover's choice."""
    return list(map(str, c.prover.replies(c.situation, is_forced=True))) == c.replies


CHECKS = {
    "plays": lambda c: True,
    "key": lambda c: not c.fails(),
    "passes": lambda c: list(generate(c.before)) == [Move()],
    "captures": lambda c: (
        c.taken == c.move.capture
        and c.before.owner(c.taken) is c.victim
        and c.taken in captures(c.before, c.mover)[c.move.step]
        and makes(c.before, c.mover, c.move.step, c.triad)
    ),
    "places_triad": lambda c: (
        c.before.is_placing and c.triad in new_runs(c.before.marbles[c.mover], c.move.to)
    ),
    "triad_in_vain": lambda c: (
        makes(c.before, c.mover, c.move, c.triad)
        and all(is_safe(c.stepped, other) for other in c.mover.others)
    ),
    "blocks": lambda c: c.hole == c.played.to == c.step.to and c.stops(),
    "also_blocks": lambda c: c.hole == c.played.to == c.step.to and c.stops(),
    "blocker_blocks": lambda c: c.hole == c.played.drop == c.step.to and c.stops(),
    "opens": lambda c: (
        c.triad in runs_of(c.before.marbles[c.mover])
        and c.move.origin in c.triad.holes
        and c.move.origin in holes(c.after, c.mover)
    ),
    "lines_up": lambda c: fills(c) and c.completed(c.later, c.mover),
    "approaches": lambda c: c.later.origin == c.move.to and c.completed(c.later, c.mover),
    "clears": lambda c: c.hole == c.move.origin and c.hole in c.triad.holes and c.completed(colour=c.other),
    "guards": lambda c: (
        c.later == Move(c.move.to, c.hole)
        and c.comes(lambda p, m: m.step == c.later and any(c.hole in holes(p, o, c.me) for o in c.me.others))
    ),
    "forestalls": lambda c: fills(c) and in_danger(c, lambda p, m: could_make(c, p, m)),
    "intercepts": lambda c: (
        c.hole == c.move.to and in_danger(c, lambda p, m: (p.turn, m.to) == (c.other, c.hole))
    ),
    "spoils": lambda c: fills(c) and set(c.triad.holes) - c.own(c.other) == {c.hole},
    "pairs": lambda c: (
        c.move.to in c.triad.holes and set(c.triad.holes) - c.own() == {c.hole} and c.hole in c.after.empty
    ),
    "waits": lambda c: all(captures(position, c.mover).get(c.step) for position in (c.before, c.after)),
    "uncovers": uncovers,
    "confines": confines,
    "removes_attacker": lambda c: (
        c.taken == c.played.capture
        and c.taken in c.before.marbles[c.other].intersection(c.triad.holes)
        and in_danger(c, lambda p, m: could_make(c, p, m))
    ),
    "shelters_all": lambda c: (
        c.colour is c.before.turn
        and is_safe(c.after.marbles, c.colour)
        and not any(holes(c.after, other, c.colour) for other in c.colour.others)
    ),
    "unstoppable": lambda c: (
        c.situation.goal.kind != "defend" and c.situation.goal.within == 2 and not c.fails()
    ),
    "wins": lambda c: is_knocked_out(c) and c.after.survivors == [c.mover],
    "knocks_out": lambda c: is_knocked_out(c) and len(c.after.survivors) == 2,
    "flies": flies,
    "sacrifice": lambda c: (
        flies(c)
        and c.victim is c.me
        and c.taken == c.played.capture
        and c.comes(lambda p, m: p.turn is c.me and m.to not in NEIGHBOURS[m.origin])
    ),
    "crossed": lambda c: (
        c.taken == c.played.capture
        and c.taken in c.triad.holes
        and c.triad.is_crossed_by(c.longer)
        and {c.triad, c.longer} <= {run for own in c.stepped for run in runs_of(own)}
    ),
    "spare": lambda c: (
        c.taken == c.played.capture
        and c.taken in c.triad.holes
        and set(c.triad.holes) <= c.before.marbles[c.before.owner(c.taken)]
        and runs_of(frozenset(c.triad.holes) - {c.taken})
    ),
    "leader_is_safe": lambda c: (
        c.before.owner(c.played.capture) is c.victim
        and len(c.stepped[c.leader]) > len(c.stepped[c.victim])
        and is_safe(c.stepped, c.leader)
    ),
    "leader_pays": lambda c: (
        len(c.stepped[c.victim]) > len(c.stepped[c.me])
        and captures(c.before, c.before.turn)[c.played.step] <= c.stepped[c.victim]
    ),
    "lead_ends": lambda c: (
        {c.victim, c.me, c.attacker} == set(Colour)
        and len(c.own(c.victim)) == len(c.own(c.me)) < len(c.before.marbles[c.victim])
    ),
    "disarms": lambda c: (
        c.taken == c.played.capture
        and set(map(HOLE_NAMED.get, c.holes))
        <= holes(c.before, c.attacker) - holes(c.after, c.attacker, c.prey(c.attacker))
    ),
    "empties": lambda c: c.taken == c.played.capture == c.later.to and captures(c.after, c.mover)[c.later],
    "removes_guard": lambda c: (
        c.taken == c.played.capture and c.hole in NEIGHBOURS[c.taken] and c.hole in holes(c.after, c.me)
    ),
    "shelters": lambda c: (
        c.colour is c.before.turn and c.stops() and is_safe(after_step(c.after, *c.step[:2]), c.colour)
    ),
    "deflects": lambda c: (
        c.stops()
        and len(c.own(c.leader)) > len(c.own(c.colour))
        and set() < captures(c.after, c.attacker)[c.step] <= c.own(c.leader)
    ),
    **dict.fromkeys(THREATS, one_threat),
    **{f"{name}.several": several_threats for name in THREATS},
    "lies_in_wait": lambda c: (
        not holes(c.after, c.attacker)
        and all(captures(c.after, c.attacker)[move_of(step)] == set() for step in c.steps)
    ),
    "danger": danger,
    "danger_comes": refuted,
    "no_way_out": lambda c: not c.prover.is_forced(c.situation) and loses(c, c.line),
    "nothing_better": is_stubborn,
    "nothing_better.both": is_stubborn,
    "goes_on": lambda c: any(
        [str(move) for _, move in line[at:]][: len(c.line)] == c.line
        for line in c.lines
        for at, (position, _) in enumerate(line)
        if position == c.before
    ),
    "kept": lambda c: (
        len(c.before.marbles[c.me]) >= len(c.lines[0][0][0].marbles[c.me])
        and c.situation.outcome is Outcome.MET
    ),
    "holds": lambda c: c.situation.goal.within == 1 and not c.fails(),
    "holds_longer": lambda c: c.situation.goal.within == c.count and not c.fails(),
    "no_triad": lambda c: is_last(c) and c.move not in captures(c.before, c.me),
    "placement": lambda c: is_last(c) and c.before.is_placing,
    "only_extends": lambda c: any(
        {c.played.to, *c.triad.holes} <= set(run.holes) for run in runs_of(c.own())
    ),
    "last_move": is_last,
    "still_in": lambda c: c.before.owner(c.played.capture) is c.victim and len(c.own(c.victim)) == c.count,
    "too_slow": too_slow,
    "loses_marble": lambda c: 0 < struck(c).position.material(c.me) < c.before.material(c.me),
    "goes_out": lambda c: not struck(c).position.material(c.me),
    "ignores": lambda c: all(c.hole in holes(position, c.attacker, c.me) for position in (c.before, c.after)),
    "vacates": lambda c: c.hole == c.played.origin and c.hole in struck(c).position.marbles[c.attacker],
    "breaks": lambda c: (
        c.played.origin in c.triad.holes
        and c.triad in runs_of(c.before.marbles[c.me])
        and c.taken in c.after.vulnerable - c.before.vulnerable
    ),
    "no_threat": lambda c: not holes(c.after, c.me),
    "no_further_threat": lambda c: c.played.capture is not None and not holes(c.after, c.me),
    "no_strike": lambda c: not captures(c.before, c.me),
    "all_protected": lambda c: c.step in captures(c.before, c.me) and not victims(c),
    "wrong_victim": lambda c: victims(c) == {c.victim} and len(c.own(c.victim)) == c.count > 3,
    "no_follow_up": lambda c: captures(c.before, c.me)[c.step] and not c.prover.is_forced(c.situation),
    **{f"missed.{kind}": refuted for kind in ["capture", "defend", "eliminate", "win"]},
    "duel_drawn": lambda c: duel(c, None),
    "duel_won": lambda c: duel(c, 0),
    "duel_lost": lambda c: duel(c, 1),
}


def is_true(claim, prover, lines):
    return bool(CHECKS[claim.sentence.code.removeprefix("why.")](Reading(claim, prover, lines)))
