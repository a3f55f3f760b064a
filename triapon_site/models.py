from django.db import models


class Alert(models.Model):
    """One admin's mail about one trouble. The row stays while the trouble does, so no second mail goes."""

    trouble = models.CharField(max_length=30)
    admin_id = models.BigIntegerField(
        help_text="No foreign key: an alert must never wait for a player's lock."
    )
    detail = models.TextField()
    since = models.DateTimeField()
    seen_at = models.DateTimeField(help_text="When any process last saw the trouble.")
    due_at = models.DateTimeField(null=True, help_text="When a process may try to send it. Empty once sent.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["trouble", "admin_id"], name="one_alert_a_trouble")]

    def __str__(self) -> str:
        return self.trouble
