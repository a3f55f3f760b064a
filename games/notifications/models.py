from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.players.models import Player


class Channel(models.TextChoices):
    MAIL = "mail"
    INBOX = "inbox"
    PUSH = "push"
    WEBHOOK = "webhook"


class Reason(models.TextChoices):
    """Why a notice was not sent."""

    LAPSED = "lapsed", "It was no longer true when its time came"
    REPLACED = "replaced", "A later notice took its place"
    EMPTY = "empty", "There was nothing to say"
    NO_CHANNEL = "no_channel", "This kind is never sent that way"
    KIND_OFF = "kind_off", "This kind was switched off"
    MAIL_OFF = "mail_off", "All mail was switched off"
    MUTED = "muted", "The game was muted"
    INACTIVE = "inactive", "The account was not active"
    ENDPOINT_OFF = "endpoint_off", "The webhook was switched off"
    NO_ADDRESS = "no_address", "The account had no address"
    UNVERIFIED = "unverified", "The address was not verified"
    SUSPENDED = "suspended", "The address was suspended"
    RATIONED = "rationed", "The day's limit for such mail was reached"
    REFUSED = "refused", "The address was refused for good"
    BOUNCED = "bounced", "It is not sent again"
    GIVEN_UP = "given_up", "Every try failed"


class Notice(models.Model):
    """Something that a player should hear of. A move writes one, so it has few indexes."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=20)
    topic = models.CharField(max_length=20, blank=True, help_text="What it is about; one thread of mail.")
    data = models.JSONField(default=dict)
    key = models.CharField(max_length=64, blank=True, help_text="If set, a second with this key is ignored.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    is_new = models.BooleanField(default=True, help_text="Not yet handed to the channels.")
    no_mail = models.CharField(
        max_length=12,
        choices=Reason,
        blank=True,
        default="",
        db_default="",
        help_text="Why it has no delivery by mail.",
    )

    in_inbox = models.BooleanField(default=False)
    is_read = models.BooleanField(default=False)
    # Only rows from version 0.1.0 have these three.
    title = models.TextField(blank=True)
    text = models.TextField(blank=True)
    path = models.CharField(max_length=100, blank=True)

    # No column: what the kind's `preload` has read for it.
    loaded: Any = None

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key"], condition=~Q(key=""), name="notice_once")]
        indexes = [
            models.Index(fields=["player", "topic"], name="notice_by_topic"),
            models.Index(fields=["created_at", "id"], condition=Q(is_new=True), name="notice_new"),
            models.Index(fields=["player", "id"], condition=Q(in_inbox=True), name="notice_inbox"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.topic}".strip()


class Endpoint(models.Model):
    """A webhook, or a browser's push subscription."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="endpoints")
    channel = models.CharField(max_length=7, choices=Channel)
    url = models.TextField()
    secret = models.CharField(max_length=64, help_text="Signs a webhook; a subscription's `auth`.")
    public_key = models.CharField(max_length=100, blank=True, help_text="A subscription's `p256dh`.")
    created_at = models.DateTimeField(default=timezone.now)
    is_active = models.BooleanField(default=True)
    last_error = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"{self.channel} {self.pk}"


class Delivery(models.Model):
    """One notice on its way to one place."""

    class State(models.TextChoices):
        PENDING = "pending"
        PARKED = "parked", "Parked until the address works"
        SENT = "sent"
        DROPPED = "dropped"
        FAILED = "failed"

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="deliveries")
    channel = models.CharField(max_length=7, choices=Channel)
    endpoint = models.ForeignKey(Endpoint, models.CASCADE, null=True, blank=True, related_name="deliveries")
    state = models.CharField(max_length=7, choices=State, default=State.PENDING)
    ready_at = models.DateTimeField(help_text="When it should have gone.")
    due_at = models.DateTimeField(null=True, blank=True, help_text="The next try, or the end of a lease.")
    attempts = models.PositiveIntegerField(default=0)
    error = models.CharField(max_length=200, blank=True)
    reason = models.CharField(max_length=12, choices=Reason, blank=True, help_text="Why it was not sent.")
    address = models.CharField(max_length=254, blank=True, help_text="Where a mail was last tried.")
    sent_at = models.DateTimeField(null=True, blank=True)
    held_since = models.DateTimeField(null=True, blank=True, help_text="When our own trouble first held it.")
    bounces = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [
            models.Index(
                fields=["channel", "due_at", "id"], condition=Q(due_at__isnull=False), name="delivery_due"
            )
        ]

    def __str__(self) -> str:
        return f"{self.channel} {self.pk}"


def default_reminders() -> list[str]:
    return ["50%", "10%"]


class Preferences(models.Model):
    """A player who has changed nothing has no row."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    wants_mail = models.BooleanField(default=True)
    choices = models.JSONField(default=dict, help_text="By kind and channel, what the player has switched.")
    quiet_from = models.TimeField(null=True, blank=True)
    quiet_until = models.TimeField(null=True, blank=True)
    reminders = models.JSONField(default=default_reminders, help_text="Lead times before a deadline.")
    turn_wait_seconds = models.PositiveIntegerField(null=True, blank=True)
    digest_hour = models.PositiveSmallIntegerField(null=True, blank=True)
    digest_at = models.DateTimeField(null=True, blank=True, db_index=True)
    puzzle_hour = models.PositiveSmallIntegerField(null=True, blank=True)
    puzzle_at = models.DateTimeField(null=True, blank=True, db_index=True)
    feed_version = models.PositiveIntegerField(default=0, help_text="Raising it ends the old feed address.")
    refused_address = models.EmailField(blank=True)
    refusal = models.CharField(max_length=200, blank=True)

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return f"preferences of {self.player_id}"

    @property
    def is_suspended(self) -> bool:
        return bool(self.refused_address) and self.refused_address == self.player.email


class Suspension(Preferences):
    """The admin's list of suspended addresses."""

    class Meta:
        proxy = True
        verbose_name = "suspended address"
        verbose_name_plural = "suspended addresses"


class MailHistory(Player):
    """The admin's page on what one player was sent."""

    class Meta:
        proxy = True
        verbose_name_plural = "mail histories"


class Mute(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="mutes", db_index=False)
    topic = models.CharField(max_length=20)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "topic"], name="muted_once")]

    def __str__(self) -> str:
        return self.topic


class Ration(models.Model):
    """One use of a daily allowance. It names no player, so deleting an account does not refill it."""

    digest = models.CharField(max_length=32)
    day = models.DateField(db_index=True)
    number = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "day", "number"], name="ration_once")]

    def __str__(self) -> str:
        return f"{self.number} on {self.day}"
