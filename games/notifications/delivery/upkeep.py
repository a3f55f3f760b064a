"""What an operator watches, and what keeps the tables small."""

from datetime import timedelta

from django.db.models import Min
from django.utils import timezone

from games.notifications.delivery.dispatch import in_batches, new_notices
from games.notifications.delivery.trouble import held_mail
from games.notifications.models import Delivery, Notice, Ration

KEPT_FOR = timedelta(days=60)


def oldest_unsent_age() -> timedelta:
    """How long the oldest notice that is due has gone unsent; zero if there is none.

    A player's full mailbox, or webhook that fails, is not the site's delay: it counts until its first try.
    """
    now = timezone.now()
    untried = Delivery.objects.filter(attempts=0, bounces=0, due_at__isnull=False)
    firsts = (
        new_notices().aggregate(first=Min("created_at"))["first"],
        untried.aggregate(first=Min("ready_at"))["first"],
        held_mail().aggregate(first=Min("ready_at"))["first"],
    )
    age: timedelta = now - min(filter(None, (*firsts, now)))
    return age


def prune() -> None:
    now = timezone.now()
    old = Notice.objects.filter(created_at__lt=now - KEPT_FOR).order_by("created_at")
    in_batches(old, lambda batch: batch.delete())
    # Looking first keeps an idle sweep from taking SQLite's write lock.
    if (spent := Ration.objects.filter(day__lt=now.date())).exists():
        spent.delete()
