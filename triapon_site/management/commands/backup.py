from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from triapon_site.operations.backups import saving
from triapon_site.operations.backups.archive import BackupError


class Command(BaseCommand):
    help = "Write the whole site, secret key included, to one file. Games may go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        try:
            described = saving.back_up(file)
        except BackupError as error:
            raise CommandError(error) from None
        self.stdout.write(f"Wrote {file}, {described}. It holds the site's secret key: keep it private.")
