from datetime import datetime, timedelta
from typing import ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

FIRST_RATING = 1500.0
FIRST_DEVIATION = 500.0
FIRST_ALLOWANCE = timedelta(days=14)


class PlayerManager(BaseUserManager["Player"]):
    def named(self, name: str) -> models.QuerySet["Player"]:
        return self.alias(lower=Lower("username")).filter(lower=name.strip().lower())

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def create_superuser(self, username: str, password: str | None = None, **fields: object) -> "Player":
        player = Player(username=username, is_staff=True, is_superuser=True, **fields)
        player.set_password(password)
        player.save()
        return player


class Player(AbstractBaseUser, PermissionsMixin):
    class Theme(models.TextChoices):
        CLASSIC = "classic"
        MATTERHORN = "matterhorn"

    class Shade(models.TextChoices):
        AUTO = "auto"
        LIGHT = "light"
        DARK = "dark"

    username = models.CharField(max_length=30, unique=True)
    display_name = models.CharField(max_length=50, blank=True)
    search_name = models.TextField(blank=True, help_text="`display_name` without case and accents.")
    language = models.CharField(max_length=10, default="en", help_text="A code of `settings.LANGUAGES`.")
    email = models.EmailField(blank=True)
    email_verified = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, default="UTC")
    is_bot = models.BooleanField(default=False, help_text="An outside program plays this account.")
    is_guest = models.BooleanField(default=False)
    is_staff = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    joined_at = models.DateTimeField(default=timezone.now)
    session_version = models.PositiveIntegerField(default=0, help_text="Raising it ends every session.")

    auto_only_move = models.BooleanField(default=False)
    auto_vacation = models.BooleanField(default=False)
    confirm_moves = models.BooleanField(default=True)
    label_holes = models.BooleanField(default=False)
    theme = models.CharField(max_length=12, choices=Theme, default=Theme.CLASSIC)
    shade = models.CharField(max_length=5, choices=Shade, default=Shade.AUTO)

    allowance = models.DurationField(default=FIRST_ALLOWANCE, help_text="Vacation left at `allowance_at`.")
    allowance_at = models.DateTimeField(default=timezone.now)
    away_until = models.DateTimeField(null=True, blank=True, db_index=True, help_text="Set on vacation.")
    is_paused = models.BooleanField(
        default=False, help_text="Staff set `away_until`, which costs no allowance."
    )
    muted_until = models.DateTimeField(null=True, blank=True)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="username_whatever_case")]
        indexes = [
            models.Index(Lower("email"), name="player_email"),
            models.Index(fields=["joined_at"], name="player_guests", condition=models.Q(is_guest=True)),
        ]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def is_known_by_display_name(self) -> bool:
        """Whether that can stand alone: "René" for `rene` passes for nobody else."""
        return self.search_name == self.username.lower()

    @property
    def both_names(self) -> str:
        """For plain text. Anybody can take any display name, so the username goes with it."""
        if not self.display_name or self.is_known_by_display_name:
            return self.display_name or self.username
        return f"{self.display_name} (@{self.username})"

    @property
    def is_banned(self) -> bool:
        return not self.is_active and hasattr(self, "ban")

    @property
    def muted_now_until(self) -> datetime | None:
        return self.muted_until if self.muted_until and self.muted_until > timezone.now() else None

    def get_session_auth_hash(self) -> str:
        return f"{super().get_session_auth_hash()}{self.session_version or ''}"

    def reset_guard(self) -> "FormerAddress | None":
        """The former address that still gets the reset links. Of several, the first was the owner's."""
        return self.former_addresses.current().filter(gets_resets=True).first()

    def reset_address(self) -> str:
        """The one address to which a reset link may go, or nothing."""
        if guard := self.reset_guard():
            return guard.address
        return self.email if self.email_verified else ""


class FormerAddressQuerySet(models.QuerySet["FormerAddress"]):
    def current(self) -> "FormerAddressQuerySet":
        return self.filter(expires_at__gt=timezone.now()).order_by("pk")


class FormerAddress(models.Model):
    """A verified address that was replaced lately, and can undo that."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_addresses")
    address = models.EmailField()
    changed_at = models.DateTimeField()
    expires_at = models.DateTimeField(db_index=True)
    gets_resets = models.BooleanField(help_text="It was replaced without the password.")
    is_owners = models.BooleanField(
        help_text="If not, it came without the password, and may be an intruder's."
    )
    password_mark = models.CharField(max_length=64, help_text="Shows whether the password has changed since.")

    objects = FormerAddressQuerySet.as_manager()

    def __str__(self) -> str:
        return f"former address of {self.player_id}"


class Erasure(models.Model):
    """A deleted account whose games may still have to be left, or its data erased."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    deleted_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True, help_text="Or the end of a lease.")
    has_begun = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"erasure of {self.player_id}"


