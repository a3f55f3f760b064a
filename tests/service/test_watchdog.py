"""A real Celery worker with a thread pool, in a process of its own."""

import os
import subprocess
import sys

_WORKER = """
import threading, time
import django
from django.conf import settings

settings.configure(
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
    INSTALLED_APPS=["games.service"],
)
django.setup()
from celery import Celery
from django.db import connection
from games.service import tasks, watchdog

# The watchdog's clock moves only when a task moves it, so a busy machine changes nothing.
class Clock:
    now, looks = 0, threading.Semaphore(0)
    monotonic = lambda: Clock.now

    def sleep(seconds):
        Clock.looks.release()
        time.sleep(0.01)

    def advance(seconds):
        Clock.now += seconds
        while Clock.looks.acquire(blocking=False):
            pass
        for _ in range(2):
            Clock.looks.acquire()

watchdog.time = Clock
app = Celery(broker="memory://")
app.conf.broker_transport_options = {"polling_interval": 0.01}

@app.task(name="backlog")
def backlog():
    for _ in range(3):
        Clock.advance(400)
        connection.cursor().execute("SELECT 1")
    print("backlog done", flush=True)
    review.apply_async(queue="analysis")

@app.task(name="review")
def review():
    Clock.advance(3000)
    print("review done", flush=True)
    stuck.delay()

@app.task(name="stuck")
def stuck():
    Clock.advance(601)
    threading.Event().wait()

backlog.delay()
app.Worker(
    pool_cls="threads", concurrency=1, queues=["celery", "analysis"], quiet=True, redirect_stdouts=False
).start()
"""


def test_a_worker_is_ended_for_a_stuck_task_and_not_for_a_long_one():
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    command = [sys.executable, "-c", _WORKER]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stdout) == (os.EX_SOFTWARE, "backlog done\nreview done\n"), run.stderr
    assert "The task stuck made no progress for 600 s" in run.stderr
    assert "in stuck" in run.stderr
