from itertools import product

import numpy as np
import pytest

from games.engine import Ending, Variant
from games.search import network as networks
from games.search import tuning
from games.search.searcher import Limits, Searcher, share_of
from games.search.tree.workspace import PHASES
from games.search.tuning.learning import Examples, error, fit, predict
from games.search.tuning.selfplay import play_game, random_opening


@pytest.fixture(scope="module")
def games():
    searcher, rng = Searcher(), np.random.default_rng(1)
    players = [lambda root: searcher.search(root, Limits(nodes=100)).code] * 3
    options = list(product(Variant, Ending)) * 10
    return [
        play_game(random_opening(variant, 6, searcher, rng, ending), players) for variant, ending in options
    ]


def test_the_trainer_and_the_compiled_evaluation_agree(games):
    searcher = Searcher()
    for game in games[:4]:
        compiled = [list(map(share_of, searcher.static_scores(board))) for board in game.boards[:-1]]
        trained = predict(networks.shipped(), Examples.from_game(game, searcher))
        assert np.abs(trained - compiled).max() < 0.005


def test_fitting_teaches_a_new_network_to_predict_results(games):
    rng, searcher = np.random.default_rng(2), Searcher()
    network = networks.untrained(rng)
    examples = Examples.joined([Examples.from_game(game, searcher) for game in games])
    before = error(network, examples)
    for _ in range(30):
        fit(network, examples, 0.01, rng)
    assert error(network, examples) < 0.9 * before


def test_fitting_brings_back_units_that_never_fire(games):
    rng, network = np.random.default_rng(3), networks.shipped().copy()
    network["first"][:, -1] = -1000
    examples = Examples.joined([Examples.from_game(game, Searcher()) for game in games])
    assert len(np.unique(predict(network, examples).round(5), axis=0)) <= PHASES
    fit(network, examples, 0.01, rng)
    assert len(np.unique(predict(network, examples).round(5), axis=0)) > 100


def test_weights_of_the_first_release_evaluate_as_they_did(games, tmp_path):
    rng, shapes = np.random.default_rng(4), {"first": (3, 73, 32), "second": (3, 33, 16), "last": (3, 17, 3)}
    narrow = np.zeros((), [(name, np.float32, shape) for name, shape in shapes.items()])
    for name, shape in shapes.items():
        narrow[name] = rng.normal(0, 0.2, shape)
    np.save(tmp_path / "old.npy", narrow)
    searcher = Searcher(networks.load(tmp_path / "old.npy"))
    for board in games[0].boards[:-1:5]:
        values, phase = searcher.describe(board)[1][:72], 0 if board.hands else 1 if all(board[:3]) else 2
        for name in shapes:
            logits = values @ narrow[name][phase, :-1] + narrow[name][phase, -1]
            values = np.maximum(logits, 0)
        assert searcher.static_scores(board) == pytest.approx(100 * logits, abs=1.01)


def test_the_command_writes_new_weights(tmp_path, capsys):
    tuning.main([str(tmp_path / "new"), "--rounds", "2", "--games", "4", "--nodes", "50"])
    assert networks.load(tmp_path / "new") != networks.shipped()
    assert "round 2:" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["out", "--games", "0"], "above 0"),
        (["out", "--rate", "nan"], "rate"),
        (["out", "--start", "missing"], "No such file"),
        (["out", "--start", __file__], "does not hold weights"),
        (["missing/out"], "No such file"),
    ],
)
def test_the_command_refuses_bad_arguments_before_it_plays(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        tuning.main(arguments)
    assert cause in capsys.readouterr().err
