"""Chat is mailed in batches: the first message waits a while, and takes along all that follow it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from django.conf import settings
from django.db.models import BigIntegerField, Exists, OuterRef, Q
from django.db.models.functions import Cast
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.notifications.content import Letter, Line, Section, Summary
from games.notifications.kinds import Kind
from games.notifications.models import Notice
from games.play.events import EventType
from games.play.models import ChatMessage
from games.play.notices.letters import game_letter
from games.play.notices.perspective import Perspective
from games.play.notices.texts import Message
from games.players import moderation

# As many times as long as a turn mail waits.
WAITS = 5


def _messages(notices: Sequence[Notice]) -> list[ChatMessage]:
    """Less those that have been erased or hidden, or whose author the player has blocked since."""
    messages = ChatMessage.objects.filter(pk__in=[notice.data["message_id"] for notice in notices])
    shown = messages.filter(is_hidden=False).exclude(author__in=notices[0].player.blocks.values("blocked"))
    return list(shown.select_related("author").order_by("pk"))


def _summaries(notices: Sequence[Notice]) -> list[Summary | None]:
    by_id = {
        message.pk: Summary(
            gettext("%(name)s says") % {"name": message.author.both_names},
            message.text,
            f"/games/{message.game_id}",
            facts={"game": message.game_id},
        )
        for message in _messages(notices)
    }
    return [by_id.get(notice.data["message_id"]) for notice in notices]


def _write(notices: Sequence[Notice]) -> Letter | None:
    view = Perspective.from_notice(notices[0])
    lines = [Line(message.author.both_names, message.text) for message in _messages(notices)]
    if view is None or not lines:
        return None
    heading = ngettext("%(count)s new message", "%(count)s new messages", len(lines)) % {"count": len(lines)}
    letter = game_letter(
        view,
        Message(gettext("Chat"), []),
        with_board=False,
        sections=[Section(heading, lines)],
        notice=notices[0],
        commands=[],
    )
    closing = gettext(
        "Reply to answer in the chat. Whatever you write is posted there, and nothing is played."
    )
    return replace(letter, closing=closing) if letter.reply_to else letter


_message = ChatMessage.objects.filter(
    pk=Cast(OuterRef("data__message_id"), BigIntegerField()), is_hidden=False
).exclude(author__in=moderation.blocked_by(OuterRef(OuterRef("player"))))

KIND = Kind(
    EventType.CHAT.value,
    lambda notice: _summaries([notice])[0],
    _write,
    _("Chat"),
    series="chat",
    is_batched=True,
    for_inbox=_summaries,
    lapsed=Q(~Exists(_message)),
    wait=lambda notice, preferences: timedelta(seconds=WAITS * settings.TURN_MAIL_DELAY_SECONDS),
)
