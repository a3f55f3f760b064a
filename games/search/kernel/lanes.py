"""Runs a formula over masks along all twelve directions at once, in vector registers where there are any."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from inspect import signature
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import typeof

from games.search.kernel.bits import instruction
from games.search.kernel.geometry import HAS_NEXT, HAS_PREVIOUS, RING, ROTATIONS

_LANES = 4
_WORD, _INDEX = ir.IntType(64), ir.IntType(32)
_VECTOR = ir.VectorType(_WORD, _LANES)
_TWELVE_MASKS = typeof(ROTATIONS)  # type: ignore[no-untyped-call]


@dataclass(frozen=True)
class Lanes:
    """A mask for each of the directions from `first` on. Its operators write code."""

    builder: Any
    first: int
    value: Any

    def __and__(self, other: "Lanes") -> "Lanes":
        return replace(self, value=self.builder.and_(self.value, other.value))

    def __or__(self, other: "Lanes") -> "Lanes":
        return replace(self, value=self.builder.or_(self.value, other.value))

    def __sub__(self, other: "Lanes") -> "Lanes":
        return self & replace(other, value=self.builder.xor(other.value, _VECTOR([-1] * _LANES)))

    @property
    def before(self) -> "Lanes":
        """The holes one step before these."""
        return self._moved([RING - by for by in ROTATIONS], HAS_NEXT)

    @property
    def after(self) -> "Lanes":
        """The holes one step after these."""
        return self._moved(ROTATIONS, HAS_PREVIOUS)

    def _moved(self, rotations: Sequence[int], landing: Sequence[int]) -> "Lanes":
        builder, mine = self.builder, slice(self.first, self.first + _LANES)
        left = builder.shl(self.value, _VECTOR(list(rotations[mine])))
        right = builder.lshr(self.value, _VECTOR([RING - by for by in rotations[mine]]))
        return replace(self, value=builder.and_(builder.or_(left, right), _VECTOR(list(landing[mine]))))


def in_any_direction(formula: Callable[..., Lanes]) -> Callable[..., int]:
    """Decorator: a function of masks, for compiled code, that unites the formula's twelve results."""

    def emit(builder: Any, *masks: Any) -> Any:
        united = reduce(builder.or_, _results(builder, formula, masks))
        return reduce(builder.or_, _words(builder, united))

    return instruction(len(signature(formula).parameters), emit)


def in_each_direction(formula: Callable[..., Lanes]) -> Callable[..., tuple[int, ...]]:
    """Decorator: the same, but with the twelve results as a tuple."""

    def emit(builder: Any, *masks: Any) -> Any:
        words = [word for vector in _results(builder, formula, masks) for word in _words(builder, vector)]
        packed = ir.ArrayType(_WORD, len(words))(None)
        for at, word in enumerate(words):
            packed = builder.insert_value(packed, word, at)
        return packed

    return instruction(len(signature(formula).parameters), emit, _TWELVE_MASKS)


def _results(builder: Any, formula: Callable[..., Lanes], masks: Sequence[Any]) -> Iterator[Any]:
    everywhere = ir.VectorType(_INDEX, _LANES)([0] * _LANES)
    singles = [builder.insert_element(_VECTOR(None), mask, _INDEX(0)) for mask in masks]
    vectors = [builder.shuffle_vector(single, single, everywhere) for single in singles]
    for first in range(0, len(ROTATIONS), _LANES):
        yield formula(*(Lanes(builder, first, vector) for vector in vectors)).value


def _words(builder: Any, vector: Any) -> list[Any]:
    return [builder.extract_element(vector, _INDEX(lane)) for lane in range(_LANES)]
