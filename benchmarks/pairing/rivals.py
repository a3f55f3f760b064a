"""What the site's pairing is compared with. They share no code with it."""

from functools import cache
from itertools import combinations


def faults(tables):
    """The pairs that meet again, and the sum of each table's best score less its worst."""
    repeats = sum(one.met[other.id] for table in tables for one, other in combinations(table, 2))
    scores = [[entrant.score for entrant in table] for table in tables]
    return repeats, sum(max(each) - min(each) for each in scores)


def greedy(playing):
    """From the top, each table takes the next two who have met nobody at it."""
    left, tables = sorted(playing, key=lambda entrant: -entrant.score), []
    while left:
        table = [left.pop(0)]
        for _ in range(2):
            strangers = (at for at, each in enumerate(left) if not any(each.met[one.id] for one in table))
            table.append(left.pop(next(strangers, 0)))
        tables.append(table)
    return tables


def optimum(playing):
    """The least `faults` of any way to seat them."""
    of_table = cache(lambda *table: faults([[playing[at] for at in table]]))

    @cache
    def best(left):
        if not left:
            return 0, 0
        first, *rest = sorted(left)
        ways = ((of_table(first, *two), best(left - {first, *two})) for two in combinations(rest, 2))
        return min((own[0] + others[0], own[1] + others[1]) for own, others in ways)

    return best(frozenset(range(len(playing))))
