import uuid
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from games.drawing import board_text
from games.drawing.named import named_board_png
from games.engine import Position
from games.notifications.channels import Undelivered, mail
from games.notifications.content import Letter, Picture, link
from games.notifications.inbound import imap
from games.notifications.mail import connections, messages
from games.players.accounts import read_email
from games.service.problems import Invalid
from games.text.moves import position_words

_POSITION = "./b./.ry/byy./y.br./.b..b./rrr.yb./..rrr.yb/......... y 0,0,0 0 standard"


def _letter() -> Letter:
    position = Position.from_text(_POSITION)
    return Letter(
        _("A test from Triapon"),
        _("Mail works"),
        [_("You should see a board below, and the link should lead to your site.")],
        Picture(named_board_png(position), board_text(position), str(position_words(position))),
        button=_("Open the site"),
        url=link("/"),
    )


class Command(BaseCommand):
    help = "Send a mail at once, without the outbox, and open the IMAP mailbox if there is one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("addresses", nargs="+", metavar="ADDRESS")

    def handle(self, *args: str, addresses: list[str], **options: Any) -> None:
        way = connections.describe()
        for address in addresses:
            try:
                if not (to := read_email(address)):
                    raise Undelivered("the address is empty")
                mail.send(messages.build(_letter(), to=to, name=f"test-{uuid.uuid4().hex}"))
            except (Invalid, Undelivered, ImproperlyConfigured) as error:
                raise CommandError(f"No mail went to {address} {way}: {error}") from None
            self.stdout.write(f"Sent to {to}, from {settings.DEFAULT_FROM_EMAIL}, {way}.")
        if settings.IMAP_URL:
            try:
                imap.check()
            except OSError as error:
                raise CommandError(f"The mailbox at TRIAPON_IMAP_URL cannot be opened: {error}") from None
            self.stdout.write("Opened the mailbox at TRIAPON_IMAP_URL.")
