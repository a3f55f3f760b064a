from datetime import datetime, timedelta, tzinfo
from typing import TYPE_CHECKING

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.clubs.models import Club
from games.play.models import Game
from games.players.models import Player
from games.service.ids import new_id
from games.text import tournaments as texts

if TYPE_CHECKING:
    from games.play.lobby.options import Options


class Tournament(models.Model):
    """Change one, or its entries, only under `lock_tournament`."""

    class Format(models.TextChoices):
        ALL_PLAY_ALL = "all_play_all"
        SWISS = "swiss"

    class Status(models.TextChoices):
        OPEN = "open"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    UNFINISHED = (Status.OPEN, Status.RUNNING)

    id = models.CharField(primary_key=True, max_length=8, default=new_id)
    name = models.CharField(max_length=80, blank=True, help_text="The site's own cup has none.")
    director = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+", help_text="None for the site's cup."
    )
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True, related_name="tournaments")
    private = models.BooleanField(default=False, help_text="Entered by its link, and hidden once it starts.")

    format = models.CharField(max_length=12, choices=Format)
    games_each = models.PositiveSmallIntegerField(null=True, blank=True, help_text="In all play all.")
    rounds = models.PositiveSmallIntegerField(default=1)
    game_options = models.JSONField(help_text="The fields of `Options`.")
    allows_vacations = models.BooleanField(default=True)
    fill_with_bots = models.BooleanField(default=False)
    starts_at = models.DateTimeField(null=True, blank=True, help_text="Else its director starts it.")
    ends_at = models.DateTimeField(null=True, blank=True)
    round_seconds = models.PositiveIntegerField(null=True, blank=True, help_text="Set if there is no end.")
    month_day = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="If it repeats: the day on which it starts, in months that have it."
    )

    status = models.CharField(max_length=9, choices=Status, default=Status.OPEN)
    round = models.PositiveSmallIntegerField(default=0, help_text="The last that was paired.")
    due_at = models.DateTimeField(null=True, blank=True, db_index=True, help_text="When it has to move on.")
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["status", "created_at", "id"], name="tournament_by_status")]

    def __str__(self) -> str:
        return self.id

    @property
    def title(self) -> str:
        """In the active language. One that repeats is named with its month."""
        if self.month_day is None or self.starts_at is None:
            return self.name
        return str(texts.monthly_title(self.name, self.starts_at.astimezone(self.zone).date()))

    @property
    def zone(self) -> tzinfo:
        return self.director.zone if self.director else timezone.get_default_timezone()

    @property
    def path(self) -> str:
        return f"/tournaments/{self.pk}"

    @property
    def is_swiss(self) -> bool:
        return self.format == self.Format.SWISS

    @property
    def is_over(self) -> bool:
        return self.status not in self.UNFINISHED

    @property
    def most_players(self) -> int:
        return 1000 if self.is_swiss else 30

    @property
    def options(self) -> "Options":
        # It imports the services of a game, which cannot be loaded before the models are.
        from games.play.lobby.options import Clock, Options

        is_hidden = self.private or bool(self.club and self.club.private)
        clock = Clock(**self.game_options["clock"])
        return Options(**self.game_options | {"clock": clock, "private": is_hidden})

    @property
    def round_ends_at(self) -> datetime | None:
        return self.due_at if self.status == self.Status.RUNNING and self.round else None

    @property
    def longest(self) -> timedelta:
        """From its start, or from now if that is up to its director."""
        start = self.started_at or self.starts_at or timezone.now()
        if self.round_seconds and not self.started_at:
            return min(self._time_for(self.rounds), self.ends_at - start if self.ends_at else timedelta.max)
        return (self.latest_end or start) - start

    @property
    def latest_end(self) -> datetime | None:
        """Unknown only while there is neither a start nor an end date."""
        if self.is_over:
            return self.ended_at
        since = self.due_at if self.started_at else self.starts_at
        if self.round_seconds is None or since is None:
            return self.ends_at
        by_rounds = since + self._time_for(self.rounds - self.round)
        return min(by_rounds, self.ends_at or by_rounds)

    def _time_for(self, rounds: int) -> timedelta:
        return timedelta(seconds=rounds * (self.round_seconds or 0))


class Entry(models.Model):
    class Status(models.TextChoices):
        PLAYING = "playing"
        RESERVE = "reserve"
        WITHDRAWN = "withdrawn"
        TIMED_OUT = "timed_out"
        REPLACED = "replaced"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="entries")
    bot_level = models.PositiveSmallIntegerField(null=True, blank=True)
    status = models.CharField(max_length=9, choices=Status, default=Status.PLAYING)
    byes = models.JSONField(default=list, blank=True, help_text="The rounds in which it had one.")
    place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Once the tournament is over.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_a_player")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """As a seat's: a username or `bot:LEVEL`."""
        return self.player.username if self.player else f"bot:{self.bot_level}"


class Table(models.Model):
    """A game's place in a tournament. Its result is read from the game."""

    COLOURS = ("red", "yellow", "blue")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tables", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    red = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    yellow = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    blue = models.ForeignKey(Entry, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "round", "number"], name="paired_once")]

    def __str__(self) -> str:
        return f"{self.tournament_id} {self.round}.{self.number}"

    @staticmethod
    def seating(entry: Entry) -> Q:
        return Q(red=entry) | Q(yellow=entry) | Q(blue=entry)


class Act(models.Model):
    """A line of the log that entrants see. People are keys, so that an erased name leaves it too."""

    class Kind(models.TextChoices):
        STARTED = "started"
        TIME_ADDED = "time_added"  # player, game, data: seconds
        EXTENDED = "extended"  # data: seconds
        REPLACED = "replaced"  # player, substitute
        CORRECTED = "corrected"  # game, data: before and after, a digit for each colour
        CANCELLED = "cancelled"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    kind = models.CharField(max_length=10, choices=Kind)
    actor = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+", help_text="None for the site."
    )
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    substitute = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    game_id = models.CharField(max_length=8, blank=True)
    data = models.JSONField(default=dict, blank=True)
    reason = models.CharField(max_length=200, blank=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.kind} in {self.tournament_id}"
