"""The endgame trainer: a won or drawn duel against perfect play.

The position is all its state. QUIET counts the moves so far, and repetition plays no part.
"""

from dataclasses import dataclass
from enum import StrEnum
from random import Random

from games.engine import Move, Position, parse_move, play_unchecked
from games.play.analysis import fair_play
from games.players.models import Player
from games.search.endgame import Verdict, is_duel
from games.search.endgame.choices import worth
from games.search.prover.goal import MAX_WITHIN, Goal, Kind, Situation
from games.service.problems import Invalid
from games.text import Sentence, paragraph
from games.text import trainer as text
from games.text.puzzles import HINT_MOVE
from games.text.refusals import puzzles as refusals
from puzzles.explanations.failures import duel_outlook
from puzzles.explanations.notes import notes_on
from puzzles.proofs.duels import DUELS, best_first

WIN_LENGTHS = range(2, 8)
USUAL_LENGTH = 3
# A draw is held when each side has made so many moves.
MOVES_TO_HOLD = 10


class Aim(StrEnum):
    WIN = "win"
    DRAW = "draw"
    RESIST = "resist"


class Status(StrEnum):
    KEPT = "kept"
    SLIPPED = "slipped"
    WON = "won"
    HELD = "held"
    DRAWN = "drawn"
    LOST = "lost"


def _aim_of(verdict: Verdict) -> Aim:
    return Aim.DRAW if not verdict.plies else Aim.WIN if verdict.plies % 2 else Aim.RESIST


@dataclass(frozen=True)
class Duel:
    """The player is the colour to move. `verdict` is None once it is over."""

    position: Position
    verdict: Verdict | None

    @property
    def aim(self) -> Aim | None:
        return None if self.verdict is None else _aim_of(self.verdict)

    @property
    def moves(self) -> int | None:
        """The player's own: to the end with best play, or until the draw is held."""
        if self.aim is Aim.DRAW:
            return max(MOVES_TO_HOLD - self.position.quiet // 2, 1)
        return None if self.verdict is None else (self.verdict.plies + 1) // 2

    @property
    def task(self) -> Sentence:
        if self.aim is None:
            return text.OVER()
        wording = {Aim.WIN: text.WIN, Aim.DRAW: text.HOLD, Aim.RESIST: text.RESIST}[self.aim]
        return wording(player=self.position.turn, count=self.moves)


@dataclass(frozen=True)
class Round:
    """The player's move with the reply, and the duel after them."""

    status: Status
    move: Move
    reply: Move | None
    duel: Duel
    explanation: Sentence


@dataclass(frozen=True)
class Hint:
    move: Move
    text: Sentence


def deal(aim: str = Aim.WIN, moves: int = USUAL_LENGTH, rng: Random | None = None) -> Duel:
    """A random duel: a win in exactly `moves`, or a draw. Raises Unavailable."""
    verdict = Verdict(2 * moves - 1 if aim == Aim.WIN else 0)
    return Duel(next(DUELS.with_verdict(verdict, rng or Random())), verdict)


def resume(position: Position, player: Player | None) -> Duel:
    """Perfect play is advice, so not in a running rated game. Raises Invalid, Forbidden or Unavailable."""
    if not is_duel(position) or position.is_over:
        raise Invalid(refusals.NOT_A_DUEL())
    if player:
        fair_play.check_hint(position, player)
    return Duel(position, DUELS.verdict(position))


def hint(duel: Duel) -> Hint:
    move = _best(duel.position)
    return Hint(move, HINT_MOVE(move=str(move)))


def _best(position: Position) -> Move:
    return best_first(position, DUELS.choices(position))[0]


def play(duel: Duel, typed: str) -> Round:
    """`duel` is not over. Raises MalformedMove, IllegalMove or Unavailable."""
    start, move = duel.position, parse_move(duel.position, typed)
    situation = Situation(start, Goal(Kind.WIN, 0, MAX_WITHIN), start.turn)
    between = play_unchecked(start, move)
    reply = None if between.is_over else _best(between)
    notes = notes_on(situation, [move, reply] if reply else [move], fails=True)
    end, told = notes[-1].after.position, notes[-1].told
    if move.capture is not None:
        return Round(Status.WON, move, None, Duel(end, None), told)
    choices = DUELS.choices(start)
    has_slipped = _aim_of(choices[move]) is not duel.aim
    remark = _remark(duel, move, choices[move])
    if reply and reply.capture is not None:
        return Round(Status.LOST, move, reply, Duel(end, None), paragraph(remark, told))
    if end.is_over:
        return Round(Status.DRAWN, move, reply, Duel(end, None), text.OUT_OF_MOVES())
    if duel.aim is Aim.DRAW and not has_slipped and duel.moves == 1:
        return Round(Status.HELD, move, reply, Duel(end, None), text.HELD())
    outlook = duel_outlook(DUELS.verdict(between), between.turn) if has_slipped else None
    status = Status.SLIPPED if has_slipped else Status.KEPT
    return Round(status, move, reply, Duel(end, DUELS.verdict(end)), paragraph(remark, outlook, told))


def _remark(duel: Duel, move: Move, verdict: Verdict) -> Sentence | None:
    if duel.verdict is None or duel.aim is Aim.RESIST:
        return None
    if duel.aim is Aim.DRAW:
        wording = text.DRAW_SLIPS if verdict.plies else text.HOLDS
    elif _aim_of(verdict) is not Aim.WIN:
        wording = text.WIN_SLIPS
    else:
        wording = text.SLOWER if worth(verdict) < worth(duel.verdict) else text.QUICKEST
    return wording(move=str(move))
