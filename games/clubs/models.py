from datetime import timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone

from games.play.models import Game
from games.players.models import Player


class Club(models.Model):
    """Change one, or who belongs to it, only under `lock_club`."""

    name = models.CharField(max_length=80)
    slug = models.SlugField(max_length=40, unique=True)
    description = models.TextField(blank=True)
    open = models.BooleanField(default=False, help_text="Anyone may join, without an organiser's consent.")
    private = models.BooleanField(default=False, help_text="It shows outsiders nothing.")
    time_zone = models.CharField(max_length=64, default="UTC", help_text="Its weeks and years begin in it.")
    invitation = models.CharField(
        max_length=22, blank=True, db_index=True, help_text="The secret of its invitation link, if any."
    )
    puzzle_at = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="The next weekly puzzle, if it has them."
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return f"/clubs/{self.slug}"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def weekly_puzzle(self) -> bool:
        return self.puzzle_at is not None


class Membership(models.Model):
    class Role(models.TextChoices):
        MEMBER = "member"
        ORGANISER = "organiser"

    class State(models.TextChoices):
        ASKED = "asked"
        INVITED = "invited"
        ACTIVE = "active"
        # By an organiser, so that neither an open door nor a link lets them back in.
        REMOVED = "removed"

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=9, choices=Role, default=Role.MEMBER)
    state = models.CharField(max_length=7, choices=State, default=State.ACTIVE)
    created_at = models.DateTimeField(default=timezone.now, help_text="When it got its state.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership_a_club")]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.club_id}"


class Invitation(models.Model):
    """To an address on a member list. It outlives the address, so as to stay the only one."""

    class Status(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        EXPIRED = "expired"

    # Less than an idle guest lasts.
    LIFE = timedelta(days=28)

    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    mailbox = models.CharField(max_length=32, db_index=True, help_text="A digest of the address.")
    guest = models.OneToOneField(
        Player,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="While it is open, holds the name, address, language and time zone.",
    )
    status = models.CharField(max_length=9, choices=Status, default=Status.OPEN, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"invitation {self.pk} to {self.club_id}"


class Announcement(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="announcements")
    author = models.ForeignKey(Player, models.CASCADE, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"announcement {self.pk} in {self.club_id}"


class BoardGame(models.Model):
    """A game on the wooden board. Change one only under its club's lock."""

    COLOURS = ("red", "yellow", "blue")

    club = models.ForeignKey(Club, models.CASCADE, related_name="board_games")
    played_on = models.DateField()
    red = models.ForeignKey(Player, models.PROTECT, related_name="+")
    yellow = models.ForeignKey(Player, models.PROTECT, related_name="+")
    blue = models.ForeignKey(Player, models.PROTECT, related_name="+")
    ranks = models.CharField(max_length=3, help_text="A digit for each colour.")
    record = models.TextField(blank=True, help_text="Without names. Empty if only the result is known.")
    reporter = models.ForeignKey(Player, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    confirmer = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    game = models.OneToOneField(
        Game, models.SET_NULL, null=True, blank=True, related_name="+", help_text="Of a confirmed record."
    )

    def __str__(self) -> str:
        return f"board game {self.pk} in {self.club_id}"

    @property
    def players(self) -> tuple[Player, Player, Player]:
        return self.red, self.yellow, self.blue

    @property
    def player_ids(self) -> tuple[int, int, int]:
        return self.red_id, self.yellow_id, self.blue_id

    @property
    def is_confirmed(self) -> bool:
        return self.confirmer_id is not None


class WeeklyPuzzle(models.Model):
    """`puzzles.clubs` chooses and mails it. Puzzles are above clubs, so the id is no foreign key."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="puzzles", db_index=False)
    week = models.DateField(help_text="Its Monday.")
    puzzle_id = models.CharField(max_length=9)
    mail_at = models.DateTimeField(null=True, blank=True, db_index=True, help_text="Until it is mailed.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "week"], name="one_puzzle_a_week")]

    def __str__(self) -> str:
        return f"{self.week}: {self.puzzle_id} in {self.club_id}"
