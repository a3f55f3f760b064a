from celery import shared_task

from games.notifications import kinds
from triapon_site import sweep
from triapon_site.accounts import letters
from triapon_site.operations.backups import restoring, saving

for kind in (*letters.KINDS, restoring.RESTORED):
    kinds.register(kind)


@shared_task(name="sweep")
def run_sweep() -> None:
    sweep.run()


@shared_task(name="daily_backup")
def daily_backup() -> None:
    saving.make_daily()
