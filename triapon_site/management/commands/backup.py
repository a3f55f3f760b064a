from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from triapon_site.operations.backups import write_backup


class Command(BaseCommand):
    help = "Write the whole site, secret key included, to one file. Games may go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        try:
            write_backup(file)
        except OSError as error:
            raise CommandError(f"cannot write {file}: {error.strerror}") from None
        self.stdout.write(f"Wrote {file}. It holds the site's secret key: keep it private.")
