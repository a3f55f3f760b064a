from celery import shared_task, signals
from django.utils import timezone

from games.service import watchdog
from games.service.models import Probe

signals.worker_init.connect(watchdog.start)


@shared_task(name="answer_probe")
def answer_probe(queue: str) -> None:
    Probe.objects.update_or_create(queue=queue, defaults={"at": timezone.now()})
