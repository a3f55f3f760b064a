"""The evaluation's weights, on disk and in memory."""

from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.search.tree.workspace import NETWORK, PHASES

Network: TypeAlias = NDArray[Any]
LAYERS = ("first", "second", "last")
SHIPPED = Path(__file__).with_name("weights.npy")
# What version 0.1.0 wrote, and which of its three phases stands for each of an ending's four.
_NARROW = np.dtype([("first", "f4", (3, 73, 32)), ("second", "f4", (3, 33, 16)), ("last", "f4", (3, 17, 3))])
_NARROW_PHASES = (0, 1, 1, 2)


def load(path: Path) -> Network:
    """Raises OSError, or ValueError if the file holds anything else."""
    try:
        network = np.load(path)
    except (ValueError, EOFError):
        network = None
    if not isinstance(network, np.ndarray) or network.dtype not in (NETWORK, _NARROW) or network.shape != ():
        raise ValueError(f"{path} does not hold weights for this evaluation")
    return network if network.dtype == NETWORK else _widened(network)


def _widened(narrow: Network) -> Network:
    """The same evaluation. The weights that it lacks are 0, and fitting brings them to life."""
    network = np.zeros((), NETWORK)
    for name in LAYERS:
        layer = narrow[name][np.resize(_NARROW_PHASES, PHASES)]
        _, rows, width = layer.shape
        network[name][:, : rows - 1, :width], network[name][:, -1, :width] = layer[:, :-1], layer[:, -1]
    return network


def save(network: Network, path: Path) -> None:
    partial = path.with_name(f"{path.name}.partial")
    with partial.open("wb") as file:
        np.save(file, network)
    partial.replace(path)


@cache
def shipped() -> Network:
    return load(SHIPPED)


def untrained(rng: np.random.Generator) -> Network:
    network = np.zeros((), NETWORK)
    for name, spread in zip(LAYERS, (0.04, 0.2, 0.05), strict=True):
        weights = network[name][:, :-1]
        weights[:] = rng.normal(0, spread, weights.shape)
    return network
