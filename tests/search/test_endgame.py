from dataclasses import replace
from random import Random

import numpy as np
import pytest

from games.engine import HOLES, SYMMETRIES, Colour, Ending, History, Position, legal_moves
from games.search import endgame, searcher
from games.search.bot import best_move, choose_move
from games.search.endgame import Forecast, retrograde, table
from games.search.endgame.loaded import LoadedTable
from games.search.tree.scores import DECIDED, WIN
from tests.support.vectors import vectors

CASES = [(Position.from_text(case["position"]), case["verdict"]) for case in vectors("duels")]
DUELS = {verdict: position for position, verdict in CASES}
PATH, SHIPPED = table.SHIPPED, table.SHIPPED.read_bytes()


def loser(position):
    return next(colour for colour in position.turn.others if colour in position.survivors)


@pytest.fixture
def damage(tmp_path, monkeypatch):
    """Puts these bytes in the place of the shipped table."""
    monkeypatch.setattr(table, "SHIPPED", tmp_path / "duels.zip")
    return table.SHIPPED.write_bytes


def test_the_vectors_turned_any_way():
    for number, (position, verdict) in enumerate(CASES):
        assert str(endgame.lookup(position.mapped(SYMMETRIES[number % 6]))) == verdict


def test_the_shipped_table_is_small_and_has_the_known_counts():
    packed = np.frombuffer(table.read(table.SHIPPED), np.uint8)
    counts = retrograde.census(np.stack([packed & 15, packed >> 4], axis=1).reshape(-1, table.TRIPLES))
    assert sum(counts.values()) == 162_901_200
    assert sum(counts[plies] for plies in counts if plies % 2) == 140_687_955
    assert sum(counts[plies] for plies in counts if plies and not plies % 2) == 22_123_674
    assert max(counts) == 13
    assert len(SHIPPED) < 3_000_000


def test_the_search_reads_the_table_as_the_lookup_does():
    rng = Random(1)
    holes = [rng.sample(HOLES, 6) for _ in range(40)]
    random = [
        replace(DUELS["draw"], marbles=(frozenset(h[:3]), frozenset(h[3:]), frozenset())) for h in holes
    ]
    for position in [*random, *(position for position, _ in CASES)]:
        plies, score = endgame.lookup(position).plies, best_move(History.from_position(position)).score
        assert score == (WIN - plies if plies % 2 else plies - WIN) if plies else abs(score) < 100


def test_a_strong_level_wins_a_long_duel_on_time_against_the_best_defence():
    history, rng = History.from_position(replace(DUELS["win 11"], quiet=19), Ending.CAPTURES), Random(1)
    winner, plies = history.position.turn, 0
    while not history.result:
        history, plies = history.after(choose_move(history, 6, rng)), plies + 1
    assert (history.result.reason, history.result.winners, plies) == ("win", [winner], 11)


def test_a_low_level_throws_long_wins_away():
    rng, kept = Random(1), []
    for position in (position for position, verdict in CASES if verdict in ("win 7", "win 9", "win 11")):
        history = History.from_position(position)
        while not history.result and len(history.earlier) < 13:
            history = history.after(
                choose_move(history, 2 if history.position.turn is position.turn else 6, rng)
            )
        kept.append(history.contenders == [position.turn])
    assert 0 < sum(kept) < len(kept)


def test_a_win_must_fit_in_the_quiet_moves_left_or_the_duel_is_the_leader_s():
    position = DUELS["win 7"]
    mover, other = position.turn, loser(position)

    def game(ending, quiet):
        return replace(History.from_position(replace(position, quiet=quiet), ending), capturers=(other,))

    fitting, late = game(Ending.CAPTURES, 23), game(Ending.CAPTURES, 24)
    assert (endgame.forecast(fitting), endgame.forecast(fitting).moves) == (Forecast(mover, 7), 4)
    assert endgame.forecast(late) == Forecast(other, None)
    assert endgame.forecast(game(Ending.DRAW, 53)) == Forecast(mover, 7)
    assert endgame.forecast(game(Ending.DRAW, 54)) == Forecast(None, None)
    assert endgame.forecast(game(Ending.CAPTURES, 30)) is None
    assert best_move(fitting).score == WIN - 7
    assert -DECIDED < best_move(late).score < -500


def test_a_search_among_three_knows_which_duel_a_capture_leads_to():
    """Red, who leads, may knock out either; the other then moves first in a duel."""
    rng, checked = Random(2), 0
    while checked < 5:
        holes = rng.sample(HOLES, 9)
        position = replace(DUELS["draw"], marbles=tuple(frozenset(holes[at : at + 3]) for at in (0, 3, 6)))
        captures = [move for move in legal_moves(position) if move.capture is not None]
        history = History.from_position(position, Ending.CAPTURES)
        winning = [move for move in captures if endgame.forecast(history.after(move)).winner is Colour.RED]
        if 0 < len(winning) < len(captures):
            assert best_move(history, nodes=500).move in winning
            checked += 1


def test_only_a_standard_duel_is_looked_up():
    assert endgame.lookup(Position.start()) is None
    assert endgame.lookup(Position.from_text(str(DUELS["draw"]).replace("standard", "blockers"))) is None


@pytest.mark.parametrize(
    "content",
    [b"", SHIPPED[:1_000_000], SHIPPED.replace(b"\x55", b"\x54")],
    ids=["empty", "half", "flipped"],
)
def test_a_damaged_table_gives_no_verdict(content, damage, caplog):
    damage(content)
    assert endgame.forecast(History.from_position(DUELS["win 7"])) is None
    assert "cannot read the endgame table" in caplog.text


@pytest.mark.once
def test_a_damaged_table_is_solved_again_while_the_bots_play_on(damage, monkeypatch):
    whole = table.read(PATH)
    damage(SHIPPED[:1_000_000])
    monkeypatch.setattr(searcher, "DUELS", LoadedTable())
    history = History.from_position(DUELS["win 11"])
    meanwhile = best_move(history, nodes=500)
    assert meanwhile.move in history.legal_moves
    assert meanwhile.score < DECIDED
    searcher.DUELS.repair.join()
    assert best_move(history, nodes=500).score == WIN - 11
    assert table.read(table.SHIPPED) == whole
