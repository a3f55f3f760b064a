"""A small network turns a board's features into each player's expected share of the point."""

from functools import reduce
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, int64, types
from numba.core import cgutils

from games.search.kernel import BOARD, Board, compiled, inlined, mix
from games.search.tree.features import fill_inputs, order_of_play
from games.search.tree.workspace import CACHE_SIZE, WORK, WORKSPACE, Work, Workspace

_FLOAT, _INDEX, _WORD = ir.FloatType(), ir.IntType(32), ir.IntType(64)
_FLOATS_AT_ONCE = 64
_variable: Any = cgutils.alloca_once_value


def _layer(*, is_rectified: bool) -> Any:
    """`layer(inputs, weights, phase, outputs)`, as vector code whose sums stay in registers."""

    def typed(_context: Any, inputs: Any, weights: Any, phase: Any, outputs: Any) -> Any:
        _, rows, width = weights.shape
        vector = ir.VectorType(_FLOAT, width)

        def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
            source, table, target = (
                context.make_array(signature.args[at])(context, builder, values[at]).data for at in (0, 1, 3)
            )
            table = builder.gep(table, [builder.mul(values[2], values[2].type(rows * width))])

            def row(at: Any) -> Any:
                start = builder.gep(table, [builder.mul(at, _WORD(width))])
                return builder.load(builder.bitcast(start, vector.as_pointer()), align=4)

            # Enough sums that one addition need not wait for the last, and few enough for the registers.
            ways, zero = min(_FLOATS_AT_ONCE // width, 4), vector([0.0] * width)
            assert (rows - 1) % ways == 0
            starts = [row(_WORD(rows - 1)), *[zero] * (ways - 1)]
            sums = [_variable(builder, start) for start in starts]
            with cgutils.for_range(builder, _WORD((rows - 1) // ways)) as loop:
                for way, running in enumerate(sums):
                    at = builder.add(builder.mul(loop.index, _WORD(ways)), _WORD(way))
                    value = builder.load(builder.gep(source, [at]))
                    single = builder.insert_element(vector(None), value, _INDEX(0))
                    spread = builder.shuffle_vector(single, single, ir.VectorType(_INDEX, width)([0] * width))
                    term = builder.fmul(spread, row(at), flags=["contract"])
                    builder.store(builder.fadd(builder.load(running), term, flags=["contract"]), running)
            total = reduce(builder.fadd, map(builder.load, sums))
            if is_rectified:
                total = builder.select(builder.fcmp_ordered(">", total, zero), total, zero)
            builder.store(total, builder.bitcast(target, vector.as_pointer()), align=4)

        return types.none(inputs, weights, types.int64, outputs), emit

    return extending.intrinsic(typed)


_hidden_layer, _last_layer = _layer(is_rectified=True), _layer(is_rectified=False)


@compiled(int64(WORK, BOARD))
def evaluate(work: Work, board: Board) -> int:
    """Leave each player's log-odds in `work.outputs`, in their order of play. Returns the phase."""
    phase = fill_inputs(work, board)
    _hidden_layer(work.inputs, work.network.first, phase, work.first)
    _hidden_layer(work.first, work.network.second, phase, work.second)
    _last_layer(work.second, work.network.last, phase, work.outputs)
    return phase


@compiled(int64(WORKSPACE, BOARD))
def evaluate_in(workspace: Workspace, board: Board) -> int:
    """`evaluate` for Python."""
    return evaluate(workspace[0], board)


@inlined
def cached_logits(work: Work, board: Board, key: int) -> tuple[float, float, float]:
    """The log-odds by colour. Many lines lead to one board, so they are remembered by key."""
    key = mix(key, board.quiet)
    entry = work.cache[key & CACHE_SIZE - 1]
    if entry.key != key:
        evaluate(work, board)
        entry.key, order = key, order_of_play(board)
        for place in range(3):
            entry.logits[order[place]] = work.outputs[place]
    return entry.logits[0], entry.logits[1], entry.logits[2]
