"""Holds the kernel to the plain engine, position by position."""

import argparse
from collections.abc import Iterator
from itertools import islice
from random import Random

from games.engine import Position, Variant, legal_moves, play_unchecked
from games.engine.moves import without
from games.search import kernel


def positions_from_play(seed: int) -> Iterator[Position]:
    """Every position of endless games in both variants: captures are favoured, and a few players leave."""
    rng, stack = Random(seed), kernel.move_stack(1)
    while True:
        position = Position.start(rng.choice(list(Variant)))
        while not position.is_over:
            yield position
            if rng.random() < 0.002:
                position = without(position, rng.choice(position.survivors))
                continue
            codes = stack[: kernel.generate(kernel.to_board(position), stack, 0)]
            captures = codes[codes >> 12 & 63 != kernel.NONE]
            choices = captures if len(captures) and rng.random() < 0.6 else codes
            position = play_unchecked(position, kernel.from_code(choices[rng.randrange(len(choices))]))
        yield position


def differences(position: Position, rng: Random) -> list[str]:
    """What the kernel gets wrong: its moves, their count, protection, and the result of five moves."""
    board, stack, moves = kernel.to_board(position), kernel.move_stack(1), legal_moves(position)
    codes = stack[: kernel.generate(board, stack, 0)].tolist()
    marbles = board.red | board.yellow | board.blue
    agreements = {
        "conversion": kernel.from_board(board) == position,
        "moves": sorted(codes) == sorted(map(kernel.to_code, moves)),
        "count": kernel.count_moves(board) == len(moves),
        "end": kernel.is_over(board) == position.is_over,
        "protection": marbles & ~kernel.protected(*board[:3]) == kernel.to_mask(position.vulnerable),
    }
    for move in rng.sample(moves, min(len(moves), 5)):
        after = kernel.play(board, kernel.to_code(move))
        agreements[str(move)] = after == kernel.to_board(play_unchecked(position, move))
    return [f"{what} in {position}" for what, agrees in agreements.items() if not agrees]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng = Random(options.seed)
    positions = islice(positions_from_play(options.seed), options.positions)
    faults = [fault for position in positions for fault in differences(position, rng)]
    print(*faults[:20], f"{options.positions} positions, {len(faults)} differences", sep="\n")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
