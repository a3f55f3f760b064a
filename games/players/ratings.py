"""Three-player ratings from finishing order: a Bayesian Bradley-Terry update on a chess-like scale.

People and programs never share a rated game, so their ratings are two scales that cannot be compared.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from django.db import transaction
from django.db.models import QuerySet

from games.players.models import (
    FIRST_DEVIATION,
    LevelRating,
    LevelRatingChange,
    Player,
    RatingChange,
    Standing,
)
from games.search.levels import LEVELS

RECENT_GAMES = 20
LEADERBOARD_ORDER = ("-score", "-player_id")

# How much a player's form varies from game to game, and how far their skill may drift between two.
BETA = FIRST_DEVIATION / 2
TAU = 5.0

# A guess that puts the built-in levels in order, until their games have rated them.
FIRST_LEVEL_RATINGS = {level: 700.0 + 200 * level for level in LEVELS}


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


def leaderboard(*, programs: bool = False) -> QuerySet[Standing]:
    ranked = Standing.objects.filter(score__isnull=False, player__is_active=True, player__is_bot=programs)
    return ranked.select_related("player")


def _unrated(level: int) -> LevelRating:
    return LevelRating(level=level, rating=FIRST_LEVEL_RATINGS[level])


def level_ratings() -> list[LevelRating]:
    stored = LevelRating.objects.in_bulk()
    return [stored.get(level) or _unrated(level) for level in LEVELS]


def _locked_levels(levels: Iterable[int]) -> dict[int, LevelRating]:
    """After any standings, and in order."""
    numbers = sorted(set(levels))
    LevelRating.objects.bulk_create(map(_unrated, numbers), ignore_conflicts=True)
    rows = LevelRating.objects.select_for_update().filter(pk__in=numbers).order_by("pk")
    return {row.level: row for row in rows}


def _rate_level(row: LevelRating, game_id: str, after: Sequence[tuple[float, float]]) -> None:
    """`after` has an entry for each seat of that level. With two, it moves by their mean."""
    change = LevelRatingChange(
        level=row, game_id=game_id, rating_before=row.rating, deviation_before=row.deviation
    )
    change.rating = row.rating = fmean(rating for rating, _ in after)
    change.deviation = row.deviation = fmean(deviation for _, deviation in after)
    row.rated_games += 1
    row.save()
    change.save()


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
def apply_result(
    *, game_id: str, ranks: Mapping[int, int], levels: Sequence[tuple[int, int]] = ()
) -> list[RatingChange]:
    """Rate a game from `ranks`, by player id, and each built-in bot's level and rank.

    A second call for the same game does nothing.
    """
    standings = _locked(ranks)
    if RatingChange.objects.filter(game_id=game_id).exists():
        return []
    bots = _locked_levels(level for level, _ in levels)
    table: list[tuple[Standing | LevelRating, int]] = [(each, ranks[each.pk]) for each in standings]
    table += [(bots[level], rank) for level, rank in levels]
    after = rate([(each.rating, each.deviation) for each, _ in table], [rank for _, rank in table])
    for bot in bots.values():
        _rate_level(bot, game_id, [new for (each, _), new in zip(table, after, strict=True) if each is bot])
    changes = []
    for standing, (rating, deviation) in zip(standings, after[: len(standings)], strict=True):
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


def _without(now: Standing | LevelRating, change: RatingChange | LevelRatingChange) -> tuple[float, float]:
    precision = now.deviation**-2 - (change.deviation**-2 - change.deviation_before**-2)
    return now.rating - change.rating + change.rating_before, max(precision, FIRST_DEVIATION**-2) ** -0.5


@transaction.atomic
def annul_result(*, game_id: str) -> bool:
    """Take back the points and the certainty that a game gave. Later games keep theirs."""
    rated = RatingChange.objects.filter(game_id=game_id, is_annulled=False)
    standings = {each.pk: each for each in _locked(rated.values_list("player_id", flat=True))}
    for change in rated.all():
        standing = standings[change.player_id]
        _store(standing, *_without(standing, change), standing.rated_games - 1)
    of_levels = list(LevelRatingChange.objects.filter(game_id=game_id))
    bots = _locked_levels(each.level_id for each in of_levels)
    for each in of_levels:
        bot = bots[each.level_id]
        (bot.rating, bot.deviation), bot.rated_games = _without(bot, each), bot.rated_games - 1
        bot.save()
        each.delete()
    return bool(rated.update(is_annulled=True))


@transaction.atomic
def note_attendance(*, stayed: Mapping[int, bool]) -> None:
    """Count a game toward reliability. `stayed` is by player id, and false for a timeout."""
    for standing in _locked(stayed):
        standing.recent = (standing.recent + "-+"[stayed[standing.pk]])[-RECENT_GAMES:]
        standing.save(update_fields=["recent"])
