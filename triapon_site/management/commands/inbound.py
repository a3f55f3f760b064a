import logging
import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.notifications.inbound.incoming import MAX_BYTES
from games.play.mail_commands.replies import Outcome, receive

logger = logging.getLogger(__name__)

# A mail server bounces the mail on these, with what the command printed.
_REFUSALS = {
    Outcome.NO_SUCH_ADDRESS: os.EX_NOUSER,
    Outcome.WRONG_SENDER: os.EX_NOPERM,
    Outcome.FORGED: os.EX_NOPERM,
    Outcome.UNREADABLE: os.EX_DATAERR,
}


class Command(BaseCommand):
    help = "Take one mail on stdin, as a mail server's pipe delivers it, and do what it says."
    # A failing check would end with status 1, on which a mail server gives the mail up.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--recipient", default="", help="the envelope's; by default the headers are read")

    def handle(self, *args: str, recipient: str, **options: Any) -> None:
        try:
            outcome = receive(sys.stdin.buffer.read(MAX_BYTES + 1), recipient=recipient)
        except Exception:
            logger.exception("A mail could not be handled")
            raise CommandError("The mail cannot be taken now.", returncode=os.EX_TEMPFAIL) from None
        if outcome in _REFUSALS:
            raise CommandError(outcome.value, returncode=_REFUSALS[outcome])
        self.stdout.write(outcome.value)
