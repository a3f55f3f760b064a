"""What moderators read."""

from django.db.models import Q, QuerySet

from games.engine.errors import quoted
from games.play import selectors as games
from games.play.models import ChatMessage, Game, Seat
from games.players.models import Player, Report, StaffAction
from games.service.problems import NotFound
from games.text.refusals import players as player_refusals
from games.text.refusals import staff as refusals

MOST_MESSAGES = 100


def members() -> QuerySet[Player]:
    """With the banned, whom nobody else can find."""
    return Player.objects.filter(Q(is_active=True) | Q(ban__isnull=False)).select_related("ban")


def member(name: str) -> Player:
    """Raises NotFound."""
    found = members().filter(pk__in=Player.objects.named(name.strip().removeprefix("@"))).first()
    if found is None:
        raise NotFound(player_refusals.UNKNOWN(name=quoted(name)))
    return found


def reports() -> QuerySet[Report]:
    return Report.objects.select_related("reporter", "reported__ban")


def report(report_id: int) -> Report:
    """Raises NotFound."""
    if found := reports().filter(pk=report_id).first():
        return found
    raise NotFound(refusals.NO_SUCH_REPORT)


def evidence(report: Report) -> list[ChatMessage]:
    """The end of the chat in the game that the report names, or else in the games that the two share.

    So a report opens no chat but its reporter's own. A message that it names is always among them.
    """
    seats = Seat.objects.filter(player=report.reported_id, game__seats__player=report.reporter_id)
    if report.game_id:
        seats = seats.filter(game=report.game_id)
    said = ChatMessage.objects.filter(game__in=seats.values("game")).select_related("author")
    latest = said.order_by("-pk").values("pk")[:MOST_MESSAGES]
    return list(said.filter(Q(pk__in=latest) | Q(pk=report.message_id)).order_by("pk"))


def game(game_id: str) -> Game:
    """A private one too. Raises NotFound."""
    if found := games.with_seats(Game.objects.filter(pk=game_id)).first():
        return found
    raise games.no_such_game()


def running_games(player: Player) -> QuerySet[Game]:
    return games.seating(games.with_seats(Game.objects.filter(status__in=Game.UNFINISHED)), player)


def log() -> QuerySet[StaffAction]:
    return StaffAction.objects.select_related("staff", "player")
