"""How a player has done against each level of bot, and which to try next."""

from dataclasses import dataclass

from django.db.models import Count, IntegerField, Q
from django.db.models.functions import Least

from games.play.archive import placings
from games.players.models import Player
from games.search.levels import LEVELS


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
    # A bot is its level below zero, and any player becomes 0.
    bots = (Least(side, 0, output_field=IntegerField()) for side in ("next_sitter", "previous_sitter"))
    groups = (
        placings.of(player.pk, viewer)
        .filter(Q(next_sitter__lt=0) | Q(previous_sitter__lt=0), is_set_up=False)
        .values_list("place", "next_place", "previous_place", *bots)
        .annotate(Count("sitter"))
    )
    by_level, beaten = {level: LevelResults(level) for level in LEVELS}, []
    for place, next_place, previous_place, one, other, count in groups:
        is_first, is_alone = place == 1, 1 not in (next_place, previous_place)
        for level in {-one, -other} & by_level.keys():
            by_level[level].won += count * (is_first and is_alone)
            by_level[level].drawn += count * (is_first and not is_alone)
            by_level[level].lost += count * (not is_first)
        if is_first and is_alone and one and other:
            beaten.append(min(-one, -other))
    return BotResults(list(by_level.values()), max(beaten, default=None))
