"""The reply address of a turn mail: `play+SEAT-PLY-PROOF@example.org`, all in one letter case."""

import base64
import re
from collections.abc import Iterable

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import int_to_base36

from games.play.models import Seat

_TOKEN = re.compile(r"\+(([0-9a-z]{1,12})-([0-9a-z]{1,6})-[a-z2-7]{16})@")


def _token(seat: Seat, ply: int) -> str:
    digest = salted_hmac("reply", f"{seat.game_id} {seat.pk} {seat.player_id} {ply}", algorithm="sha256")
    proof = base64.b32encode(digest.digest()[:10]).decode().lower()
    return f"{int_to_base36(seat.pk)}-{int_to_base36(ply)}-{proof}"


def reply_address(seat: Seat, ply: int) -> str:
    """Empty if the site takes no moves by mail."""
    local, _, domain = settings.REPLY_ADDRESS.rpartition("@")
    return f"{local}+{_token(seat, ply)}@{domain}" if local else ""


def find_turn(addresses: Iterable[str]) -> tuple[Seat, int] | None:
    """The seat and the ply of the first address with a sound token."""
    for address in addresses:
        if found := _TOKEN.search(address.lower()):
            seat = Seat.objects.select_related("player").filter(pk=int(found[2], 36)).first()
            ply = int(found[3], 36)
            if seat and constant_time_compare(_token(seat, ply), found[1]):
                return seat, ply
    return None