class Token(models.Model):
    """Only the digest is kept, so a copy of the database signs nobody in."""

    class Scope(models.TextChoices):
        READ = "read"
        PLAY = "play"
        PUZZLES = "puzzles"
        ORGANISE = "organise"
        ACCOUNT = "account"

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=60, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True, blank=True)
    notes_next_use = models.BooleanField(default=False, help_text="Even within an hour of `used_at`.")
    scopes = models.JSONField(null=True, blank=True, help_text="Null for all, with any that are added later.")
    expires_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name or f"token {self.pk}"

    @property
    def granted(self) -> list[str]:
        return list(self.Scope.values if self.scopes is None else self.scopes)

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()


class Standing(models.Model):
    """What finished games say of a player. It is made by the first of them.

    It is apart from Player, so that ending a game never waits on a row that a vacation holds.
    """

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="standing")
    rating = models.FloatField(default=FIRST_RATING)
    deviation = models.FloatField(default=FIRST_DEVIATION)
    rated_games = models.PositiveIntegerField(default=0)
    score = models.FloatField(null=True, blank=True, help_text="The leaderboard's order; none if not on it.")
    recent = models.CharField(max_length=20, blank=True, help_text="A game each: - timed out, + did not.")

    class Meta:
        indexes = [models.Index(fields=["score", "player"], name="leaderboard")]

    def __str__(self) -> str:
        return f"{self.rating:.0f} ± {self.deviation:.0f}"

    @property
    def reliability(self) -> int:
        """The share of recent games with other people that the player did not let time out, in percent."""
        return round(100 * self.recent.count("+") / len(self.recent)) if self.recent else 100


class RatingChange(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="rating_changes")
    game_id = models.CharField(max_length=8, db_index=True)
    rank = models.PositiveSmallIntegerField()
    rating_before = models.FloatField()
    deviation_before = models.FloatField()
    rating = models.FloatField()
    deviation = models.FloatField()
    is_annulled = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game_id"], name="rated_once")]

    def __str__(self) -> str:
        return f"{self.change:+d} in {self.game_id}"

    @property
    def change(self) -> int:
        return round(self.rating) - round(self.rating_before)


class LevelRating(models.Model):
    """A built-in bot's rating among programs. It is made by the first rated game of that level."""

    level = models.PositiveSmallIntegerField(primary_key=True)
    rating = models.FloatField()
    deviation = models.FloatField(default=FIRST_DEVIATION)
    rated_games = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"bot:{self.level}"


class LevelRatingChange(models.Model):
    """Kept so that it can be annulled, which deletes it."""

    level = models.ForeignKey(LevelRating, models.CASCADE, related_name="+", db_index=False)
    game_id = models.CharField(max_length=8)
    rating_before = models.FloatField()
    deviation_before = models.FloatField()
    rating = models.FloatField()
    deviation = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game_id", "level"], name="level_rated_once")]

    def __str__(self) -> str:
        return f"bot:{self.level_id} in {self.game_id}"


class Follow(models.Model):
    """Only `player` knows of it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(Player, models.CASCADE, related_name="followed_by")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "followed"], name="followed_once")]

    def __str__(self) -> str:
        return f"{self.player_id} follows {self.followed_id}"


class Block(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "blocked"], name="blocked_once")]

    def __str__(self) -> str:
        return f"{self.player} blocks {self.blocked}"


class Report(models.Model):
    class Reason(models.TextChoices):
        ABUSE = "abuse"
        CHEATING = "cheating"
        COLLUSION = "collusion"
        STALLING = "stalling"
        OTHER = "other"

    class Status(models.TextChoices):
        OPEN = "open"
        UPHELD = "upheld"
        DISMISSED = "dismissed"

    reporter = models.ForeignKey(Player, models.CASCADE, related_name="reports_made")
    reported = models.ForeignKey(Player, models.CASCADE, related_name="reports_against")
    reason = models.CharField(max_length=12, choices=Reason)
    text = models.TextField(blank=True)
    game_id = models.CharField(max_length=8, blank=True)
    message_id = models.BigIntegerField(null=True, blank=True, help_text="In that game's chat.")
    status = models.CharField(max_length=12, choices=Status, default=Status.OPEN, db_index=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.reported}: {self.reason}"


class Ban(models.Model):
    """Why an account is not active. Lifting the ban deletes the row."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="ban")
    reason = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(
        null=True, db_index=True, help_text="Set while seats may be left to hand over."
    )

    def __str__(self) -> str:
        return f"ban of {self.player_id}"


class StaffAction(models.Model):
    """The log of what staff have done to players and games."""

    class Kind(models.TextChoices):
        HIDE_MESSAGE = "hide_message"
        SHOW_MESSAGE = "show_message"
        MUTE = "mute"
        UNMUTE = "unmute"
        BAN = "ban"
        UNBAN = "unban"
        UPHOLD = "uphold"
        DISMISS = "dismiss"
        PAUSE = "pause"
        RESUME = "resume"
        ADD_TIME = "add_time"
        ABORT = "abort"
        EDIT_ACCOUNT = "edit_account"
        INVITE = "invite"

    staff = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=20, choices=Kind)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="staff_actions")
    game_id = models.CharField(max_length=8, blank=True)
    report = models.ForeignKey(Report, models.SET_NULL, null=True, related_name="actions")
    reason = models.TextField(blank=True)
    details = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"
