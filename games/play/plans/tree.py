"""A plan as it is read, stored and shown."""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from games.engine import NAMES, Colour, History, Move, Position, read_hole
from games.play.plans.checking import Checker, PlanEntry
from games.play.problems import IllegalPlan
from games.service.problems import Invalid
from games.text.refusals import plans as refusals

ANY = "any"
MAX_BRANCHES = 100
MAX_DEPTH = 12

# `if` holds the opponents' moves up to the owner's turn; `next` holds the branches for the turn after.
Branch = TypedDict("Branch", {"if": list[str], "then": str, "next": list["Branch"]})


class Plan(TypedDict):
    placements: list[str]
    conditions: list[Branch]


def read_placements(texts: Sequence[str], position: Position, owner: Colour) -> list[str]:
    """Raises MalformedMove or Invalid."""
    holes = list(dict.fromkeys(map(read_hole, texts)))
    if holes and not position.hands[owner]:
        raise Invalid(refusals.NOTHING_TO_PLACE)
    if taken := [NAMES[hole] for hole in holes if hole not in position.empty]:
        raise IllegalPlan(refusals.HOLE_TAKEN(hole=taken[0]))
    return [NAMES[hole] for hole in holes]


def read_conditions(raw: object, history: History, owner: Colour) -> list[Branch]:
    """In tidy notation, the most exact branch first. Raises MalformedMove or Invalid."""
    count = [0]
    branches = _read(raw, "conditions", 1, count)
    Checker(owner, history.ending).check(history.position, _lines(branches))
    return branches


def _read(raw: object, path: str, depth: int, count: list[int]) -> list[Branch]:
    if not isinstance(raw, list):
        raise Invalid(refusals.NO_LIST(path=path))
    count[0] += len(raw)
    if count[0] > MAX_BRANCHES or (raw and depth > MAX_DEPTH):
        raise Invalid(refusals.TOO_LARGE(branches=MAX_BRANCHES, depth=MAX_DEPTH))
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
                raise Invalid(refusals.NO_BRANCH(path=f"{path}.{at}"))
        if any(branch["if"] == tidied for branch in branches):
            twice = refusals.TWO_BRANCHES if tidied else refusals.TWO_BRANCHES_NOW
            raise Invalid(twice(path=path, moves=" ".join(tidied)))
        branches.append({"if": tidied, "then": str(Move.from_text(answer)), "next": later})
    return sorted(branches, key=lambda branch: [reply == ANY for reply in branch["if"]])


def _lines(branches: list[Branch]) -> Iterator[list[PlanEntry]]:
    """Each way through the tree."""
    for branch in branches:
        steps = [
            PlanEntry(None if text == ANY else Move.from_text(text), is_own=False) for text in branch["if"]
        ]
        steps.append(PlanEntry(Move.from_text(branch["then"]), is_own=True))
        for rest in list(_lines(branch["next"])) or [[]]:
            yield steps + rest
