"""What every sweep does, in order. A step may run twice at once, in different workers."""

import logging
import threading
from collections.abc import Callable

from games.clubs.invitations import sending as club_invitations
from games.notifications import tasks as notification_tasks
from games.notifications.delivery import upkeep
from games.play.analysis import advice
from games.play.bots import playing
from games.play.clocks import deadlines, holds, vacations
from games.play.lobby import seating
from games.play.mail_commands import mailbox
from games.play.notices import reminders
from games.service import heartbeat
from games.tournaments import rounds, series
from puzzles.catalog import daily
from puzzles.clubs import mail as club_puzzle_mail
from puzzles.clubs import weekly
from puzzles.mail import replies as puzzle_replies
from puzzles.mail import sending as puzzle_mail
from puzzles.mining import background
from puzzles.solving import streaks
from triapon_site.accounts import addresses, deletion
from triapon_site.operations import pruning
from triapon_site.operations.backups import saving
from triapon_site.staff import bans

logger = logging.getLogger(__name__)

Step = Callable[[], object]

STEPS: tuple[Step, ...] = (
    # Deadlines are wrong until lost time is back, and a move in the mailbox has come in time.
    deadlines.settle_outages,
    mailbox.read,
    playing.wake_due,
    vacations.handle_due,
    holds.release_due,
    bans.finish_due,
    deadlines.time_out_overdue,
    seating.settle_due,
    rounds.advance_due,
    series.open_cup,
    # What the steps above have to say goes out in this same sweep.
    reminders.post_due,
    puzzle_mail.post_due,
    puzzle_replies.answer_waiting,
    notification_tasks.empty_outbox,
    # Nobody's clock runs on the rest.
    advice.resume_due,
    daily.plan,
    weekly.choose_due,
    club_puzzle_mail.post_due,
    background.wake,
    deletion.queue_due,
    saving.queue_daily,
    addresses.forget_expired,
    club_invitations.forget_lapsed,
    streaks.forget_old,
    puzzle_mail.forget_old,
    upkeep.prune,
    pruning.prune_if_due,
)

_busy = {step: threading.Lock() for step in STEPS}


def _log_failure(step: Step, error: Exception) -> None:
    logger.error("The sweep step %s.%s failed", step.__module__, step.__name__, exc_info=error)


def run(on_failure: Callable[[Step, Exception], None] = _log_failure) -> None:
    for step in STEPS:
        # A step still busy with a backlog is left to it, so that later sweeps reach the other steps.
        if _busy[step].acquire(blocking=False):
            try:
                step()
            except Exception as error:
                on_failure(step, error)
            finally:
                _busy[step].release()
    heartbeat.note_sweep()
