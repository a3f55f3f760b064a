"""The evaluation's weights, on disk and in memory."""

from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.search.tree.workspace import NETWORK

Network: TypeAlias = NDArray[Any]
LAYERS = ("first", "second", "last")
SHIPPED = Path(__file__).with_name("weights.npy")


def load(path: Path) -> Network:
    """Raises OSError, or ValueError if the file holds anything else."""
    try:
        network = np.load(path)
    except (ValueError, EOFError):
        network = None
    if not isinstance(network, np.ndarray) or network.dtype != NETWORK or network.shape != ():
        raise ValueError(f"{path} does not hold weights for this evaluation")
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
