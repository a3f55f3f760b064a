"""What a player no longer hears once they block somebody. News of a game that has begun still comes."""

from django.db.models import Exists, OuterRef, Q

from games.notifications.models import Delivery, Reason
from games.play.events import EventType
from games.play.models import Game
from games.players import moderation
from games.players.models import Player

_challenge = Game.objects.filter(
    pk=OuterRef("topic"),
    started_at__isnull=True,
    creator__in=moderation.blocked_by(OuterRef(OuterRef("player"))),
)
FROM_BLOCKED = Q(Exists(_challenge), kind__in=[EventType.CHALLENGE.value, EventType.ABORTED.value])


def drop_unsent(player: Player, other: Player) -> None:
    """Chat needs none of this: it is read again when it is sent."""
    Delivery.objects.filter(
        notice__in=player.notices.filter(FROM_BLOCKED),
        state__in=(Delivery.State.PENDING, Delivery.State.PARKED),
    ).update(state=Delivery.State.DROPPED, reason=Reason.LAPSED, due_at=None)
