"""A plan as it is stored and shown, and whether it can be played at all."""

from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import TypedDict

from games.engine import NAMES, IllegalMove, Move, Position, RulesError, play_unchecked, read_hole
from games.engine.board import Colour
from games.engine.moves import generate
from games.engine.referee import resolve
from games.service.problems import Invalid

ANY = "any"
MAX_BRANCHES = 100
MAX_DEPTH = 12
# How many replies "any" is tried with. A move that is illegal after all of them is refused.
_PROBES = 8

# `if` holds the opponents' moves up to the owner's turn; `next` holds the branches for the turn after.
Branch = TypedDict("Branch", {"if": list[str], "then": str, "next": list["Branch"]})


class Plan(TypedDict):
    placements: list[str]
    conditions: list[Branch]


def read_placements(texts: Sequence[str], position: Position, owner: Colour) -> list[str]:
    """Raises MalformedMove, IllegalMove or Invalid."""
    holes = list(dict.fromkeys(map(read_hole, texts)))
    if holes and not position.hands[owner]:
        raise Invalid("you have no marbles left to place")
    if taken := [NAMES[hole] for hole in holes if hole not in position.empty]:
        raise IllegalMove(f"{taken[0]} is not empty: take it off the list")
    return [NAMES[hole] for hole in holes]


def read_conditions(raw: object, position: Position, owner: Colour) -> list[Branch]:
    """In tidy notation, the most exact branch first. Raises MalformedMove, IllegalMove or Invalid."""
    count = [0]
    branches = _read(raw, "conditions", 1, count)
    _check(branches, [position], owner, Random(0))
    return branches


def _read(raw: object, path: str, depth: int, count: list[int]) -> list[Branch]:
    if not isinstance(raw, list):
        raise Invalid(f"{path} must be a list of branches")
    count[0] += len(raw)
    if count[0] > MAX_BRANCHES or (raw and depth > MAX_DEPTH):
        raise Invalid(f"a plan has at most {MAX_BRANCHES} branches, and is at most {MAX_DEPTH} moves deep")
    branches: list[Branch] = []
    for at, node in enumerate(raw):
        match node:
            case {"if": list(replies), "then": str(answer)} if all(isinstance(each, str) for each in replies):
                tidied = [
                    ANY if text.strip().lower() in (ANY, "*") else str(Move.from_text(text))
                    for text in replies
                ]
                later = _read(node.get("next") or [], f"{path}.{at}.next", depth + 1, count)
            case _:
                raise Invalid(f'{path}.{at} must look like {{"if": ["e3-e4", "any"], "then": "c1-c2"}}')
        if any(branch["if"] == tidied for branch in branches):
            raise Invalid(f"{path} has two branches for {' '.join(tidied) or 'this turn'}")
        branches.append({"if": tidied, "then": str(Move.from_text(answer)), "next": later})
    return sorted(branches, key=lambda branch: [reply == ANY for reply in branch["if"]])


def _check(branches: list[Branch], positions: list[Position], owner: Colour, rng: Random) -> None:
    for branch in branches:
        line, reached = [*branch["if"], branch["then"]], positions
        for at, text in enumerate(line):
            is_own = at == len(line) - 1
            reached = [position for position in reached if (position.turn is owner) == is_own]
            if not reached:
                wanted = "too few" if is_own else "too many"
                raise Invalid(
                    f"the branch for {branch['then']} lists {wanted} moves under `if`: "
                    "it takes one for each opponent who moves before you"
                )
            reached = _after(reached, text, line[:at], rng)
        _check(branch["next"], reached, owner, rng)


def _after(positions: list[Position], text: str, before: list[str], rng: Random) -> list[Position]:
    reached, refusal = [], RulesError("the game is over")
    for position in positions:
        if text == ANY:
            moves = list(islice(generate(position), 100))
            chosen = rng.sample(moves, min(len(moves), -(-_PROBES // len(positions))))
            reached += [play_unchecked(position, move) for move in chosen]
            continue
        try:
            reached.append(play_unchecked(position, resolve(position, Move.from_text(text))))
        except IllegalMove as error:
            refusal = error
    if not reached:
        after = f" after {' '.join(before)}" if before else ""
        raise IllegalMove(f"{text} cannot be played{after}: {refusal}")
    return reached[:_PROBES]
