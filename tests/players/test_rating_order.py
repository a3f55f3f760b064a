from itertools import combinations

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from games.players.ratings import TAU, rate

# Every result, by the first player's place from best to worst. A draw of all three counts as a second place.
RESULTS = [
    [(1, 2, 3), (1, 3, 2), (1, 2, 2)],
    [(1, 1, 3), (1, 3, 1)],
    [(1, 1, 1), (2, 1, 3), (2, 3, 1)],
    [(2, 1, 2), (2, 2, 1)],
    [(3, 1, 2), (3, 2, 1), (3, 1, 1)],
]
TABLES = st.lists(st.tuples(st.floats(-1e6, 1e6), st.floats(0, 500)), min_size=3, max_size=3)


@given(TABLES)
@example([(1500, 200), (1500, 200), (1800, 200)])
@example([(1500, 60), (2600, 30), (400, 500)])
def test_a_better_place_never_pays_less(before):
    paid = [{rate(before, ranks)[0] for ranks in place} for place in RESULTS]
    assert [len(outcomes) for outcomes in paid] == [1] * 5
    for ((better, deviation),), ((worse, same),) in combinations(paid, 2):
        assert better > worse
        assert 0 < deviation == same <= before[0][1] + TAU


@given(TABLES)
def test_a_win_never_costs_and_a_last_place_never_pays(before):
    after = rate(before, (1, 2, 3))
    assert after[0][0] >= before[0][0]
    assert after[2][0] <= before[2][0]


@pytest.mark.parametrize("ranks", [ranks for place in RESULTS for ranks in place])
def test_among_equally_sure_ratings_a_game_makes_no_points(ranks):
    after = rate([(1500, 200), (1400, 200), (1800, 200)], ranks)
    assert sum(rating for rating, _ in after) == pytest.approx(4700)
