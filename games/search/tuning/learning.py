"""Fits the network to games by temporal-difference learning."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from games.search.network import LAYERS, Network
from games.search.searcher import Searcher, SearchResult
from games.search.tree.features import order_of_play
from games.search.tree.workspace import PHASES
from games.search.tuning.selfplay import PlayedGame

Floats = NDArray[np.float32]

# How much of a board's target comes from the boards after the next one: TD's lambda.
_LAMBDA = 0.8
_BATCH = 256
_DECAY = 0.02
_SAMPLE = 8192
_LEAST_FIRING = 0.005


@dataclass(frozen=True)
class Examples:
    """A row for each board. `orders` holds the colours in order of play, `shares` the result by colour.

    `forecasts` holds the shares that the search expected, by colour, and `is_slip` whether another move
    than its own was then played.
    """

    inputs: NDArray[np.float16]
    phases: NDArray[np.int8]
    orders: NDArray[np.int8]
    plies_left: NDArray[np.int16]
    shares: Floats
    forecasts: NDArray[np.float16]
    is_slip: NDArray[np.bool_]

    @classmethod
    def from_game(
        cls, game: PlayedGame, searcher: Searcher, searches: Sequence[tuple[SearchResult, bool]] = ()
    ) -> "Examples":
        """`searches` has each board's search and `is_slip`. Without them, the result is the forecast."""
        boards = game.boards[:-1]
        forecasts = [found.shares for found, _ in searches] or [tuple(game.shares)] * len(boards)
        phases, inputs = zip(*map(searcher.describe, boards), strict=True)
        return cls(
            np.array(inputs, np.float16),
            np.array(phases, np.int8),
            np.array([order_of_play(board) for board in boards], np.int8),
            np.arange(len(boards), dtype=np.int16)[::-1],
            np.tile(np.array(game.shares, np.float32), (len(boards), 1)),
            np.array(forecasts, np.float16),
            np.array([is_slip for _, is_slip in searches] or [False] * len(boards)),
        )

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))


def _activations(layers: Sequence[Floats], inputs: Floats) -> list[Floats]:
    """The inputs, each hidden layer, and the shares."""
    values = [inputs]
    for layer in layers[:-1]:
        values.append(np.maximum(values[-1] @ layer[:-1] + layer[-1], 0))
    return [*values, 0.5 + 0.5 * np.tanh((values[-1] @ layers[-1][:-1] + layers[-1][-1]) / 2)]


def predict(network: Network, examples: Examples) -> Floats:
    """Each board's expected shares, in order of play."""
    shares = np.zeros_like(examples.shares)
    for phase in range(PHASES):
        layers = [network[name][phase] for name in LAYERS]
        rows = np.flatnonzero(examples.phases == phase)
        for part in np.array_split(rows, len(rows) // 8192 + 1):
            shares[part] = _activations(layers, examples.inputs[part].astype(np.float32))[-1]
    return shares


def _targets(network: Network, examples: Examples) -> Floats:
    """The result, blended backwards through each game with what is made of the boards between."""
    guesses = np.zeros_like(examples.shares)
    np.put_along_axis(guesses, examples.orders, predict(network, examples), axis=1)
    guesses /= guesses.sum(axis=1, keepdims=True) + 1e-6
    targets = examples.shares.copy()
    for left in range(int(examples.plies_left.max()) + 1):
        rows = np.flatnonzero(examples.plies_left == left)
        if left:
            guess = (guesses[rows + 1] + examples.forecasts[rows]) / 2
            targets[rows] = _LAMBDA * targets[rows + 1] + (1 - _LAMBDA) * guess
        # What follows from a slip says nothing about the board before it.
        slips = rows[examples.is_slip[rows]]
        targets[slips] = examples.forecasts[slips]
    return np.take_along_axis(targets, examples.orders, axis=1)


def _gradients(layers: Sequence[Floats], inputs: Floats, targets: Floats) -> list[Floats]:
    """Of the cross-entropy, by back-propagation."""
    *values, shares = _activations(layers, inputs)
    error, gradients = (shares - targets) / len(inputs), []
    for layer, value in zip(layers[::-1], values[::-1], strict=True):
        gradients.append(np.vstack([value.T @ error, error.sum(axis=0)]))
        if value is not inputs:
            error = error @ layer[:-1].T * (value > 0)
    return gradients[::-1]


def _revive(layers: Sequence[Floats], sample: Floats, rng: np.random.Generator) -> None:
    """Draw new weights for units that never fire, and so cannot learn. Nothing listens to them yet."""
    for at, (layer, following) in enumerate(pairwise(layers)):
        below, own = _activations(layers, sample)[at : at + 2]
        dead = np.flatnonzero((own > 0).mean(axis=0) < _LEAST_FIRING)
        layer[:-1, dead] = rng.normal(0, len(layer) ** -0.5, (len(layer) - 1, len(dead)))
        layer[-1, dead] = -below.mean(axis=0) @ layer[:-1, dead]
        following[dead] = 0


def _descend(layers: Sequence[Floats], batches: Iterable[tuple[Floats, Floats]], paces: list[float]) -> None:
    """AdamW."""
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    for step, (batch, pace) in enumerate(zip(batches, paces, strict=True), start=1):
        for layer, gradient, mean, square in zip(
            layers, _gradients(layers, *batch), means, squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            spread = np.sqrt(square / (1 - 0.99**step)) + 1e-8
            layer -= pace * (mean / (1 - 0.9**step) / spread + _DECAY * layer)


def _fit_phase(
    layers: Sequence[Floats],
    inputs: NDArray[np.float16],
    targets: Floats,
    rate: float,
    rng: np.random.Generator,
) -> None:
    """The rows come shuffled. Inputs are centred and scaled meanwhile: raw counts drive units dead."""
    sample, first = inputs[:_SAMPLE].astype(np.float32), layers[0]
    centre, scale = sample.mean(axis=0), np.maximum(sample.std(axis=0), 0.5)
    first[-1] += centre @ first[:-1]
    first[:-1] *= scale[:, None]
    _revive(layers, (sample - centre) / scale, rng)
    starts = range(0, len(inputs), _BATCH)
    batches = (((inputs[at : at + _BATCH] - centre) / scale, targets[at : at + _BATCH]) for at in starts)
    paces = [rate * (1 - step / len(starts)) * min(1, (step + 1) / 10) for step in range(len(starts))]
    _descend(layers, batches, paces)
    first[:-1] /= scale[:, None]
    first[-1] -= centre @ first[:-1]


def fit(network: Network, examples: Examples, rate: float, rng: np.random.Generator) -> None:
    """One pass over the examples, with a rate that falls to nothing. Changes `network`."""
    targets = _targets(network, examples)
    for phase in range(PHASES):
        rows = rng.permutation(np.flatnonzero(examples.phases == phase))
        if len(rows):
            layers = [network[name][phase] for name in LAYERS]
            _fit_phase(layers, examples.inputs[rows], targets[rows], rate, rng)


def error(network: Network, examples: Examples) -> float:
    """The mean squared gap between the expected shares and the results."""
    results = np.take_along_axis(examples.shares, examples.orders, axis=1)
    return float(np.mean((predict(network, examples) - results) ** 2))
