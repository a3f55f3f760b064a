from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from triapon_site.operations.logs import hide_secrets
from triapon_site.operations.monitoring.doctor import examine


class Command(BaseCommand):
    help = "Run every check, and try the workers and mail. The exit status is 1 if any fails."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--wait", type=float, default=20, help="seconds for the workers to answer")

    def handle(self, *args: str, wait: float, **options: Any) -> None:
        unwell = []
        for finding in examine(wait):
            verdict = "ok" if finding.is_well else "FAIL"
            self.stdout.write(f"{verdict:<5} {finding.name}: {hide_secrets(finding.detail)}")
            unwell += [] if finding.is_well else [finding.name]
        if unwell:
            raise CommandError(f"unwell: {', '.join(unwell)}")
