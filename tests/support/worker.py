"""Stands in for the broker in tests of one process. The tasks themselves are the real ones."""

from datetime import timedelta

from django.db import connection
from django.utils import timezone

from triapon_site import sweep


def _raise(step, error):
    raise error


class Worker:
    def __init__(self):
        self.held = []

    def hold(self, task, args, queue, countdown):
        self.held.append((timezone.now() + timedelta(seconds=countdown), task, args, queue))

    def _commit(self):
        """A test's transaction never commits, so what waits for a commit is called here."""
        while connection.run_on_commit:
            connection.run_on_commit.pop(0)[1]()

    def run(self, *queues):
        """Run every task that is due, and those that they queue. `queues` narrows it."""
        while True:
            self._commit()
            due = [job for job in self.held if job[0] <= timezone.now() and job[3] in (queues or job[3:])]
            if not due:
                return
            self.held.remove(due[0])
            due[0][1].run(*due[0][2])

    def lose_everything(self):
        """As a flushed Redis would."""
        self._commit()
        self.held.clear()

    def sweep(self, *queues):
        """One sweep, in which a failing step fails the test, and then the tasks."""
        sweep.run(on_failure=_raise)
        self.run(*queues)
