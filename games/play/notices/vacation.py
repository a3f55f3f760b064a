"""The end of a vacation: one notice a day ahead and one when it comes, however many games there are."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.notifications.content import Letter, Line, Section, Summary, link
from games.notifications.kinds import Kind
from games.notifications.models import Notice
from games.play import selectors
from games.play.events import EventType
from games.play.models import Game, Seat, Vacation
from games.play.notices import wording
from games.play.notices.perspective import opponents
from games.players.models import Player

MOST_LINES = 20


class Message(NamedTuple):
    heading: str
    paragraphs: list[str]
    games: list[Line]
    deadline: datetime | None


def _is_playing(player: Player) -> bool:
    return player.seats.filter(status=Seat.Status.PLAYING, game__status=Game.Status.ACTIVE).exists()


def _waiting(player: Player) -> tuple[int, list[Game]]:
    """How many games wait for the player, and the most urgent of them."""
    games = selectors.waiting_on(player)
    own = games.filter(seats__player=player).alias(left=F("seats__time_left"))
    return games.count(), list(own.order_by("urgency", "left", "id")[:MOST_LINES])


def _time_left(game: Game, player: Player) -> timedelta:
    if game.deadline:
        return game.deadline - timezone.now()
    left: timedelta = next(seat.time_left for seat in game.seats.all() if seat.player_id == player.pk)
    return left


def _lines(count: int, games: list[Game], player: Player) -> list[Line]:
    lines = [
        Line(
            f"Game with {opponents(list(game.seats.all()), player)}",
            f"{wording.span(_time_left(game, player))} left",
            f"/games/{game.pk}",
        )
        for game in games
    ]
    return [*lines, Line(f"And {count - len(games)} more", path="/games")] if count > len(games) else lines


def _count(count: int) -> str:
    return f"It is your turn in {count} game{'s' * (count != 1)}." if count else "No game waits for you now."


def _ending(notice: Notice) -> Message | None:
    player, until = notice.player, datetime.fromisoformat(notice.data["until"])
    if player.away_until != until or until <= timezone.now() or not _is_playing(player):
        return None
    count, games = _waiting(player)
    said = [f"Your vacation ends on {wording.moment(until, player.zone)}, and your clocks run again."]
    said.append(_count(count))
    if games:
        said[-1] += f" The shortest clock has {wording.span(_time_left(games[0], player))} left."
    return Message("Vacation ends soon", said, _lines(count, games, player), until)


def _ended(notice: Notice) -> Message | None:
    player, has_moved = notice.player, notice.data["ended_by"] == Vacation.EndedBy.MOVE
    if player.away_until or not _is_playing(player):
        return None
    count, games = _waiting(player)
    over = "You have moved, so your automatic vacation is over" if has_moved else "Your vacation is over"
    said = [f"{over}, and your clocks run again.", _count(count)]
    if deadline := games[0].deadline if games else None:
        left = wording.span(deadline - timezone.now())
        said[-1] += f" Move by {wording.moment(deadline, player.zone)}: {left} left."
    return Message("Vacation over", said, _lines(count, games, player), deadline)


def _kind(name: EventType, label: StrOrPromise, say: Callable[[Notice], Message | None]) -> Kind:
    def summarise(notice: Notice) -> Summary | None:
        said = say(notice)
        return Summary(said.heading, " ".join(said.paragraphs), "/games", said.deadline) if said else None

    def write(notices: Sequence[Notice]) -> Letter | None:
        if (said := say(notices[0])) is None:
            return None
        return Letter(
            subject=f"[{said.heading}] Your Triapon clocks",
            heading=said.heading,
            paragraphs=said.paragraphs,
            sections=[Section("Your turn", said.games)] if said.games else [],
            button="Open your games",
            url=link("/games"),
        )

    return Kind(name.value, summarise, write, label, series="vacation")


ENDING = _kind(EventType.VACATION_ENDING, _("Your vacation ends in a day"), _ending)
ENDED = _kind(EventType.VACATION_ENDED, _("Your vacation is over"), _ended)
