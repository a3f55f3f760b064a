"""How a player has done against each level of bot, and which to try next."""

from dataclasses import dataclass

from django.db.models import Count, OuterRef, Q, Subquery

from games.engine import Position, Variant
from games.play import selectors
from games.play.models import Game, Seat
from games.players.models import Player
from games.search.levels import LEVELS
from games.search.openings import Opening


@dataclass
class LevelResults:
    """A win is first place alone, and a draw is a shared one."""

    level: int
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost


@dataclass(frozen=True)
class BotResults:
    levels: list[LevelResults]
    # The highest level at which both opponents were bots of that level or more, and the player won.
    beaten: int | None

    @property
    def suggested(self) -> int:
        return min((self.beaten or 0) + 1, max(LEVELS))

    @property
    def played(self) -> list[LevelResults]:
        return [one for one in self.levels if one.games]

    @property
    def has_beaten_all(self) -> bool:
        return self.beaten == max(LEVELS)


def results_of(player: Player, viewer: Player | None) -> BotResults:
    """Of the finished games that `viewer` may see, less those from a set-up position."""
    is_usual = Q(opening=Opening.QUICK.value) | Q(start__in=[str(Position.start(each)) for each in Variant])
    games = selectors.visible_games(viewer).filter(is_usual, status=Game.Status.FINISHED)
    bots = Seat.objects.filter(game=OuterRef("game"), player=None, bot_level__isnull=False)
    levels = bots.order_by("bot_level").values("bot_level")
    groups = (
        player.seats.filter(game__in=games.values("pk"))
        .annotate(weaker=Subquery(levels[:1]), other=Subquery(levels[1:2]))
        .filter(weaker__isnull=False)
        .values_list("index", "game__ranks", "weaker", "other")
        .annotate(games=Count("pk"))
        .order_by()
    )
    by_level, beaten = {level: LevelResults(level) for level in LEVELS}, []
    for index, ranks, weaker, other, count in groups:
        is_first, is_alone = ranks[index] == "1", ranks.count("1") == 1
        for level in {weaker, other} & by_level.keys():
            by_level[level].won += count * (is_first and is_alone)
            by_level[level].drawn += count * (is_first and not is_alone)
            by_level[level].lost += count * (not is_first)
        if is_first and is_alone and other is not None:
            beaten.append(weaker)
    return BotResults(list(by_level.values()), max(beaten, default=None))
