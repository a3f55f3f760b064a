"""Single instructions that numba has no name for."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types

_WORD = ir.IntType(64)


def instruction(arity: int, emit: Callable[..., Any], result: Any = types.int64) -> Callable[..., Any]:
    """A function of `arity` integers, for compiled code only. `emit(builder, *values)` writes its body."""
    signature = result(*[types.int64] * arity)

    def typed() -> Any:
        return signature, lambda _context, builder, _signature, values: emit(builder, *values)

    # Numba reads the number of arguments from the definition.
    definitions: dict[int, Callable[..., Any]] = {
        1: lambda _context, a: typed(),
        2: lambda _context, a, b: typed(),
        3: lambda _context, a, b, c: typed(),
    }
    function: Callable[..., Any] = extending.intrinsic(definitions[arity])
    return function


def _mix(builder: Any, key: Any, value: Any) -> Any:
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(builder.xor(key, value), wide), wide(0x9E3779B97F4A7C15))
    high = builder.trunc(builder.lshr(product, wide(64)), _WORD)
    return builder.and_(builder.xor(builder.trunc(product, _WORD), high), _WORD(2**63 - 1))


# count(mask): how many holes. lowest(mask): the bit number of the first; the mask must not be empty.
count: Callable[[int], int] = instruction(1, lambda builder, mask: builder.ctpop(mask))
lowest: Callable[[int], int] = instruction(1, lambda builder, mask: builder.cttz(mask, ir.IntType(1)(0)))
# mix(key, value): a 63-bit hash of both.
mix: Callable[[int, int], int] = instruction(2, _mix)
