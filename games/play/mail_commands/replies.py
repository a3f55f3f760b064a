"""The way in for a reply: believes it or not, reads it, and hands it to its handler, once."""

import hashlib
from enum import Enum

from django.conf import settings
from django.db import OperationalError, transaction
from django.utils import timezone

from games.engine import RulesError
from games.engine.errors import quoted
from games.notifications.inbound import bounces, imap
from games.notifications.inbound.incoming import Incoming, Unreadable
from games.notifications.inbound.tokens import Token
from games.notifications.mail import addresses
from games.notifications.preferences import preferences_of
from games.notifications.readers import as_read_by
from games.play.mail_commands import answering, grammar, registry
from games.play.mail_commands.registry import Reply
from games.play.mail_commands.vocabulary import Command
from games.play.notices import invitations, reply_tokens
from games.players.locks import lock_players
from games.service import sweep
from games.service.models import HandledMail
from games.service.problems import Problem
from games.text import Text
from games.text.refusals import replies as refusals


class Outcome(Enum):
    """The value is for the sender, whose bounce will show it."""

    PLAYED = "The move was played."
    ANSWERED = "No move was played. The reply was acted on, or the player is told why not."
    IGNORED = "This mail was sent by a machine, and is ignored."
    NO_SUCH_ADDRESS = "This address takes no moves: reply to the mail that says that it is your turn."
    WRONG_SENDER = "A move has to come from the address of the player's account."
    FORGED = "This mail failed DMARC: send it through the provider of its sender's address."
    UNREADABLE = "This mail is too large or too intricate to be read: send the move as plain text."


def receive(raw: bytes, *, recipient: str = "") -> Outcome:
    """`recipient` is the envelope's, where the mail server gives it."""
    mail = Incoming(raw)
    if mail.is_automatic:
        if mail.is_report:
            bounces.note(mail)
        return Outcome.IGNORED
    token = reply_tokens.find([recipient, *mail.recipients]) if settings.REPLY_ADDRESS else None
    handler = registry.find(token.code) if token and token.player.is_active else None
    if not token or not handler:
        return Outcome.UNREADABLE if mail.is_too_large else Outcome.NO_SUCH_ADDRESS
    name = f"{token.player.pk} {token.code} {token.numbers} {mail.fingerprint}"
    reply = Reply(token, grammar.Reading(), mail.message_id, hashlib.sha256(name.encode()).hexdigest())
    if doubt := _why_not_believed(mail, token):
        # Else a forgery would use up the key of the mail that it copies.
        reply.key = hashlib.sha256(f"not believed {name}".encode()).hexdigest()
        if token.player.email_verified:
            answering.refuse(reply, doubt[1])
        return doubt[0]
    if preferences_of(token.player).is_suspended:
        addresses.resume(token.player)
    # The quote is of a mail in the player's language.
    with as_read_by(token.player):
        try:
            written = mail.written()
        except Unreadable as error:
            answering.refuse(reply, error.sentence)
            return Outcome.UNREADABLE if error.is_damaged else Outcome.ANSWERED
        names = [token.player.username, mail.sender_name, *mail.sender_name.split()[:1]]
        reply.reading = grammar.read(written.words, signature=written.signature, names=names)
        if token.player.email_verified and token.code != reply_tokens.CHAT:
            handler = registry.for_command(reply.reading.command) or handler
        return _handle_once(reply, handler)


def receive_or_defer(raw: bytes) -> None:
    """For a poll, in which a locked game must not hold up the replies to others. Raises imap.Deferred."""
    try:
        with sweep.lock_limit():
            receive(raw)
    except OperationalError as error:
        if not sweep.is_held_up(error):
            raise
        token = reply_tokens.find(Incoming(raw).recipients)
        raise imap.Deferred(reply_tokens.game_of(token) if token else "") from error


def _why_not_believed(mail: Incoming, token: Token) -> tuple[Outcome, Text] | None:
    """With what to tell the player, who may well believe that they have moved."""
    player = token.player
    # Somebody who is invited by address proves it by accepting.
    is_known = player.email_verified or (
        token.code in (reply_tokens.CHALLENGE, reply_tokens.CLUB_INVITATION)
        and invitations.is_stranger(player)
    )
    if not mail.sender:
        return Outcome.WRONG_SENDER, refusals.NO_SENDER(address=player.email)
    if not (is_known and mail.is_from(player.email)):
        return Outcome.WRONG_SENDER, refusals.WRONG_SENDER(sender=quoted(mail.sender), address=player.email)
    if mail.fails_dmarc(settings.TRUSTED_MAIL_SERVER.lower().replace(",", " ").split()):
        return Outcome.FORGED, refusals.FORGED
    return None


@transaction.atomic
def _handle_once(reply: Reply, handler: registry.Handler) -> Outcome:
    """The mail is marked as handled in the transaction that acts on it."""
    # A rematch locks all three players, and that has to be done in one go.
    if reply.reading.command is not Command.REMATCH:
        try:
            lock_players(reply.player)
        except Problem:
            return Outcome.NO_SUCH_ADDRESS
    marks = {Outcome.PLAYED: f"{reply.key[:62]}-p", Outcome.ANSWERED: f"{reply.key[:62]}-a"}
    if handled := HandledMail.objects.filter(pk__in=marks.values()).first():
        return Outcome.PLAYED if handled.pk == marks[Outcome.PLAYED] else Outcome.ANSWERED
    try:
        with transaction.atomic():
            if text := handler(reply):
                answering.tell(reply, text)
    except (Problem, RulesError) as error:
        reply.has_played = False
        answering.refuse(reply, error.sentence if isinstance(error, Problem) else error)
    outcome = Outcome.PLAYED if reply.has_played else Outcome.ANSWERED
    HandledMail.objects.get_or_create(pk=marks[outcome], defaults={"at": timezone.now()})
    return outcome
