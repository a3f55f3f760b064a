"""The player's games in the daily digest."""

from datetime import date

from django.db.models import F, QuerySet
from django.utils import timezone

from games.notifications.content import Line, Section
from games.play import selectors
from games.play.models import Game, Seat
from games.play.notices import wording
from games.play.notices.perspective import opponents
from games.players.models import Player

MOST_LINES = 100


def _section(heading: str, player: Player, games: QuerySet[Game]) -> Section | None:
    lines = [
        Line(
            f"Game with {opponents(list(game.seats.all()), player)}", _time(game, player), f"/games/{game.pk}"
        )
        for game in games[:MOST_LINES]
    ]
    if len(lines) == MOST_LINES and (more := games.count() - MOST_LINES):
        lines.append(Line(f"And {more} more", path="/"))
    return Section(heading, lines) if lines else None


def _time(game: Game, player: Player) -> str:
    if game.status == Game.Status.WAITING:
        return wording.terms(game)
    if game.deadline is None:
        return "paused" if game.paused_until else "a bot is thinking"
    left = f"{wording.span(game.deadline - timezone.now())} left"
    if game.to_move_id == player.pk:
        return f"{left}, until {wording.moment(game.deadline, player.zone)}"
    return f"they have {left}"


def your_turn(player: Player, today: date) -> Section | None:
    games = selectors.waiting_on(player).order_by(*selectors.MOST_URGENT_FIRST)
    return _section("Your turn", player, games)


def challenges(player: Player, today: date) -> Section | None:
    seats = player.seats.filter(status=Seat.Status.INVITED, game__status=Game.Status.WAITING)
    games = selectors.games_of(player).filter(pk__in=seats.values("game")).order_by("expires_at", "id")
    return _section("Challenges", player, games)


def their_turn(player: Player, today: date) -> Section | None:
    seats = player.seats.filter(status=Seat.Status.PLAYING, game__status=Game.Status.ACTIVE)
    games = selectors.games_of(player).filter(pk__in=seats.values("game")).exclude(to_move=player)
    games = games.order_by(F("deadline").asc(nulls_last=True), "id")
    return _section("Waiting for others", player, games)
