"""Who belongs to a club, and who may see it."""

from django.db.models import Q, QuerySet

from games.clubs.models import Club, Membership
from games.players.models import Player


def memberships_of(player: Player) -> QuerySet[Membership]:
    """Without those that are only asked for or offered."""
    return Membership.objects.filter(player=player, state=Membership.State.ACTIVE)


def is_member(club: Club, player: Player | None) -> bool:
    return player is not None and memberships_of(player).filter(club=club).exists()


def is_organiser(club: Club, player: Player | None) -> bool:
    if player is None:
        return False
    return memberships_of(player).filter(club=club, role=Membership.Role.ORGANISER).exists()


def visible_to(viewer: Player | None) -> QuerySet[Club]:
    if viewer is None:
        return Club.objects.filter(private=False)
    return Club.objects.filter(Q(private=False) | Q(pk__in=memberships_of(viewer).values("club")))
