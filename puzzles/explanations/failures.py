"""What goes wrong after a wrong move. It never names the right one."""

from collections.abc import Iterator, Sequence
from itertools import islice

from games.engine import NAMES, Colour, Move
from games.engine.moves import generate
from games.engine.position import FLYING_MARBLES
from games.engine.triads import protectors, runs_of
from games.search.endgame import Verdict, is_duel
from games.search.prover.goal import Answer, Kind, Outcome, Situation
from games.text import Sentence, all_of
from games.text import explanations as text
from puzzles.explanations.notes import Note, notes_on
from puzzles.explanations.plies import named
from puzzles.explanations.reasons import Claim, claims_of, no_way_out, standing_threats, told
from puzzles.explanations.strikes import strikes, threats
from puzzles.proofs.duels import DUELS

# Whose marble may be taken matters only where the solver loses one.
_WHOSE_MARBLE = (text.LEADER_IS_SAFE, text.LEADER_PAYS, text.LEAD_ENDS)


def why_it_fails(before: Situation, answer: Answer) -> Sentence:
    return told(failure_claims(before, answer))


def _refutation(before: Situation, answer: Answer) -> list[Note]:
    """The move and its replies, as far as they matter."""
    notes = notes_on(before, (answer.move, *answer.replies), fails=True)
    return [note for note in notes if note.before.outcome is Outcome.OPEN]


def failure_claims(before: Situation, answer: Answer) -> list[Claim]:
    own, *replies = _refutation(before, answer)
    if not replies:
        return claims_of(own, _falls_short(own))
    move, end = str(own.move), replies[-1].after
    if end.outcome is Outcome.MISSED:
        head = (text.LOSES_MARBLE if end.position.marbles[end.solver] else text.GOES_OUT)(move=move)
        return [*claims_of(own, [head]), *_causes(own, replies[-1]), *_telling(replies)]
    if own.move.capture is None and _captures_needed(end) > end.goal.within:
        return claims_of(own, [text.TOO_SLOW(move=move)])
    listed = all_of(str(reply.move) for reply in replies)
    claims = claims_of(
        own, [text.GOAL_MISSED[end.goal.kind](move=move, replies=listed, count=end.goal.within)]
    )
    if end.goal.kind is Kind.DEFEND:
        claims += [claim for note in replies for claim in claims_of(note, _without_threat(note))]
        claims += standing_threats(end, text.NOW_THREATENS)
        claims += [no_way_out(end, line) for line in islice(_losing_tries(end), 1)]
    else:
        if not own.after.position.hands[end.solver]:
            nothing = text.NO_THREAT if own.move.capture is None else text.NO_FURTHER_THREAT
            claims += claims_of(own, [own.threats_told(text.MOVE_THREATENS) if own.threats else nothing()])
        claims += [claim for claim in _telling(replies) if claim.sentence.wording not in _WHOSE_MARBLE]
        claims += [Claim(sentence, end) for sentence in _what_is_left(end)]
    if is_duel(own.after.position):
        claims += claims_of(own, [duel_outlook(DUELS.verdict(own.after.position), replies[0].mover)])
    return claims


