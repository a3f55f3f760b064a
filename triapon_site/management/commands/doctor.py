from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from triapon_site.operations.checkup import examine


class Command(BaseCommand):
    help = "Check the database, the broker, the workers and mail. The exit status is 1 if any is unwell."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--wait", type=float, default=20, help="seconds for the workers to answer")

    def handle(self, *args: str, wait: float, **options: Any) -> None:
        unwell = []
        for name, is_well, found in examine(wait):
            self.stdout.write(f"{'ok' if is_well else 'FAIL':<5} {name}: {found}")
            unwell += [] if is_well else [name]
        if unwell:
            raise CommandError(f"unwell: {', '.join(unwell)}")
