from collections import Counter
from itertools import combinations
from math import ceil
from random import Random

import pytest

from benchmarks.pairing import rivals, simulation
from games.tournaments.pairing import all_play_all, swiss
from games.tournaments.pairing.costs import Entrant


def meetings(tables):
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


@pytest.mark.parametrize("games_each", [3, 6, 9])
def test_all_play_all_is_even_for_every_size(games_each):
    for size in range(3, 31):
        tables = all_play_all.schedule(range(size), games_each, [], Random(size))
        assert all(len(set(table)) == 3 for table in tables)
        for colour in zip(*tables, strict=True):
            assert Counter(colour) == dict.fromkeys(range(size), games_each // 3)
        assert max(meetings(tables).values()) <= ceil(2 * games_each / (size - 1)) + (games_each > 3), size


def test_seven_players_all_meet_once():
    assert meetings(all_play_all.schedule(range(7), 3, [], Random(1))) == dict.fromkeys(
        combinations(range(7), 2), 1
    )


def test_all_play_all_parts_those_of_a_block():
    blocks = [(0, 1), (0, 2), (3, 4), (5, 6), (1, 7)]
    for seed in range(5):
        assert not meetings(all_play_all.schedule(range(12), 3, blocks, Random(seed))).keys() & blocks


@pytest.mark.parametrize(("size", "count"), [(3, 3), (4, 6), (5, 6), (11, 5), (20, 5), (62, 5)])
def test_swiss_seats_everybody_once_and_shares_out_byes_and_colours(size, count):
    for field, tables, byes, _ in simulation.rounds(size, count, Random(size)):
        seated = [entrant for table in tables for entrant in table]
        assert sorted(entrant.id for entrant in seated + byes) == list(range(size))
        assert len(byes) == size % 3
        assert all(resting.byes <= other.byes for resting in byes for other in seated)
        assert all(max(entrant.colours) - min(entrant.colours) <= 2 for entrant in field)
        assert size < 20 or rivals.faults(tables)[0] == 0


def test_swiss_repeats_no_more_than_it_must_where_a_greedy_pass_does():
    missed = 0
    for seed in range(4):
        for field, tables, _, _ in simulation.rounds(12, 4, Random(seed)):
            least = rivals.optimum(field)[0]
            assert rivals.faults(tables)[0] == least
            missed += rivals.faults(rivals.greedy(field))[0] > least
    assert missed


def test_swiss_finds_the_one_round_without_a_repeat_in_a_large_field():
    """Only those 10 places apart are strangers, but for pairs that lead nowhere."""
    field = [Entrant(number, score=30 - number) for number in range(30)]
    for one, other in combinations(field, 2):
        if (other.id - one.id) not in (1, 10, 20):
            one.met[other.id] = other.met[one.id] = 1
    tables = swiss.pair(field, Random(1)).tables
    assert sorted(map(sorted, tables)) == [[top, top + 10, top + 20] for top in range(10)]


def test_swiss_seats_by_score_unless_there_is_a_block():
    field = [Entrant(number, score=9 - number) for number in range(7)]
    paired = swiss.pair(field, Random(1))
    assert (list(map(sorted, paired.tables)), paired.byes) == ([[0, 1, 2], [3, 4, 5]], [6])
    field[2].blocks.add(0)
    assert list(map(sorted, swiss.pair(field, Random(1)).tables)) == [[0, 1, 3], [2, 4, 5]]