def duel_outlook(verdict: Verdict, opponent: Colour) -> Sentence:
    """After the reader's move. `verdict` is for the opponent, whose turn it then is."""
    if not verdict.plies:
        return text.DUEL_DRAWN()
    wording = text.DUEL_LOST if verdict.plies % 2 else text.DUEL_WON
    return wording(count=(verdict.plies + 1) // 2, winner=opponent)


def _without_threat(note: Note) -> list[Sentence]:
    return [] if note.action.wording is text.PLAYS and not note.effects else [note.action, *note.effects]


def _telling(replies: Sequence[Note]) -> list[Claim]:
    return [claim for note in replies if not note.is_idle for claim in claims_of(note)]


def _captures_needed(situation: Situation) -> int:
    """By the solver alone, at the least. With two opponents, one may be made to capture from the other."""
    position, goal = situation.position, situation.goal
    if goal.kind is Kind.DEFEND:
        return 0
    lives = [position.material(other) - FLYING_MARBLES + 1 for other in situation.solver.others]
    to_win = max(lives) if len(position.survivors) == 2 else 1
    if goal.kind is Kind.CAPTURE:
        return min(goal.count, to_win) if len(position.survivors) == 2 else goal.count
    return to_win


def _falls_short(note: Note) -> Iterator[Sentence]:
    """The last move of an attack, which is judged by itself."""
    move, before = note.move, note.before.position
    if move.origin is None and move.to is not None:
        yield text.PLACEMENT(move=str(move))
    elif note.action.wording in (text.CAPTURES, text.TRIAD_IN_VAIN):
        yield note.action
        victim = None if move.capture is None else before.owner(move.capture)
        if victim is not None and (left := len(note.after.position.marbles[victim])):
            yield text.STILL_IN(victim=victim, count=left)
        yield text.LAST_MOVE()
    else:
        yield text.NO_TRIAD(move=str(move))
        longer = [
            set(run.holes) for run in runs_of(note.after.position.marbles[note.mover]) if move.to in run.holes
        ]
        for run in runs_of(before.marbles[note.mover] - {move.origin}):
            if any(holes.issuperset(run.holes) for holes in longer):
                yield text.ONLY_EXTENDS(triad=named(run))
                break


def _causes(own: Note, strike: Note) -> list[Claim]:
    """What the solver's move has to do with the capture that follows."""
    before, attacker, (_, hole, taken, _) = own.before.position, strike.mover, strike.move
    if hole is None or taken is None:
        return []
    shield, found = protectors(before.marbles).get(taken), list[Sentence]()
    if hole in threats(before, attacker, own.mover):
        found.append(text.IGNORES(attacker=attacker, hole=NAMES[hole]))
    elif hole == own.move.origin:
        found.append(text.VACATES(attacker=attacker, hole=NAMES[hole]))
    elif shield and own.move.origin in shield.holes and taken in own.after.position.vulnerable:
        found.append(text.BREAKS(triad=named(shield), taken=NAMES[taken]))
    else:
        found += [effect for effect in own.effects if effect.wording in (text.LEAD_ENDS, text.FLIES)]
    return claims_of(own, found)


def _losing_tries(end: Situation) -> Iterator[list[Move]]:
    """On the last move of a lost defence: the most natural try, with replies that take a marble."""
    position, solver = end.position, end.solver
    if end.goal.within == 1:
        needed = {hole for other in solver.others for hole in threats(position, other, solver)}
        move = min(generate(position), key=lambda move: (move.to not in needed, move.capture is None))
        yield from ([move, *replies] for replies in _punishments(end.after(move)))


def _punishments(situation: Situation) -> Iterator[list[Move]]:
    position, solver = situation.position, situation.solver
    if situation.outcome is not Outcome.OPEN:
        return
    if threats(position, position.turn, solver):
        yield from ([move] for move in generate(position) if move.capture in position.marbles[solver])
    elif position.turn is solver.others[0]:
        for move in generate(position):
            yield from ([move, *last] for last in _punishments(situation.after(move)))


def _what_is_left(end: Situation) -> Iterator[Sentence]:
    """Why the solver's next move does not do, where it would have to capture."""
    position, found = end.position, strikes(end.position, end.solver)
    if position.is_placing or _captures_needed(end) < end.goal.within:
        return
    victims = {position.owner(hole) for strike in found for hole in strike.targets}
    if not found:
        yield text.NO_STRIKE()
    elif not victims:
        yield text.ALL_PROTECTED(step=str(found[0].step))
    elif end.goal.within > 1:
        yield text.NO_FOLLOW_UP(step=str(next(strike.step for strike in found if strike.targets)))
    elif len(victims) == 1 and (victim := victims.pop()) is not None and not position.is_flying(victim):
        yield text.WRONG_VICTIM(victim=victim, count=len(position.marbles[victim]))
