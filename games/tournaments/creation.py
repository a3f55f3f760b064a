"""Announcing a tournament, and which of its director's choices make sense."""

from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.clubs import selectors as clubs
from games.clubs.models import Club
from games.engine import Ending
from games.play.lobby.options import DAY, Options
from games.players.locks import lock_players
from games.players.models import Player
from games.search.openings import Opening
from games.service.limits import Limit
from games.service.problems import Forbidden, Invalid
from games.text.refusals import tournaments as refusals
from games.tournaments.models import Tournament

GAMES_EACH = (3, 6, 9)
DEFAULT_ROUNDS, MAX_ROUNDS = 3, 20
DEFAULT_ROUND_SECONDS, MAX_ROUND_SECONDS = 90 * DAY, 365 * DAY
HORIZON = timedelta(days=1000)
NEW_TOURNAMENTS = Limit("new tournaments", 30, DAY)
USUAL_OPTIONS = Options(ending=Ending.CAPTURES, opening=Opening.QUICK)


@dataclass(frozen=True)
class Announcement:
    name: str
    format: str
    options: Options = field(default=USUAL_OPTIONS)
    games_each: int | None = None
    rounds: int | None = None
    starts_at: datetime | None = None
    ends_at: datetime | None = None
    round_seconds: int | None = None
    vacations: bool = True
    fill_with_bots: bool = False
    monthly: bool = False

    def draft(self, director: Player | None) -> Tournament:
        """Not yet saved. Raises Invalid or InvalidPosition."""
        self._check_size()
        self._check_dates()
        if self.options.columns()["out"]:
            raise Invalid(refusals.POSITION_FOR_TWO)
        if self.fill_with_bots and self.options.rated:
            raise Invalid(refusals.RATED_WITH_BOTS)
        is_swiss = self.format == Tournament.Format.SWISS
        tournament = Tournament(
            name=" ".join(self.name.split()),
            director=director,
            private=self.options.private,
            format=self.format,
            games_each=None if is_swiss else self.games_each or GAMES_EACH[0],
            rounds=(self.rounds or DEFAULT_ROUNDS) if is_swiss else 1,
            game_options=asdict(self.options),
            allows_vacations=self.vacations,
            fill_with_bots=self.fill_with_bots,
            starts_at=self.starts_at,
            ends_at=self.ends_at,
            round_seconds=self.round_seconds or (None if self.ends_at else DEFAULT_ROUND_SECONDS),
            due_at=self.starts_at or self.ends_at,
        )
        if self.monthly and self.starts_at:
            tournament.month_day = self.starts_at.astimezone(tournament.zone).day
        return tournament

    def _check_size(self) -> None:
        if self.format == Tournament.Format.SWISS:
            # A client may send the other format's default along.
            if self.games_each not in (None, GAMES_EACH[0], self.rounds):
                raise Invalid(refusals.GAMES_EACH_IN_SWISS)
        elif self.rounds not in (None, 1):
            raise Invalid(refusals.ROUNDS_IN_ALL_PLAY_ALL)
        elif self.games_each not in (None, *GAMES_EACH):
            raise Invalid(refusals.GAMES_EACH)

    def _check_dates(self) -> None:
        now = timezone.now()
        if self.monthly and not self.starts_at:
            raise Invalid(refusals.MONTHLY_WITHOUT_START)
        if self.starts_at and self.starts_at < now - timedelta(minutes=1):
            raise Invalid(refusals.START_HAS_PASSED)
        if self.ends_at and self.ends_at <= now:
            raise Invalid(refusals.END_HAS_PASSED)
        if self.starts_at and self.ends_at and self.ends_at <= self.starts_at:
            raise Invalid(refusals.END_BEFORE_START)
        if (self.ends_at or self.starts_at or now) > now + HORIZON:
            raise Invalid(refusals.TOO_FAR_AHEAD(days=HORIZON.days))


@transaction.atomic
def create_tournament(*, director: Player, announcement: Announcement, club_slug: str = "") -> Tournament:
    """Raises Invalid, InvalidPosition, Forbidden or RateLimited."""
    if director.is_guest:
        raise Forbidden(refusals.GUEST)
    tournament = announcement.draft(director)
    if not tournament.name:
        raise Invalid(refusals.NO_NAME)
    tournament.club = _own_club(club_slug, director) if club_slug else None
    lock_players(director)
    NEW_TOURNAMENTS.spend(director.pk)
    tournament.save(force_insert=True)
    return tournament


def _own_club(slug: str, director: Player) -> Club:
    club = clubs.visible_to(director).filter(slug__iexact=slug.strip()).first()
    if club is None:
        raise Invalid(refusals.NO_SUCH_CLUB)
    if not clubs.is_organiser(club, director):
        raise Forbidden(refusals.ORGANISERS_ONLY)
    return club
