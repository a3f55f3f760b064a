from django.db import models


class Heartbeat(models.Model):
    """One row, which says when the site was last known to work."""

    web_at = models.DateTimeField(null=True, help_text="The last beat of any web process.")
    was_interrupted = models.BooleanField(default=False, help_text="The web missed beats since `alive_at`.")
    alive_at = models.DateTimeField(null=True, help_text="Up to here, all lost time has been given back.")
    swept_at = models.DateTimeField(null=True, help_text="When a sweep last ran to its end.")
    pruned_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"alive at {self.alive_at}"


class Probe(models.Model):
    """When a queue's worker last answered `triapon doctor`."""

    queue = models.CharField(primary_key=True, max_length=20)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.queue
