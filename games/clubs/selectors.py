"""Who belongs to a club, and who may see what of it."""

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, Lower

from games.clubs.models import Announcement, BoardGame, Club, Membership
from games.players.models import Player
from games.players.names import folded
from games.service.problems import Forbidden, NotFound
from games.text.refusals import clubs as refusals

BY_NAME = ("lower", "id")
LATEST_PLAYED_FIRST = ("-played_on", "-id")

State, Role = Membership.State, Membership.Role


def memberships_of(player: Player) -> QuerySet[Membership]:
    """Without those that are only asked for or offered."""
    return Membership.objects.filter(player=player, state=State.ACTIVE)


def is_member(club: Club, player: Player | None) -> bool:
    return player is not None and memberships_of(player).filter(club=club).exists()


def is_organiser(club: Club, player: Player | None) -> bool:
    if player is None:
        return False
    return memberships_of(player).filter(club=club, role=Role.ORGANISER).exists()


def visible_to(viewer: Player | None) -> QuerySet[Club]:
    """Somebody who is invited to a private club has to see what they are asked."""
    if viewer is None:
        return Club.objects.filter(private=False)
    own = viewer.memberships.filter(state__in=(State.ACTIVE, State.INVITED))
    return Club.objects.filter(Q(private=False) | Q(pk__in=own.values("club")))


def described(clubs: QuerySet[Club], viewer: Player | None) -> QuerySet[Club]:
    """With `members`, their number; the viewer's `own_state` and `own_role`; and `lower`, to sort by."""
    rows = Membership.objects.filter(club=OuterRef("pk"))
    active = rows.filter(state=State.ACTIVE, player__is_active=True)
    own = rows.filter(player__pk=viewer.pk if viewer else 0)
    return clubs.annotate(
        members=Coalesce(Subquery(active.values("club").annotate(count=Count("pk")).values("count")), 0),
        own_state=Subquery(own.values("state")),
        own_role=Subquery(own.filter(state=State.ACTIVE).values("role")),
        lower=Lower("name"),
    )


def listed(viewer: Player | None, *, words: str = "") -> QuerySet[Club]:
    """Those with `words` in their name or slug, whatever its case and accents."""
    clubs = visible_to(viewer)
    if wanted := folded(words):
        # Clubs are few, and the two databases do not fold alike.
        named = clubs.values_list("pk", "name", "slug")
        clubs = clubs.filter(pk__in=[pk for pk, name, slug in named if wanted in f"{folded(name)}\n{slug}"])
    return described(clubs, viewer)


def joined_by(player: Player) -> QuerySet[Club]:
    """Also those to which the player is invited, or has asked to be admitted."""
    return listed(player).filter(pk__in=player.memberships.exclude(state=State.REMOVED).values("club"))


def visible_club(slug: str, viewer: Player | None) -> Club:
    """For its name and description. Raises NotFound."""
    if club := described(visible_to(viewer), viewer).filter(slug=slug.strip().lower()).first():
        return club
    raise NotFound(refusals.NO_SUCH_CLUB)


def own_role(club: Club) -> str | None:
    """Of a club that is `described`. None for an outsider."""
    role: str | None = vars(club)["own_role"]
    return role


def readable_club(slug: str, viewer: Player | None) -> Club:
    """For its members, games and ranking, which only an open club shows. Raises NotFound or Forbidden."""
    club = visible_club(slug, viewer)
    if not (club.open or own_role(club)):
        raise Forbidden(refusals.MEMBERS_ONLY)
    return club


def members_club(slug: str, viewer: Player | None) -> Club:
    """Raises NotFound or Forbidden."""
    club = visible_club(slug, viewer)
    if not own_role(club):
        raise Forbidden(refusals.MEMBERS_ONLY)
    return club


def organisers_club(slug: str, viewer: Player | None) -> Club:
    """Raises NotFound or Forbidden."""
    club = visible_club(slug, viewer)
    if own_role(club) != Role.ORGANISER:
        raise Forbidden(refusals.ORGANISERS_ONLY)
    return club


def members(club: Club, state: str = State.ACTIVE) -> QuerySet[Membership]:
    """Each has `lower`, to sort by."""
    rows = club.memberships.filter(state=state, player__is_active=True)
    return rows.select_related("player").annotate(lower=Lower("player__username"))


def organisers(club: Club) -> QuerySet[Membership]:
    return members(club).filter(role=Role.ORGANISER)


def announcements(club: Club) -> QuerySet[Announcement]:
    return club.announcements.select_related("author")


def with_people(games: QuerySet[BoardGame]) -> QuerySet[BoardGame]:
    return games.select_related("club", "reporter", "confirmer", *BoardGame.COLOURS)


def board_games(club: Club) -> QuerySet[BoardGame]:
    """Of a club that is `described`. Outsiders see only those that are confirmed."""
    games = with_people(club.board_games.all())
    return games if own_role(club) else games.exclude(confirmer=None)


def board_game(club: Club, number: int) -> BoardGame:
    """Raises NotFound."""
    if found := board_games(club).filter(pk=number).first():
        return found
    raise NotFound(refusals.NO_SUCH_BOARD_GAME)
