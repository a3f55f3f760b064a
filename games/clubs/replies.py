"""What can be answered by mail: an invitation, and a game that waits to be confirmed."""

from games.clubs import letters, members, notices
from games.clubs.board import reports
from games.clubs.invitations import accepting, sending
from games.clubs.models import BoardGame, Membership
from games.play.mail_commands import registry
from games.play.mail_commands.registry import Reply
from games.play.mail_commands.vocabulary import Command
from games.play.notices import reply_tokens
from games.service.problems import Conflict, Invalid, NotFound
from games.text import Text
from games.text import clubs as texts
from games.text.refusals import clubs as refusals


def register() -> None:
    registry.register(reply_tokens.CLUB_INVITATION, _answer_mailed_invitation)
    registry.register(letters.MEMBERSHIP_CODE, _answer_invitation)
    registry.register(letters.BOARD_GAME_CODE, _answer_report)


def accepts(reply: Reply) -> bool:
    """Raises Invalid."""
    if reply.reading.command not in (Command.ACCEPT, Command.YES, Command.DECLINE, Command.NO):
        raise Invalid(refusals.ACCEPT_OR_DECLINE)
    return reply.reading.command in (Command.ACCEPT, Command.YES)


def _answer_mailed_invitation(reply: Reply) -> None:
    invitation = sending.standing().filter(pk=reply.numbers[0], guest=reply.player).first()
    if invitation is None:
        raise Conflict(refusals.NOT_INVITED)
    if accepts(reply):
        notices.post(notices.WELCOME, [accepting.accept_by_mail(invitation).pk], club=invitation.club_id)
    else:
        # The address is forgotten, so there is no answer.
        accepting.decline(invitation)


def _answer_invitation(reply: Reply) -> Text | None:
    offered = reply.player.memberships.filter(pk=reply.numbers[0], state=Membership.State.INVITED)
    if (membership := offered.select_related("club").first()) is None:
        raise Conflict(refusals.NOT_INVITED)
    if not accepts(reply):
        members.leave(slug=membership.club.slug, player=reply.player)
        return texts.DECLINED
    members.join(slug=membership.club.slug, player=reply.player)
    notices.post(notices.WELCOME, [reply.player.pk], club=membership.club_id)
    return None


def _answer_report(reply: Reply) -> Text:
    report = BoardGame.objects.select_related("club").filter(pk=reply.numbers[0]).first()
    if report is None:
        raise NotFound(refusals.NO_SUCH_BOARD_GAME)
    if accepts(reply):
        reports.confirm(slug=report.club.slug, player=reply.player, number=report.pk)
        return texts.CONFIRMED
    # Even an organiser was asked only about a game that did not count yet.
    if report.is_confirmed:
        raise Conflict(refusals.CONFIRMED_MEANWHILE)
    reports.remove(slug=report.club.slug, player=reply.player, number=report.pk)
    return texts.REJECTED
