from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from triapon_site import datadir, environment
from triapon_site.operations import backups
from triapon_site.processes.preparation import require_database


class Command(BaseCommand):
    help = "Read the whole site from a backup, into SQLite or PostgreSQL. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--force", action="store_true", help="overwrite a site that has accounts")

    def handle(self, *args: str, file: Path, force: bool, **options: Any) -> None:
        require_database()
        if backups.has_a_site() and not force:
            raise CommandError("this database already holds a site: pass --force to overwrite it")
        try:
            key = backups.read_backup(file)
        except backups.BadBackup as error:
            raise CommandError(error) from None
        datadir.replace_secret_key(settings.DATA_DIR, key)
        if environment.text("SECRET_KEY") not in ("", key):
            kept = settings.DATA_DIR / "secret_key"
            self.stderr.write(
                f"SECRET_KEY is not the backup's. For old links to work, set it to that in {kept}."
            )
        self.stdout.write(f"Restored {file}.")
