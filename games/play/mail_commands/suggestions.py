"""Guesses which move some words are about. A guess is only ever put as a question."""

import re

from games.engine import Move, Position
from games.engine.board import HOLE_NAMED
from games.engine.moves import generate
from games.play.mail_commands.grammar import STEP_SIGN
from games.play.mail_commands.remarks import holes_in
from games.play.mail_commands.vocabulary import fold

_STEP = re.compile(rf"(?<![a-z0-9])([a-i][1-9]){STEP_SIGN}([a-i][1-9])(?![0-9])")
_MENTION = re.compile(rf"{_STEP.pattern}(?: ?x ?([a-i][1-9]))?|([a-i][1-9])")


def mentioned(words: str) -> list[str]:
    """The steps and holes that `words` name, legal or not."""
    holes = {name for line in words.splitlines() for name in holes_in(line)}
    found = (
        hole or f"{origin}-{to}{capture and 'x'}{capture}"
        for origin, to, capture, hole in _MENTION.findall(fold(words))
        if (hole or to) in holes
    )
    return list(dict.fromkeys(found))


def suggest(words: str, position: Position) -> Move | None:
    """The legal move that `words` point to, if there is just one."""
    named = {HOLE_NAMED[name] for line in words.splitlines() for name in holes_in(line)}
    if not named or position.is_over:
        return None
    steps = {(HOLE_NAMED.get(origin), HOLE_NAMED.get(to)) for origin, to in _STEP.findall(fold(words))}
    if position.is_placing:
        moves = [move for move in generate(position) if move.to in named]
    elif steps:
        moves = [move for move in generate(position) if (move.origin, move.to) in steps]
    elif len(named) > 1:
        moves = [move for move in generate(position) if {move.origin, move.to} <= named]
    else:
        moves = [move for move in generate(position) if {move.to, move.capture} & named]
    if len({move.step for move in moves}) == 1:
        moves = [move for move in moves if move.capture in named] or moves
        moves = [move for move in moves if move.drop in named - {move.origin, move.capture}] or moves
    return moves[0] if len(moves) == 1 else None
