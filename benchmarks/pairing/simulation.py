"""Swiss tournaments among players of hidden strength."""

import time

from games.tournaments.pairing import swiss
from games.tournaments.pairing.costs import Entrant

# In thirds of a point.
PLACES, BYE, POINT = (9, 3, 0), 4, 3


def rounds(size, count, random):
    """Each round before it is played: the field, its tables, its byes, and the seconds that pairing took."""
    field = [Entrant(number) for number in range(size)]
    strength = [random.gauss(0, 1) for _ in field]
    for _ in range(count):
        began = time.process_time()
        paired = swiss.pair(field, random)
        seconds = time.process_time() - began
        tables = [[field[number] for number in table] for table in paired.tables]
        yield field, tables, [field[number] for number in paired.byes], seconds
        for table in paired.tables:
            finish = sorted(table, key=lambda number: -random.gauss(strength[number], 1))
            for number, points in zip(finish, PLACES, strict=True):
                field[number].score += points
                field[number].note_table(table)
        for number in paired.byes:
            field[number].score += BYE
            field[number].byes += 1
