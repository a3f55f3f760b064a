"""Blocking a player, and reporting one to the site's staff."""

from collections.abc import Callable, Collection

from django.db import transaction
from django.db.models import OuterRef, QuerySet

from games.players import following
from games.players.locks import lock_players
from games.players.models import Block, Player, Report
from games.service.limits import Limit
from games.service.problems import Invalid
from games.text.refusals import players as refusals

MAX_BLOCKS = 1000
REPORTS = Limit("reports", 20, 86400)

Sequel = Callable[[Player, Player], None]
_sequels: list[Sequel] = []
_report_sequels: list[Callable[[Report], None]] = []


def on_block(sequel: Sequel) -> Sequel:
    """Register what an app above does, given the player and whom they block, once a block is stored."""
    _sequels.append(sequel)
    return sequel


def on_report(sequel: Callable[[Report], None]) -> None:
    _report_sequels.append(sequel)


def block(*, player: Player, other: Player) -> None:
    """Raises Invalid."""
    if other == player:
        raise Invalid(refusals.BLOCKS_SELF)
    with transaction.atomic():
        # So a game that seats both is either refused, or there for the sequels to find.
        lock_players(player, [other])
        if player.blocks.exclude(blocked=other).count() >= MAX_BLOCKS:
            raise Invalid(refusals.TOO_MANY_BLOCKS(most=MAX_BLOCKS))
        Block.objects.bulk_create([Block(player=player, blocked=other)], ignore_conflicts=True)
        following.end_both_ways(player, other)
    for sequel in _sequels:
        sequel(player, other)


def unblock(*, player: Player, other: Player) -> None:
    player.blocks.filter(blocked=other).delete()


def blocked_by(player: OuterRef) -> QuerySet[Block, int]:
    """A subquery for the ids of those whom `player` blocks."""
    return Block.objects.filter(player=player).values_list("blocked", flat=True)


def any_block_among(players: Collection[Player]) -> bool:
    return len(players) > 1 and Block.objects.filter(player__in=players, blocked__in=players).exists()


@transaction.atomic
def report(
    *,
    player: Player,
    other: Player,
    reason: str,
    text: str = "",
    game_id: str = "",
    message_id: int | None = None,
) -> Report:
    """Raises Invalid or RateLimited."""
    if other == player:
        raise Invalid(refusals.REPORTS_SELF)
    REPORTS.spend(player.pk)
    made = Report.objects.create(
        reporter=player, reported=other, reason=reason, text=text, game_id=game_id, message_id=message_id
    )
    for sequel in _report_sequels:
        sequel(made)
    return made
