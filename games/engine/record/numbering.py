"""Holds a record's numbers to its moves: a move that is left out would shift every colour after it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.engine import messages
from games.engine.board import COLOURS, Colour
from games.engine.errors import InvalidRecord
from games.engine.record.lines import Round
from games.engine.record.tokens import Kind, Token


def _value(number: Token) -> int:
    return int(number.text.rstrip(". )"))


def _has_ellipsis(number: Token) -> bool:
    return number.text.count(".") > 1


def counts_plies(tokens: Sequence[Token], first: Colour) -> bool:
    """Whether every move of the game has a number of its own, as in `1. e3 2. a1 3. i9`."""
    numbers: list[Token] = []
    depth, number = 0, None
    for token in tokens:
        depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
        if token.kind is Kind.NUMBER and not depth:
            number = token
        elif token.kind is Kind.WORD and not depth:
            if number is None or _has_ellipsis(number):
                return False
            numbers.append(number)
            number = None
    # The first round has one move if play is taken up at its end.
    return len(set(map(_value, numbers))) == len(numbers) > (1 if first is COLOURS[0] else 2)


@dataclass(frozen=True)
class Numbering:
    """The rounds that play may be in. There are several after a leaving or a takeback, which people count
    in different ways.

    `written` is the last number, and `is_free` says that the first may be any, as from a given position.
    `second_one` is a `1.` within the first round, which either repeats its number or begins another game.
    """

    by_ply: bool
    is_free: bool
    rounds: frozenset[Round] = frozenset([Round()])
    written: int | None = None
    second_one: Token | None = None

    def after_move(self, colour: Colour, number: Token | None, *, may_be_midway: bool) -> "Numbering":
        """`may_be_midway`: here a number needs no `...` to stand within a round. Raises InvalidRecord."""
        rounds = frozenset(self._next(each, colour) for each in self.rounds)
        if number is None:
            # Whoever repeats a round's number would not leave out the next one's.
            if self.second_one and all(each.number > 1 for each in rounds):
                raise InvalidRecord(messages.NUMBERS_RESTART(line=self.second_one.line))
            return replace(self, rounds=rounds)
        value = _value(number)
        fitting = [each for each in self.rounds if self.is_free or self._next(each, colour).number == value]
        if self.by_ply:
            is_in_place = True
        elif _has_ellipsis(number):
            is_in_place = colour is not COLOURS[0]
        else:
            is_in_place = may_be_midway or value == self.written or any(colour <= r.last for r in fitting)
        if fitting and is_in_place:
            is_second_one = value == self.written == 1 and not (may_be_midway or _has_ellipsis(number))
            now = frozenset([Round(value, colour)])
            return Numbering(self.by_ply, False, now, value, number if is_second_one else None)
        expected = min((each.number for each in rounds), key=lambda each: abs(each - value))
        if value == 1 < expected:
            raise InvalidRecord(messages.NUMBERS_RESTART(line=number.line))
        wrong = messages.WRONG_PLY if self.by_ply else messages.WRONG_ROUND
        raise InvalidRecord(wrong(line=number.line, text=number.text, colour=colour, number=expected))

    def after_leaving(self, colour: Colour) -> "Numbering":
        counted = {self._next(each, colour) for each in self.rounds}
        return replace(self, rounds=self._with_own_round() | counted)

    def after_takeback(self, earlier: "Numbering") -> "Numbering":
        """The numbers may run on, or go back with the game."""
        counted = {self._next(each, each.last) for each in self.rounds if self.by_ply}
        return replace(self, rounds=self.rounds | earlier.rounds | counted)

    def _with_own_round(self) -> frozenset[Round]:
        """An entry before the first move may be round 1 by itself."""
        return self.rounds | {Round(1)} if Round() in self.rounds else self.rounds

    def _next(self, now: Round, colour: Colour) -> Round:
        return Round(now.number + 1, colour) if self.by_ply else now.after(colour)
