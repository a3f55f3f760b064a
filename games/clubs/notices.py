"""Posts what members are told. `letters` puts it into words, so a notice holds nothing but ids."""

from collections.abc import Iterable
from enum import StrEnum

from django.db.models import QuerySet

from games.clubs.models import Membership
from games.notifications import outbox
from games.notifications.models import Notice

NEWS, MEMBERSHIP, BOARD_GAME, INVITATION = "club_news", "club_membership", "club_game", "club_invitation"
WELCOME = "club_welcome"


class Event(StrEnum):
    ASKED = "asked"
    INVITED = "invited"
    JOINED = "joined"
    REMOVED = "removed"


def ids_of(memberships: QuerySet[Membership]) -> list[int]:
    return list(memberships.values_list("player", flat=True))


def post(kind: str, player_ids: Iterable[int], **data: object) -> None:
    outbox.post([Notice(player_id=pk, kind=kind, data=data) for pk in sorted(set(player_ids))])


def post_membership(event: Event, membership: Membership, player_ids: Iterable[int]) -> None:
    post(MEMBERSHIP, player_ids, event=event.value, membership=membership.pk)
