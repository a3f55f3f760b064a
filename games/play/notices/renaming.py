"""Takes a deleted player out of the notices that others hold.

The name is gone by then. So a name is known by its place in a sentence, and gives way to what the seat
is called now; the name of somebody who is called "Red" or "game" spoils no other word.
"""

import re
from collections import defaultdict

from django.db.models import BigIntegerField, Exists, OuterRef, Q
from django.db.models.functions import Cast

from games.engine import Colour
from games.notifications.models import Notice
from games.play.events import EventType
from games.play.models import ChatMessage, Game, Seat
from games.play.notices.perspective import opponents
from games.players.models import Player
from games.service import sweep

_WITH = ": game with "
_LABEL = "|".join(colour.label for colour in Colour)
_NAME_BEFORE_COLOUR = re.compile(rf"\S+(?= \(({_LABEL})\))")
_NAME_AFTER_COLOUR = re.compile(rf"({_LABEL})'s turn \(\S+\)")


def drop_erased_chat() -> None:
    message = ChatMessage.objects.filter(pk=Cast(OuterRef("data__message_id"), BigIntegerField()))
    Notice.objects.filter(~Exists(message), kind=EventType.CHAT).delete()


def rename(player: Player) -> None:
    # A challenge may name somebody who took an open seat and gave it back, of which nothing else tells.
    had_open_seats = Game.objects.filter(pk=OuterRef("topic")).exclude(invitation="")
    naming = Notice.objects.exclude(kind=EventType.CHAT).filter(
        Q(topic__in=player.seats.values("game")) | Q(Exists(had_open_seats), kind=EventType.CHALLENGE)
    )
    ids = list(naming.values_list("pk", flat=True))
    for start in range(0, len(ids), sweep.BATCH):
        notices = list(
            Notice.objects.filter(pk__in=ids[start : start + sweep.BATCH]).select_related("player")
        )
        seats = defaultdict(list)
        for seat in Seat.objects.filter(game__in={each.topic for each in notices}).select_related(
            "player", "game__creator"
        ):
            seats[seat.game_id].append(seat)
        for notice in notices:
            if notice.topic in seats and (changes := _renamed(notice, seats[notice.topic])):
                Notice.objects.filter(pk=notice.pk).update(**changes)


def _renamed(notice: Notice, seats: list[Seat]) -> dict[str, object]:
    """The fields that change."""
    names = {seat.colour.label: seat.name or "A player" for seat in seats}

    def rewrite(sentence: str) -> str:
        sentence = _NAME_BEFORE_COLOUR.sub(lambda found: names[found[1]], sentence)
        return _NAME_AFTER_COLOUR.sub(lambda found: f"{found[1]}'s turn ({names[found[1]]})", sentence)

    title, text, data = notice.title, rewrite(notice.text), dict(notice.data)
    heading, is_about_game, listed = title.partition(_WITH)
    if is_about_game and set(re.split(", | and ", listed)) - {*names.values(), "an open seat"}:
        title = f"{heading}{_WITH}{opponents(seats, notice.player)}"
    if "reason" in data:
        data["reason"] = rewrite(data["reason"])
    if (old := data.get("by")) and old not in names.values():
        # Seats may have been shuffled since a challenge.
        is_challenge = notice.kind == EventType.CHALLENGE
        new = (
            seats[0].game.creator.username
            if is_challenge
            else names[Colour.from_letter(data["colour"]).label]
        )
        data["by"] = new
        if text.startswith(f"{old} "):
            text = new + text.removeprefix(old)
    fields = {"title": title, "text": text, "data": data}
    return {name: value for name, value in fields.items() if value != getattr(notice, name)}
