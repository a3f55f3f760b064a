from celery import shared_task

from games.notifications import kinds
from games.players import moderation
from triapon_site import sweep
from triapon_site.accounts import letters
from triapon_site.operations.backups import restoring, saving
from triapon_site.staff import notices as staff_notices

for kind in (*letters.KINDS, restoring.RESTORED, staff_notices.KIND):
    kinds.register(kind)
moderation.on_report(staff_notices.announce_report)


@shared_task(name="sweep")
def run_sweep() -> None:
    sweep.run()


@shared_task(name="daily_backup")
def daily_backup() -> None:
    saving.make_daily()
