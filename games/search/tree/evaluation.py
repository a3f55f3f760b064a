"""A small network turns a board's features into each player's expected share of the point."""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, int64, types

from games.search.kernel import BOARD, Board, compiled
from games.search.tree.features import fill_inputs
from games.search.tree.workspace import WORK, Work

_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)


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

            def row(at: int) -> Any:
                start = builder.gep(table, [_INDEX(at * width)])
                return builder.load(builder.bitcast(start, vector.as_pointer()), align=4)

            # Two sums, so that one addition need not wait for the last.
            sums = [row(rows - 1), vector([0.0] * width)]
            for at in range(rows - 1):
                value = builder.load(builder.gep(source, [_INDEX(at)]))
                single = builder.insert_element(vector(None), value, _INDEX(0))
                spread = builder.shuffle_vector(single, single, ir.VectorType(_INDEX, width)([0] * width))
                term = builder.fmul(spread, row(at), flags=["contract"])
                sums[at % 2] = builder.fadd(sums[at % 2], term, flags=["contract"])
            total, zero = builder.fadd(*sums), vector([0.0] * width)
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
