"""The Celery application: on Redis if there is one, else on the embedded broker."""

import os
from typing import Any

from celery import Celery, signals
from django.conf import settings

from games.service import queueing

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "triapon_site.settings")


def _broker() -> dict[str, Any]:
    if settings.REDIS_URL:
        return {
            "broker_url": settings.REDIS_URL,
            "broker_transport_options": {**settings.REDIS_TIMEOUTS, "max_retries": 0},
            "worker_prefetch_multiplier": 1,
        }
    return {
        "broker_url": "localhost",
        "broker_transport": "games.service.folder_broker:Transport",
        "broker_transport_options": {"folder": str(settings.DATA_DIR / "broker")},
        # On a polled transport Celery acknowledges only every two seconds; a limit would stall that long.
        "worker_prefetch_multiplier": 0,
    }


app = Celery("triapon")
app.set_default()
app.conf.update(
    **_broker(),
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    broker_channel_error_retry=True,
    task_default_queue=queueing.DEFAULT,
    task_ignore_result=True,
    worker_enable_remote_control=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule={
        # Sweeps that piled up while no worker ran are dropped: one does the work of all.
        "sweep": {
            "task": "sweep",
            "schedule": settings.SWEEP_SECONDS,
            "options": {"expires": 2 * settings.SWEEP_SECONDS + 10},
        }
    },
)


@signals.setup_logging.connect
def _keep_django_logging(**details: object) -> None:
    """A receiver of this signal stops Celery from replacing the logging configuration."""


@signals.beat_init.connect
def _sweep_at_once(**details: object) -> None:
    queueing.publish(app.tasks["sweep"], (), queueing.DEFAULT, 0)
