"""The player's games in the daily digest."""

from datetime import date

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.notifications.content import Line, Section
from games.play import selectors
from games.play.models import Game, Seat
from games.play.notices.perspective import opponents, options_of
from games.players.models import Player
from games.text.times import duration, moment

MOST_LINES = 100


def game_line(game: Game, player: Player, detail: str) -> Line:
    title = _("Game with %(names)s") % {"names": opponents(game.seats.all(), player)}
    return Line(title, detail, f"/games/{game.pk}")


def more_line(count: int, path: str) -> Line:
    return Line(ngettext("And %(count)s more", "And %(count)s more", count) % {"count": count}, path=path)


def _section(heading: str, player: Player, games: QuerySet[Game]) -> Section | None:
    lines = [game_line(game, player, _time(game, player)) for game in games[:MOST_LINES]]
    if len(lines) == MOST_LINES and (more := games.count() - MOST_LINES):
        lines.append(more_line(more, "/"))
    return Section(heading, lines) if lines else None


def _time(game: Game, player: Player) -> str:
    if game.status == Game.Status.WAITING:
        return str(options_of(game))
    if game.deadline is None:
        return _("paused") if game.paused_until else _("a bot is thinking")
    is_own = game.to_move_id == player.pk
    text = _("%(time)s left, until %(deadline)s") if is_own else _("they have %(time)s left")
    return text % {
        "time": duration(game.deadline - timezone.now()),
        "deadline": moment(game.deadline, player.zone),
    }


def your_turn(player: Player, today: date) -> Section | None:
    games = selectors.waiting_on(player).order_by(*selectors.MOST_URGENT_FIRST)
    return _section(_("Your turn"), player, games)


def challenges(player: Player, today: date) -> Section | None:
    seats = player.seats.filter(status=Seat.Status.INVITED, game__status=Game.Status.WAITING)
    games = selectors.games_of(player).filter(pk__in=seats.values("game")).order_by("expires_at", "id")
    return _section(_("Challenges"), player, games)


def their_turn(player: Player, today: date) -> Section | None:
    seats = player.seats.filter(status=Seat.Status.PLAYING, game__status=Game.Status.ACTIVE)
    games = selectors.games_of(player).filter(pk__in=seats.values("game")).exclude(to_move=player)
    games = games.order_by(F("deadline").asc(nulls_last=True), "id")
    return _section(_("Waiting for others"), player, games)
