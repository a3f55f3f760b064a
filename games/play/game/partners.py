"""Who plays with whom. In a game for three, two friends can gang up on a stranger."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from itertools import combinations

from django.db.models import F, QuerySet
from django.utils import timezone

from games.play.models import Partnership

REGULAR_GAMES = 3
FORGOTTEN_AFTER = timedelta(days=180)


def note_start(player_ids: Collection[int]) -> None:
    pairs = list(combinations(sorted(player_ids), 2))
    rows = [Partnership(first_id=first, second_id=second) for first, second in pairs]
    Partnership.objects.bulk_create(rows, ignore_conflicts=True)
    # One by one and in order, so that games which start together cannot deadlock.
    for first, second in pairs:
        Partnership.objects.filter(first=first, second=second).update(
            games=F("games") + 1, last_at=timezone.now()
        )


def note_result(ranks: Mapping[int, int]) -> None:
    """`ranks` are a rated game's, by player id."""
    for first, second in combinations(sorted(ranks), 2):
        (third,) = set(ranks) - {first, second}
        Partnership.objects.filter(first=first, second=second).update(
            rated_games=F("rated_games") + 1, third_came_last=F("third_came_last") + int(ranks[third] == 3)
        )


def regular() -> QuerySet[Partnership]:
    return Partnership.objects.filter(games__gte=REGULAR_GAMES, last_at__gte=timezone.now() - FORGOTTEN_AFTER)


def regular_pairs(player_ids: Collection[int]) -> set[tuple[int, int]]:
    """Each with the lower id first."""
    return set(regular().filter(first__in=player_ids, second__in=player_ids).values_list("first", "second"))
