"""This app's share of a player's data."""

from django.db.models import F, Q

from games.clubs import founding, selectors
from games.clubs.invitations import sending
from games.clubs.locks import lock_row
from games.clubs.models import Announcement, BoardGame, Invitation, Membership
from games.players.models import Player


def _board_games_of(player: Player) -> Q:
    return Q(red=player) | Q(yellow=player) | Q(blue=player) | Q(reporter=player)


def export(player: Player) -> dict[str, object]:
    slug = F("club__slug")
    said = Announcement.objects.filter(author=player).order_by("pk")
    played = BoardGame.objects.filter(_board_games_of(player)).order_by("pk")
    names = {f"{colour}_player": F(f"{colour}__username") for colour in BoardGame.COLOURS}
    return {
        "clubs": list(player.memberships.order_by("pk").values("role", "state", "created_at", slug=slug)),
        "announcements": list(said.values("at", "text", slug=slug)),
        "board_games": list(played.values("played_on", "ranks", "record", slug=slug, **names)),
    }


def erase(player: Player) -> None:
    """Confirmed games stay, under the account's new name."""
    for club_id in list(player.memberships.order_by("club").values_list("club", flat=True)):
        club = lock_row(club_id)
        club.memberships.filter(player=player).delete()
        if selectors.organisers(club).exists():
            continue
        if eldest := selectors.members(club).order_by("player__is_bot", "created_at", "pk").first():
            Membership.objects.filter(pk=eldest.pk).update(role=Membership.Role.ORGANISER)
        else:
            founding.close(club)
    Announcement.objects.filter(author=player).delete()
    BoardGame.objects.filter(_board_games_of(player), confirmer=None).delete()
    sending.settle(Invitation.objects.filter(sender=player), Invitation.Status.WITHDRAWN)
