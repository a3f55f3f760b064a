"""Takes a deleted player out of the notices that others hold. Most names are only read from the seats."""

from django.db.models import BigIntegerField, Exists, OuterRef, Q
from django.db.models.functions import Cast

from games.notifications.models import Notice
from games.play.events import EventType
from games.play.models import ChatMessage, Game
from games.play.notices import refused_replies
from games.players.models import Player
from games.text import to_json
from games.text.refusals import replies


def erase(player: Player) -> None:
    """Call it once the player's chat is deleted."""
    message = ChatMessage.objects.filter(pk=Cast(OuterRef("data__message_id"), BigIntegerField()))
    Notice.objects.filter(~Exists(message), kind=EventType.CHAT).delete()

    # A challenge may name somebody who took an open seat and gave it back, of which nothing else tells.
    had_open_seats = Game.objects.filter(pk=OuterRef("topic")).exclude(invitation="")
    notices = Notice.objects.filter(
        Q(topic__in=player.seats.values("game")) | Q(Exists(had_open_seats), kind=EventType.CHALLENGE)
    )
    # Version 0.1.0 stored a notice's words, and the name of whoever caused it.
    notices.exclude(title="", text="").update(title="", text="")
    for notice in notices.filter(Q(data__has_key="by") | Q(kind=refused_replies.KIND.name)):
        data = {key: value for key, value in notice.data.items() if key != "by"}
        if notice.kind == refused_replies.KIND.name:
            # A refusal may say whose turn it was.
            data["reason"] = to_json(replies.NOT_PLAYED)
        if data != notice.data:
            Notice.objects.filter(pk=notice.pk).update(data=data)
