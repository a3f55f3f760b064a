import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from games.players.accounts import create_account
from games.players.tokens import issue_token
from games.service.problems import Problem
from triapon_site.accounts.services import change_settings
from triapon_site.staff import actions, rights


class Command(BaseCommand):
    help = "Make an account with a verified address. The last line printed is an API token."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--email", default="")
        parser.add_argument("--admin", action="store_true", help="may use /admin/ and /staff")
        parser.add_argument("--moderator", action="store_true", help="may use /staff")
        parser.add_argument("--bot", action="store_true", help="is played by a program")
        parser.add_argument("--time-zone", help="such as Europe/Zurich")
        parser.add_argument("--language", help="such as de")
        parser.add_argument("--display-name", help="in any script")

    @transaction.atomic
    def handle(self, *args: str, name: str, email: str, admin: bool, bot: bool, **options: Any) -> None:
        password = secrets.token_urlsafe(12)
        changes = {field: options[field] for field in actions.EDITABLE if options[field] is not None}
        try:
            player = create_account(username=name, password=password, email=email, is_bot=bot)
            change_settings(player=player, changes=changes)
        except Problem as problem:
            raise CommandError(problem.detail) from None
        player.email_verified = bool(player.email)
        player.is_staff = player.is_superuser = admin
        player.save()
        if options["moderator"]:
            rights.appoint(player)
        self.stdout.write(f"Made {player.username}, with the password {password} and the token:")
        self.stdout.write(issue_token(player=player, name="adduser")[1])
