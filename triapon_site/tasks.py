from celery import shared_task

from triapon_site import sweep
from triapon_site.operations.backups import restoring, saving  # noqa: F401  (registers a kind of notice)


@shared_task(name="sweep")
def run_sweep() -> None:
    sweep.run()


@shared_task(name="daily_backup")
def daily_backup() -> None:
    saving.make_daily()
