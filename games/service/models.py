from django.db import models


class Heartbeat(models.Model):
    """One row, which says when the site was last known to work."""

    web_at = models.DateTimeField(null=True, help_text="The last beat of any web process.")
    was_interrupted = models.BooleanField(default=False, help_text="The web missed beats since `alive_at`.")
    alive_at = models.DateTimeField(null=True, help_text="Up to here, all lost time has been given back.")
    swept_at = models.DateTimeField(null=True, help_text="When a sweep last ran to its end.")
    pruned_at = models.DateTimeField(null=True)
    backed_up_at = models.DateTimeField(null=True, help_text="When the last backup was made.")

    def __str__(self) -> str:
        return f"alive at {self.alive_at}"


class Probe(models.Model):
    """When a queue's worker last answered `triapon doctor`."""

    queue = models.CharField(primary_key=True, max_length=20)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.queue


class LostTime(models.Model):
    """A game that was out of reach when an outage's time was given back, and is still owed it."""

    game_id = models.CharField(primary_key=True, max_length=8)
    since = models.DateTimeField(help_text="When the outage began.")
    noted_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.game_id} since {self.since}"


class Hold(models.Model):
    """A timeout that is put off because of the site's own trouble with mail."""

    class Cause(models.TextChoices):
        MAILBOX = "mailbox"
        SENDING = "sending"

    game_id = models.CharField(max_length=8, db_index=True)
    ply = models.PositiveIntegerField()
    cause = models.CharField(max_length=7, choices=Cause)
    trouble_since = models.DateTimeField()
    deadline = models.DateTimeField(help_text="The one that was first put off.")
    given_up_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.game_id} for {self.cause}"


class Mailbox(models.Model):
    """One row, which says how far the IMAP mailbox has been read."""

    identity = models.CharField(max_length=64, blank=True, help_text="A digest of its name and UIDVALIDITY.")
    last_uid = models.BigIntegerField(default=0, help_text="Mail up to here is handled, but for `backlog`.")
    backlog = models.JSONField(default=list, help_text="UIDs up to `last_uid` that are still to be handled.")
    is_restored = models.BooleanField(default=False, help_text="Mail past `last_uid` may have been handled.")
    read_at = models.DateTimeField(null=True, help_text="The start of the last poll that got through.")
    waiting_for = models.JSONField(default=list, help_text="Locked games for which that poll left a mail.")
    reading_until = models.DateTimeField(null=True, help_text="The lease of the poll that is under way.")
    failing_since = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"read at {self.read_at}"


class HandledMail(models.Model):
    """Recognises a mail after the mailbox has been numbered anew."""

    digest = models.CharField(primary_key=True, max_length=64)
    at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.digest


class KeptAnswer(models.Model):
    """The answer to a request that may come again. Only that request can open it: see `repeats`."""

    digest = models.CharField(primary_key=True, max_length=64)
    fingerprint = models.CharField(max_length=64, help_text="Tells another request under the same key.")
    sealed = models.TextField(blank=True, help_text="Empty while the first request is under way.")
    began_at = models.DateTimeField()
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.digest
