"""One chain of short tasks on the analysis queue: it proves what is pending, then mines finished games.

Each task queues the next, so the broker holds one at a time. The sweep starts a new chain if one is lost.
"""

from datetime import timedelta

from celery import current_app
from django.utils import timezone

from games.service import queueing
from games.service.ids import new_id
from puzzles.catalog import studies
from puzzles.mining import site_games
from puzzles.models import Ledger, Step

LEASE = timedelta(seconds=45)


def _has_proofs() -> bool:
    return Step.objects.filter(priority__isnull=False).exists()


def _queue(chain_id: str) -> None:
    queueing.enqueue(current_app.tasks["work_on_puzzles"], chain_id, queue=queueing.ANALYSIS)


def wake() -> None:
    ledger, now = Ledger.current(), timezone.now()
    if ledger.shift_until <= now and (_has_proofs() or studies.is_due() or site_games.next_game(ledger)):
        chain_id = new_id()
        if Ledger.objects.filter(shift_until__lte=now).update(shift=chain_id, shift_until=now + LEASE):
            _queue(chain_id)


def work(chain_id: str) -> None:
    own = Ledger.objects.filter(shift=chain_id)
    if not own.update(shift_until=timezone.now() + LEASE):
        return
    if _has_proofs():
        # Imported here, so that only the worker that proves loads the compiler.
        from puzzles.proofs import worker

        worker.prove_next()
    elif not (studies.study_next() or site_games.mine_next()):
        own.update(shift="", shift_until=timezone.now())
        return
    _queue(chain_id)
