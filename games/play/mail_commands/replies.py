"""Plays the move in a reply to a turn mail, or answers why not."""

import hashlib
from enum import Enum

from django.conf import settings
from django.db import OperationalError

from games.engine import RulesError
from games.engine.errors import quoted
from games.notifications import outbox
from games.notifications.inbound import bounces, imap
from games.notifications.inbound.incoming import Incoming, Unreadable
from games.notifications.mail import addresses, quotas
from games.notifications.models import Notice
from games.notifications.preferences import preferences_of
from games.notifications.readers import as_read_by
from games.play.game.moves import submit_move
from games.play.mail_commands import parser
from games.play.models import Game, Seat
from games.play.notices import refused_replies, reply_tokens
from games.play.problems import StalePly
from games.players.models import Player
from games.service import sweep
from games.service.problems import Problem
from games.text import Sentence, as_sentence, to_json
from games.text.refusals import replies as refusals

# A vacation responder that does not own up to being one would otherwise go on for ever.
MOST_ANSWERS_A_DAY = 20


class Outcome(Enum):
    """The value is for the sender, whose bounce will show it."""

    PLAYED = "The move was played."
    ANSWERED = "No move was played. The player is told why."
    IGNORED = "This mail was sent by a machine, and is ignored."
    NO_SUCH_ADDRESS = "This address takes no moves: reply to the mail that says that it is your turn."
    WRONG_SENDER = "A move has to come from the address of the player's account."
    UNREADABLE = "This mail is too large or too intricate to be read: send the move as plain text."


def receive(raw: bytes, *, recipient: str = "") -> Outcome:
    """`recipient` is the envelope's, where the mail server gives it."""
    mail = Incoming(raw)
    if mail.is_automatic:
        if mail.is_report:
            bounces.note(mail)
        return Outcome.IGNORED
    turn = reply_tokens.find_turn([recipient, *mail.recipients]) if settings.REPLY_ADDRESS else None
    player = turn and turn[0].player
    if not turn or not player or not player.is_active:
        return Outcome.UNREADABLE if mail.is_too_large else Outcome.NO_SUCH_ADDRESS
    seat, ply = turn
    outcome, reason = _play(mail, player, seat, ply)
    if reason and quotas.take(f"answer {seat.pk} {ply}", most=MOST_ANSWERS_A_DAY):
        # The key is the same if this mail is delivered again, whatever its servers have added.
        key = hashlib.sha256(f"{seat.pk} {ply} {mail.fingerprint}".encode()).hexdigest()
        data = {"reason": to_json(reason), "answers": mail.message_id}
        outbox.post(
            [Notice(player=player, kind=refused_replies.KIND.name, topic=seat.game_id, key=key, data=data)]
        )
    elif reason:
        outbox.note_over_quota(player, refused_replies.KIND.name, seat.game_id)
    return outcome


def receive_or_defer(raw: bytes) -> None:
    """For a poll, in which a locked game must not hold up the replies to others. Raises imap.Deferred."""
    try:
        with sweep.lock_limit():
            receive(raw)
    except OperationalError as error:
        if not sweep.is_held_up(error):
            raise
        turn = reply_tokens.find_turn(Incoming(raw).recipients)
        raise imap.Deferred(turn[0].game_id if turn else "") from error


def _play(mail: Incoming, player: Player, seat: Seat, ply: int) -> tuple[Outcome, Sentence | None]:
    """What came of it, and what to tell the player, who may well believe that they have moved."""
    if not (player.email_verified and mail.is_from(player.email)):
        if not mail.sender:
            return Outcome.WRONG_SENDER, refusals.NO_SENDER(address=player.email)
        return Outcome.WRONG_SENDER, refusals.WRONG_SENDER(sender=quoted(mail.sender), address=player.email)
    if preferences_of(player).is_suspended:
        addresses.resume(player)
    try:
        # The quote is of a mail in the player's language.
        with as_read_by(player):
            move = parser.find_move(mail.own_words())
        submit_move(game_id=seat.game_id, player=player, text=move, seen_ply=ply)
    except Unreadable as error:
        return Outcome.UNREADABLE, error.sentence
    except StalePly:
        return Outcome.ANSWERED, _why_late(seat, ply, move)
    except Problem as problem:
        return Outcome.ANSWERED, problem.sentence
    except RulesError as error:
        return Outcome.ANSWERED, as_sentence(error)
    return Outcome.PLAYED, None


def _why_late(seat: Seat, ply: int, move: str) -> Sentence:
    row = Game(pk=seat.game_id).move_rows.filter(ply=ply, letter=seat.colour.letter).first()
    if row is None or row.text.startswith(("resign", "takeback")):
        return refusals.GAME_CHANGED(move=move)
    if row.text.startswith("timeout"):
        return refusals.TIMED_OUT(move=move)
    return refusals.ALREADY_PLAYED(move=move, played=row.text)
