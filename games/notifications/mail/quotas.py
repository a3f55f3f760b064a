"""Daily allowances for mail that somebody else can set off.

Rate limits fail open and forget on a restart. These guard other people's inboxes, so they do neither.
"""

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.notifications.models import Ration


def take(what: str, *, most: int) -> bool:
    """Use one of today's `most` mails for `what`, if one is left."""
    digest = salted_hmac("ration", what, algorithm="sha256").hexdigest()[:32]
    today = timezone.now().date()
    for number in range(Ration.objects.filter(digest=digest, day=today).count(), most):
        try:
            with transaction.atomic():
                Ration.objects.create(digest=digest, day=today, number=number)
        except IntegrityError:
            continue
        return True
    return False
