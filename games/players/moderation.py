"""Blocking a player, and reporting one to the site's staff."""

from collections.abc import Collection

from django.db.models import Q

from games.players.models import Block, Player, Report
from games.service.limits import Limit
from games.service.problems import Invalid

MAX_BLOCKS = 1000
REPORTS = Limit("reports", 20, 86400)


def block(*, player: Player, other: Player) -> None:
    """Raises Invalid."""
    if other == player:
        raise Invalid("you cannot block yourself")
    if player.blocks.count() >= MAX_BLOCKS:
        raise Invalid(f"you can block at most {MAX_BLOCKS} players")
    Block.objects.get_or_create(player=player, blocked=other)


def unblock(*, player: Player, other: Player) -> None:
    player.blocks.filter(blocked=other).delete()


def avoided_by(player: Player) -> set[int]:
    """The ids of those whom `player` blocks or is blocked by."""
    pairs = Block.objects.filter(Q(player=player) | Q(blocked=player)).values_list("player_id", "blocked_id")
    return {pk for pair in pairs for pk in pair} - {player.pk}


def any_block_among(players: Collection[Player]) -> bool:
    return len(players) > 1 and Block.objects.filter(player__in=players, blocked__in=players).exists()


def report(*, player: Player, other: Player, reason: str, text: str = "", game_id: str = "") -> Report:
    """Raises Invalid or RateLimited."""
    if other == player:
        raise Invalid("you cannot report yourself")
    REPORTS.spend(player.pk)
    return Report.objects.create(reporter=player, reported=other, reason=reason, text=text, game_id=game_id)
