"""Following a player. Nobody is told of it, and it shows the follower nothing that is private."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Lower

from games.players.locks import lock_players
from games.players.models import Block, Follow, Player
from games.service.problems import Forbidden, Invalid
from games.text.refusals import players as refusals

MAX_FOLLOWS = 500
BY_NAME = ("lower",)
FOLLOWED_FIRST = ("-is_followed", *BY_NAME)


@transaction.atomic
def follow(*, player: Player, other: Player) -> None:
    """Raises Invalid or Forbidden."""
    if other == player:
        raise Invalid(refusals.FOLLOWS_SELF)
    # So a block at the same moment either refuses the follow or ends it.
    lock_players(player, [other])
    if Block.objects.filter(player__in=[player, other], blocked__in=[player, other]).exists():
        raise Forbidden(refusals.FOLLOW_BLOCKED(name=other.username))
    if followed_by(player).exclude(pk=other.pk).count() >= MAX_FOLLOWS:
        raise Invalid(refusals.TOO_MANY_FOLLOWS(most=MAX_FOLLOWS))
    Follow.objects.bulk_create([Follow(player=player, followed=other)], ignore_conflicts=True)


def unfollow(*, player: Player, other: Player) -> None:
    player.follows.filter(followed=other).delete()


def end_both_ways(player: Player, other: Player) -> None:
    Follow.objects.filter(Q(player=player, followed=other) | Q(player=other, followed=player)).delete()


def followed_by(player: Player) -> QuerySet[Player]:
    """Without closed accounts. It can be ordered BY_NAME."""
    followed = Player.objects.filter(followed_by__player=player, is_active=True)
    return followed.select_related("standing").annotate(lower=Lower("username"))


def with_followed(players: QuerySet[Player], viewer: Player | None) -> QuerySet[Player]:
    """Each gets `is_followed`, by `viewer`, for the order FOLLOWED_FIRST."""
    follows = Follow.objects.filter(player=viewer, followed=OuterRef("pk"))
    return players.annotate(is_followed=Exists(follows))
