"""The reply addresses of mail about a game. Their numbers: the seat, the ply, any offer or question."""

import re
from collections.abc import Iterable, Sequence

from django.utils.crypto import constant_time_compare
from django.utils.http import int_to_base36

from games.notifications.inbound import tokens
from games.notifications.models import Notice
from games.play.events import EventType
from games.play.models import Seat

GAME, CHALLENGE, DRAW, TAKEBACK, CHAT, QUESTION = "g", "c", "d", "t", "s", "q"
CODES = (GAME, CHALLENGE, DRAW, TAKEBACK, CHAT, QUESTION)
# About no game, but like a challenge it goes to an address that has no account yet.
CLUB_INVITATION = "i"

_BY_KIND: dict[str, str] = {
    EventType.CHALLENGE: CHALLENGE,
    EventType.DRAW_OFFERED: DRAW,
    EventType.TAKEBACK_ASKED: TAKEBACK,
    EventType.CHAT: CHAT,
}
# `play+SEAT-PLY-PROOF@example.org`
_SEAT_TOKEN = re.compile(r"\+(([0-9a-z]{1,12})-([0-9a-z]{1,6})-[a-z2-7]{16})@")


def _token(seat: Seat, ply: int) -> str:
    proof = tokens.proof("reply", f"{seat.game_id} {seat.pk} {seat.player_id} {ply}")
    return f"{int_to_base36(seat.pk)}-{int_to_base36(ply)}-{proof}"


def reply_address(seat: Seat, ply: int) -> str:
    """For a mail that asks for a move. Empty if the site takes no replies."""
    return tokens.with_tag(_token(seat, ply))


def address_for(notice: Notice, seat: Seat, ply: int) -> str:
    """For the mail that tells `notice` to the player of `seat`. Empty if the site takes no replies."""
    if notice.kind in (EventType.TURN, "reminder"):
        return reply_address(seat, ply)
    code = CHALLENGE if notice.kind.startswith("invit") else _BY_KIND.get(notice.kind, GAME)
    offers = {DRAW: [seat.game.draw_offers], TAKEBACK: [seat.game.takeback_requests]}
    return tokens.reply_address(notice.player, code, seat.pk, ply, *offers.get(code, []))


def question_address(notice: Notice, seat: Seat, ply: int) -> str:
    return tokens.reply_address(notice.player, QUESTION, seat.pk, ply, notice.pk)


def find(addresses: Sequence[str]) -> tokens.Token | None:
    """Of the first address with a sound token, in either form."""
    for address in addresses:
        if token := tokens.find([address]):
            return token
        if (turn := find_turn([address])) and turn[0].player:
            return tokens.Token(turn[0].player, GAME, (turn[0].pk, turn[1]))
    return None


def game_of(token: tokens.Token) -> str:
    """Its id, or empty if the token is about no game."""
    if token.code not in CODES:
        return ""
    return Seat.objects.filter(pk=token.numbers[0]).values_list("game_id", flat=True).first() or ""


def find_turn(addresses: Iterable[str]) -> tuple[Seat, int] | None:
    """The seat and the ply of the first address that is a sound `reply_address`."""
    for address in addresses:
        if found := _SEAT_TOKEN.search(address.lower()):
            seat = Seat.objects.select_related("player").filter(pk=int(found[2], 36)).first()
            ply = int(found[3], 36)
            if seat and constant_time_compare(_token(seat, ply), found[1]):
                return seat, ply
    return None
