"""Reply addresses: `play+CODE.PLAYER.NUMBER….PROOF@example.org`, all in one letter case.

The code says what kind of mail is answered, and the numbers say which one. Nothing is stored.
"""

import base64
import re
from collections.abc import Iterable
from typing import NamedTuple

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import int_to_base36

from games.players.models import Player

GENERAL = "a"

_TOKEN = re.compile(r"\+([a-z]{1,3}(?:\.[0-9a-z]{1,12}){1,5})\.([a-z2-7]{16})@")


class Token(NamedTuple):
    player: Player
    code: str
    numbers: tuple[int, ...]


def proof(salt: str, text: str) -> str:
    digest = salted_hmac(salt, text, algorithm="sha256").digest()
    return base64.b32encode(digest[:10]).decode().lower()


def with_tag(tag: str) -> str:
    """Empty if the site takes no replies."""
    local, _, domain = settings.REPLY_ADDRESS.rpartition("@")
    return f"{local}+{tag}@{domain}" if local else ""


def reply_address(player: Player, code: str, *numbers: int) -> str:
    """`code` is up to three small letters, with up to four numbers. Empty if the site takes no replies."""
    text = ".".join([code, *map(int_to_base36, (player.pk, *numbers))])
    return with_tag(f"{text}.{proof('reply address', text)}")


def general_address(player: Player) -> str:
    """For a mail that is about nothing that a reply could act on."""
    return reply_address(player, GENERAL)


def find(addresses: Iterable[str]) -> Token | None:
    """Of the first address with a sound token."""
    for address in addresses:
        found = _TOKEN.search(address.lower())
        if found and constant_time_compare(proof("reply address", found[1]), found[2]):
            code, *digits = found[1].split(".")
            player_id, *numbers = (int(each, 36) for each in digits)
            if player := Player.objects.filter(pk=player_id).first():
                return Token(player, code, tuple(numbers))
    return None
