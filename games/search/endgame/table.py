"""The table of three marbles against three: how it is numbered, and its file.

An entry is the number of plies to the end with best play: odd if the mover wins, even if they lose, and 0
for a draw. There is a row for each of the mover's triples that is the first of its six images, and a column
for each triple of the opponent's. Two entries share a byte, the first in its low half.

The file is a zip archive of blocks of rows, so one entry can be read, and checked, without the others.
"""

import lzma
import os
import zipfile
from collections.abc import Iterable
from functools import cache
from itertools import combinations
from math import comb
from pathlib import Path

from games.engine import HOLES, SYMMETRIES, Hole

SHIPPED = Path(__file__).with_name("duels.zip")
TRIPLES = comb(len(HOLES), 3)
ROWS_A_BLOCK = 64
BLOCK_BYTES = ROWS_A_BLOCK * TRIPLES // 2


class DamagedTable(Exception):
    """The file is missing, cut short, or fails its checksums."""


def number_of(triple: Iterable[Hole]) -> int:
    low, middle, high = sorted(triple)
    return low + comb(middle, 2) + comb(high, 3)


@cache
def triples() -> list[tuple[Hole, ...]]:
    """In the order of their numbers."""
    return sorted(combinations(HOLES, 3), key=lambda triple: triple[::-1])


@cache
def rows() -> list[tuple[int, int]]:
    """By a triple's number: its row, and which of `SYMMETRIES` turns it into that row's triple."""
    found: dict[int, tuple[int, int]] = {}
    row = 0
    for number, triple in enumerate(triples()):
        if number not in found:
            for at, symmetry in enumerate(SYMMETRIES):
                found.setdefault(number_of(map(symmetry.index, triple)), (row, at))
            row += 1
    return [found[number] for number in range(TRIPLES)]


def read_entry(mover: Iterable[Hole], other: Iterable[Hole], path: Path) -> int:
    """Raises DamagedTable."""
    row, symmetry = rows()[number_of(mover)]
    block, row = divmod(row, ROWS_A_BLOCK)
    at = row * TRIPLES + number_of(SYMMETRIES[symmetry][hole] for hole in other)
    return _read_blocks(path, [block])[at // 2] >> at % 2 * 4 & 15


def read(path: Path) -> bytearray:
    """The whole table, 17 MB. Raises DamagedTable."""
    last_row, _ = max(rows())
    return _read_blocks(path, range(last_row // ROWS_A_BLOCK + 1))


def _read_blocks(path: Path, blocks: Iterable[int]) -> bytearray:
    packed = bytearray()
    try:
        with zipfile.ZipFile(path) as archive:
            for block in blocks:
                packed += archive.read(str(block))
    except (
        OSError,
        EOFError,
        KeyError,
        ValueError,
        RuntimeError,
        zipfile.BadZipFile,
        lzma.LZMAError,
    ) as fault:
        raise DamagedTable(f"cannot read the endgame table {path}: {fault}") from fault
    return packed


def write(packed: bytes, path: Path) -> None:
    """Replaces the file whole, or not at all."""
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    with zipfile.ZipFile(partial, "w") as archive:
        for block, start in enumerate(range(0, len(packed), BLOCK_BYTES)):
            # A ZipInfo has a fixed date, so the same table makes the same file.
            archive.writestr(
                zipfile.ZipInfo(str(block)), packed[start : start + BLOCK_BYTES], zipfile.ZIP_LZMA
            )
    partial.replace(path)
