from random import Random

import pytest

from games.engine import COLOURS, SYMMETRIES, Colour, Ending, History, Position, Variant
from games.engine.beginner import threats
from games.search import openings
from games.search.openings import Opening, dealt_boards, dealt_position
from games.search.searcher import Limits, Root, Searcher
from games.search.tuning import dealing


def lines(path):
    return [line.split() for line in path.read_text().splitlines()[1:]]


def shares(text):
    return list(map(float, text.split(",")))


def test_the_shipped_deals_are_whole_calm_even_and_different_under_symmetry():
    positions = list(map(dealt_position, dealt_boards()))
    assert (
        len({frozenset(map(position.mapped, SYMMETRIES)) for position in positions}) == len(positions) >= 1000
    )
    for position in positions:
        assert list(map(len, position.marbles)) == [9, 9, 9]
        assert not any(threats(position, colour) for colour in COLOURS)
    assert all(
        0.28 <= share <= 0.38
        for _, *each in lines(openings.SHIPPED)
        for text in each
        for share in shares(text)
    )


def test_the_shipped_shares_are_what_the_shipped_search_finds():
    """If this fails after tuning, deal again."""
    nodes, searcher = int(openings.SHIPPED.read_text().splitlines()[0].split()[-2]), Searcher(contempt=0)
    sample, gaps = lines(openings.SHIPPED)[::125], []
    for board, under_captures, _ in sample:
        root = Root.from_history(History.from_position(dealt_position(board), Ending.CAPTURES))
        found = searcher.search(root, Limits(nodes)).shares
        gaps += [abs(one - other) for one, other in zip(found, shares(under_captures), strict=True)]
    assert sum(gaps) / len(gaps) < 0.015


@pytest.mark.parametrize("variant", Variant)
def test_a_game_starts_empty_or_from_a_deal(variant):
    assert Opening.PLACED.start(variant, Random(1)) == Position.start(variant)
    starts = [Opening.QUICK.start(variant, Random(seed)) for seed in range(20)]
    assert len(set(starts)) == 20
    for start in starts:
        assert (start.turn, start.hands, start.quiet, start.variant) == (Colour.RED, (0, 0, 0), 0, variant)
        assert {str(start.mapped(symmetry)).split()[0] for symmetry in SYMMETRIES} & set(dealt_boards())


def test_the_command_deals(tmp_path):
    dealing.main([str(tmp_path / "deals"), "--count", "3", "--nodes", "500"])
    written = lines(tmp_path / "deals")
    assert len({dealt_position(board) for board, _, _ in written}) == 3
    assert all(0.28 <= share <= 0.38 for _, *each in written for text in each for share in shares(text))


def test_the_command_refuses_a_file_that_it_cannot_write(tmp_path, capsys):
    with pytest.raises(SystemExit):
        dealing.main([str(tmp_path / "missing" / "deals")])
    assert "No such file" in capsys.readouterr().err
