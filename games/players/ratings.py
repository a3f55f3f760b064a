"""Three-player ratings from finishing order: a Bayesian Bradley-Terry update on a chess-like scale."""

import math
from collections.abc import Iterable, Mapping, Sequence

from django.db import transaction
from django.db.models import QuerySet

from games.players.models import FIRST_DEVIATION, Player, RatingChange, Standing

RECENT_GAMES = 20
LEADERBOARD_ORDER = ("-score", "-player_id")

# How much a player's form varies from game to game, and how far their skill may drift between two.
BETA = FIRST_DEVIATION / 2
TAU = 5.0


def rate(before: Sequence[tuple[float, float]], ranks: Sequence[int]) -> list[tuple[float, float]]:
    """Each player's (rating, deviation) after a game. Equal ranks are a draw.

    A player scores 1 for each opponent behind them and a half for each one level. The table shares one
    `spread`, so the change rises with that score alone and a better place never pays less. Plackett-Luce, or
    a spread for each pair, would let it matter which opponent was beaten.
    """
    variances = [deviation**2 + TAU**2 for _, deviation in before]
    spread = math.sqrt(sum(variance + BETA**2 for variance in variances))
    after = []
    for own, ((rating, _), variance, rank) in enumerate(zip(before, variances, ranks, strict=True)):
        others = [other for other in range(len(before)) if other != own]
        score = sum((rank < ranks[other]) + (rank == ranks[other]) / 2 for other in others)
        # The logistic function, in a form that cannot overflow.
        chances = [(1 + math.tanh((rating - before[other][0]) / spread / 2)) / 2 for other in others]
        learned = (variance / spread**2) ** 1.5 * sum(chance * (1 - chance) for chance in chances)
        after.append(
            (rating + variance / spread * (score - sum(chances)), math.sqrt(variance * (1 - learned)))
        )
    return after


def standing_of(player: Player) -> Standing:
    try:
        return player.standing
    except Standing.DoesNotExist:
        return Standing(player_id=player.pk)


def leaderboard() -> QuerySet[Standing]:
    return Standing.objects.filter(score__isnull=False, player__is_active=True).select_related("player")


def _locked(player_ids: Iterable[int]) -> list[Standing]:
    """In order of id, so that games which end together cannot deadlock."""
    ids = sorted(player_ids)
    Standing.objects.bulk_create([Standing(player_id=pk) for pk in ids], ignore_conflicts=True)
    return list(Standing.objects.select_for_update().filter(pk__in=ids).order_by("pk"))


def _store(standing: Standing, rating: float, deviation: float, games: int) -> None:
    standing.rating, standing.deviation, standing.rated_games = rating, deviation, games
    # Ranking by what the rating is nearly sure to exceed keeps one lucky game from the top.
    standing.score = rating - 2 * deviation if games else None
    standing.save()


@transaction.atomic
def apply_result(*, game_id: str, ranks: Mapping[int, int]) -> list[RatingChange]:
    """Rate a game from `ranks`, by player id. A second call for the same game does nothing."""
    standings = _locked(ranks)
    if RatingChange.objects.filter(game_id=game_id).exists():
        return []
    after = rate([(each.rating, each.deviation) for each in standings], [ranks[s.pk] for s in standings])
    changes = []
    for standing, (rating, deviation) in zip(standings, after, strict=True):
        changes.append(
            RatingChange(
                player_id=standing.pk,
                game_id=game_id,
                rank=ranks[standing.pk],
                rating_before=standing.rating,
                deviation_before=standing.deviation,
                rating=rating,
                deviation=deviation,
            )
        )
        _store(standing, rating, deviation, standing.rated_games + 1)
    return RatingChange.objects.bulk_create(changes)


@transaction.atomic
def annul_result(*, game_id: str) -> bool:
    """Take back the points and the certainty that a game gave. Later games keep theirs."""
    rated = RatingChange.objects.filter(game_id=game_id, is_annulled=False)
    standings = {each.pk: each for each in _locked(rated.values_list("player_id", flat=True))}
    for change in rated.all():
        standing = standings[change.player_id]
        precision = standing.deviation**-2 - (change.deviation**-2 - change.deviation_before**-2)
        deviation = max(precision, FIRST_DEVIATION**-2) ** -0.5
        _store(
            standing,
            standing.rating - change.rating + change.rating_before,
            deviation,
            standing.rated_games - 1,
        )
    return bool(rated.update(is_annulled=True))


@transaction.atomic
def note_attendance(*, stayed: Mapping[int, bool]) -> None:
    """Count a game toward reliability. `stayed` is by player id, and false for a timeout."""
    for standing in _locked(stayed):
        standing.recent = (standing.recent + "-+"[stayed[standing.pk]])[-RECENT_GAMES:]
        standing.save(update_fields=["recent"])
