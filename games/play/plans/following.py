"""Keeps the plans in step with the game, and plays them. A plan always starts from the present position."""

from games.engine import IllegalMove, Move, read_hole
from games.play.events import EventType
from games.play.game.locked_game import LockedGame
from games.play.models import Seat
from games.play.plans.tree import ANY, Branch, Plan
from games.text import Text, to_json
from games.text.refusals import plans as refusals


def plan_of(seat: Seat) -> Plan:
    plan: Plan = seat.plan or Plan(placements=[], conditions=[])
    return plan


def store(seat: Seat, placements: list[str], conditions: list[Branch]) -> None:
    seat.plan = Plan(placements=placements, conditions=conditions) if placements or conditions else None


def _lapse(locked: LockedGame, seat: Seat, reason: Text) -> None:
    locked.notify([seat], EventType.PLAN_LAPSED, reason=to_json(reason), ply=locked.game.ply)


def follow(locked: LockedGame, move: Move) -> None:
    """Call before `move` is played: the opponents keep only the branches that foresaw it."""
    for seat in locked.others(locked.mover):
        plan = plan_of(seat)
        if not plan["conditions"]:
            continue
        kept: list[Branch] = [
            {"if": branch["if"][1:], "then": branch["then"], "next": branch["next"]}
            for branch in plan["conditions"]
            if branch["if"] and _foresaw(locked, branch["if"][0], move)
        ]
        store(seat, plan["placements"], kept)
        if not kept:
            _lapse(locked, seat, refusals.LAPSED_NOT_COVERED(colour=locked.mover.colour, move=str(move)))


def _foresaw(locked: LockedGame, text: str, move: Move) -> bool:
    try:
        return text == ANY or locked.history.resolve(Move.from_text(text)) == move
    except IllegalMove:
        return False


def planned_move(locked: LockedGame) -> Move | None:
    """What the mover's plan plays now, checked once more. That part of the plan is used up."""
    seat = locked.mover
    move = (_conditional_move(locked, seat) or _placement(locked, seat)) if seat.plan else None
    if move:
        locked.notify([seat], EventType.PLAN_FIRED, move=str(move))
    return move


def _conditional_move(locked: LockedGame, seat: Seat) -> Move | None:
    plan = plan_of(seat)
    if not plan["conditions"]:
        return None
    store(seat, plan["placements"], [])
    branch = next((branch for branch in plan["conditions"] if not branch["if"]), None)
    if branch is None:
        _lapse(locked, seat, refusals.LAPSED_TURN_TOO_SOON)
        return None
    try:
        move = locked.history.resolve(Move.from_text(branch["then"]))
    except IllegalMove as error:
        _lapse(locked, seat, refusals.LAPSED_ILLEGAL(move=branch["then"], reason=error))
        return None
    store(seat, plan["placements"], branch["next"])
    return move


def _placement(locked: LockedGame, seat: Seat) -> Move | None:
    wanted, position = plan_of(seat)["placements"], locked.position
    free = [name for name in wanted if read_hole(name) in position.empty] if position.is_placing else []
    store(seat, free[1:] if position.hands[seat.index] > 1 else [], [])
    if wanted and position.is_placing and not free:
        _lapse(locked, seat, refusals.LAPSED_HOLES_TAKEN)
    return Move.from_text(free[0]) if free else None


def drop_conditions(locked: LockedGame, reason: Text) -> None:
    for seat in locked.contenders:
        if plan_of(seat)["conditions"]:
            store(seat, plan_of(seat)["placements"], [])
            _lapse(locked, seat, reason)


def drop_plans(locked: LockedGame, reason: Text) -> None:
    for seat in locked.contenders:
        if seat.plan:
            seat.plan = None
            _lapse(locked, seat, reason)
