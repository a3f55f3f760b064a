from celery import shared_task

from games.service import heartbeat, sweep


@shared_task(name="sweep")
def run_sweep() -> None:
    sweep.run()
    heartbeat.note_sweep()
