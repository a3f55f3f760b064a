"""Who is a moderator."""

from django.contrib.auth.models import Permission
from django.db.models import Q, QuerySet

from games.players.models import Player
from games.service.problems import Forbidden
from games.text.refusals import staff as refusals

# Not the right to change players, with which one can make oneself an administrator.
_APP, _CODE = "players", "change_report"


def is_moderator(player: Player) -> bool:
    return player.is_staff and player.has_perm(f"{_APP}.{_CODE}")


def require_moderator(player: Player) -> Player:
    """Raises Forbidden."""
    if not is_moderator(player):
        raise Forbidden(refusals.NOT_STAFF)
    return player


def require_power_over(staff: Player, player: Player) -> None:
    """For a penalty, or the lifting of one. Raises Forbidden."""
    if staff == player:
        raise Forbidden(refusals.OWN_CASE)
    if player.is_staff and not staff.is_superuser:
        raise Forbidden(refusals.IS_STAFF(name=player.username))


def _permission() -> QuerySet[Permission]:
    return Permission.objects.filter(content_type__app_label=_APP, codename=_CODE)


def moderators() -> QuerySet[Player]:
    granted = Q(user_permissions__in=_permission()) | Q(groups__permissions__in=_permission())
    return Player.objects.filter(Q(is_superuser=True) | granted, is_staff=True, is_active=True).distinct()


def appoint(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(is_staff=True)
    player.user_permissions.add(_permission().get())
