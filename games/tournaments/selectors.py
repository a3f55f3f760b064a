"""Reading tournaments, and who may."""

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.clubs import selectors as clubs
from games.play.models import Game, Seat
from games.players.models import Player
from games.service.problems import NotFound
from games.text.refusals import tournaments as refusals
from games.tournaments.models import Act, Entry, Table, Tournament

NEWEST_FIRST = ("-created_at", "-id")
TABLE_ORDER = ("round", "number")

_CLUB_IS_PUBLIC = Q(club=None) | Q(club__private=False)


def _takes_part(viewer: Player | None) -> Q:
    """As its director, an entrant or a member of its club."""
    if viewer is None:
        return Q(pk__in=[])
    entered = Entry.objects.filter(player=viewer).values("tournament")
    return Q(director=viewer) | Q(pk__in=entered) | Q(club__in=clubs.memberships_of(viewer).values("club"))


def described(viewer: Player | None) -> QuerySet[Tournament]:
    """With `players`, the size of its field, and `own_status`, that of the viewer's entry."""
    entries = Entry.objects.filter(tournament=OuterRef("pk"))
    field = entries.exclude(status__in=(Entry.Status.RESERVE, Entry.Status.REPLACED))
    count = field.values("tournament").annotate(count=Count("pk")).values("count")
    own = entries.filter(player__pk=viewer.pk if viewer else 0).values("status")
    tournaments = Tournament.objects.select_related("club", "director")
    return tournaments.annotate(players=Coalesce(Subquery(count), 0), own_status=Subquery(own))


def listed(viewer: Player | None) -> QuerySet[Tournament]:
    return described(viewer).filter(Q(_CLUB_IS_PUBLIC, private=False) | _takes_part(viewer))


def visible_tournament(tournament_id: str, viewer: Player | None) -> Tournament:
    """Until a private one starts, its address is the invitation. Raises NotFound."""
    is_shown = _CLUB_IS_PUBLIC & (Q(private=False) | Q(status=Tournament.Status.OPEN))
    if found := described(viewer).filter(is_shown | _takes_part(viewer), pk=tournament_id).first():
        return found
    raise NotFound(refusals.NO_SUCH_TOURNAMENT)


def entered_by(tournaments: QuerySet[Tournament], player: Player) -> QuerySet[Tournament]:
    return tournaments.filter(entries__player=player)


def entered_or_directed_by(tournaments: QuerySet[Tournament], player: Player) -> QuerySet[Tournament]:
    return tournaments.filter(Q(pk__in=player.entries.values("tournament")) | Q(director=player))


def won_by(tournaments: QuerySet[Tournament], player: Player) -> QuerySet[Tournament]:
    return tournaments.filter(entries__player=player, entries__place=1)


def games_shown_to(viewer: Player) -> Q:
    """For `games.play`: whoever takes part in a tournament sees all its games."""
    own = Tournament.objects.filter(_takes_part(viewer))
    return Q(Exists(Table.objects.filter(game=OuterRef("pk"), tournament__in=own)), is_arranged=True)


def may_direct(tournament: Tournament, player: Player | None) -> bool:
    """A club's organisers and the site's staff stand in for a director who is away."""
    if player is None:
        return False
    if tournament.director_id == player.pk or player.is_staff:
        return True
    return tournament.club is not None and clubs.is_organiser(tournament.club, player)


def entries(tournament: Tournament) -> QuerySet[Entry]:
    return tournament.entries.select_related("player")


def tables(tournament: Tournament) -> QuerySet[Table]:
    """With their games and seats."""
    seats = Prefetch("game__seats", Seat.objects.select_related("player"))
    return tournament.tables.select_related("game").prefetch_related(seats)


def running_tables(tournament: Tournament) -> QuerySet[Table]:
    """In the order in which games are locked."""
    return tournament.tables.filter(round=tournament.round, game__status=Game.Status.ACTIVE).order_by("game")


def table_of(game: Game, viewer: Player | None) -> Table | None:
    tables = Table.objects.filter(game=game, tournament__in=listed(viewer).values("pk"))
    return tables.select_related("tournament__director").first()


def acts() -> QuerySet[Act]:
    return Act.objects.select_related("actor", "player", "substitute")


def log(tournament: Tournament) -> QuerySet[Act]:
    return acts().filter(tournament=tournament)
