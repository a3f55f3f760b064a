from celery import shared_task
from django.utils import timezone

from games.service import heartbeat, sweep
from games.service.models import Probe


@shared_task(name="sweep")
def run_sweep() -> None:
    sweep.run()
    heartbeat.note_sweep()


@shared_task(name="answer_probe")
def answer_probe(queue: str) -> None:
    Probe.objects.update_or_create(queue=queue, defaults={"at": timezone.now()})
