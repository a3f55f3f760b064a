"""Deals the positions of the quick opening: `python -m games.search.tuning.dealing FILE`."""

import argparse
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from tqdm import tqdm

from games.engine import SYMMETRIES, Ending, Variant
from games.search import kernel
from games.search.kernel import Board
from games.search.searcher import Limits, Root, Searcher
from games.search.tuning.command import positive
from games.search.tuning.deals import calm_deal

_EVEN = (0.28, 0.38)
# Short searches, by these parts of the long one's nodes, come first. They are stricter, so that a deal
# stays even under a search that is longer still.
_SIEVES, _VERY_EVEN = (0.002, 0.02), (0.315, 0.35)
_ENDINGS = (Ending.CAPTURES, Ending.DRAW)


def board_text(board: Board) -> str:
    """The same for all six images of a board."""
    position = kernel.from_board(board)
    return min(str(position.mapped(symmetry)).split()[0] for symmetry in SYMMETRIES)


def _even_shares(
    searcher: Searcher, board: Board, nodes: int, bounds: tuple[float, float]
) -> list[Sequence[float]] | None:
    """Each seat's share under each ending, unless one is uneven."""
    found = []
    for ending in _ENDINGS:
        root = Root(board._replace(tally=kernel.to_tally(ending, ())))
        shares: Sequence[float] = searcher.search(root, Limits(nodes)).shares
        if not all(bounds[0] <= share <= bounds[1] for share in shares):
            return None
        found.append(shares)
    return found


def even_deals(nodes: int, seed: int) -> Iterator[str]:
    """Lines for the file, without end. No board is an image of another."""
    searcher, rng, seen = Searcher(contempt=0), np.random.default_rng(seed), set()
    while True:
        board = calm_deal(Variant.STANDARD, Ending.DRAW, rng)
        if not all(_even_shares(searcher, board, round(part * nodes) + 1, _VERY_EVEN) for part in _SIEVES):
            continue
        if (text := board_text(board)) not in seen and (found := _even_shares(searcher, board, nodes, _EVEN)):
            seen.add(text)
            yield " ".join([text, *(",".join(f"{share:.3f}" for share in shares) for shares in found)])


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description="Deal even positions for the quick opening.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("output", type=Path, help="to ship it, copy it over games/search/deals.txt")
    parser.add_argument("--count", type=positive, default=1000, help="how many positions")
    parser.add_argument("--nodes", type=positive, default=100_000, help="of the search that judges each")
    parser.add_argument("--seed", type=positive, default=1, help="for the deals")
    options = parser.parse_args(argv)
    try:
        with options.output.open("w", encoding="utf-8", buffering=1) as file:
            print(f"# board, and r,y,b's shares under captures and draw by {options.nodes} nodes", file=file)
            deals = islice(even_deals(options.nodes, options.seed), options.count)
            for line in tqdm(deals, total=options.count, leave=False, disable=None):
                print(line, file=file)
    except OSError as fault:
        parser.error(str(fault))


if __name__ == "__main__":
    main()
