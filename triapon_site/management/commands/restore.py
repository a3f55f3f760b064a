from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError

from triapon_site import environment
from triapon_site.operations.backups import restoring
from triapon_site.operations.backups.archive import BackupError


class Command(BaseCommand):
    help = "Read the whole site from a backup, into SQLite or PostgreSQL. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--force", action="store_true", help="overwrite a site that has accounts")

    def handle(self, *args: str, file: Path, force: bool, **options: Any) -> None:
        try:
            done = restoring.restore(file, force=force)
        except (BackupError, ImproperlyConfigured) as error:
            raise CommandError(error) from None
        if environment.text("SECRET_KEY") not in ("", done.secret_key):
            kept = settings.DATA_DIR / "secret_key"
            self.stderr.write(
                f"SECRET_KEY is not the backup's. For old links to work, set it to that in {kept}."
            )
        self.stdout.write(f"Restored {file}, {done.description}.")
        if done.kept:
            self.stdout.write(f"What it replaced is kept in {done.kept}.")
        if done.players_told:
            self.stdout.write(f"Running games have their time back. Players to be told: {done.players_told}.")
