from celery import shared_task

import triapon_site.accounts.tasks  # noqa: F401  (registers its steps)
from games.service import queueing, sweep
from triapon_site.operations import pruning
from triapon_site.operations.backups import restoring, saving  # noqa: F401  (registers a kind of notice)


@shared_task(name="daily_backup")
def daily_backup() -> None:
    saving.make_daily()


@sweep.step
def prune() -> None:
    pruning.prune_if_due()


@sweep.step
def back_up_daily() -> None:
    if saving.is_daily_due():
        queueing.enqueue(daily_backup)
