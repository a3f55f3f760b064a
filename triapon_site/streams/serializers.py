from typing import Any

from rest_framework import serializers

from games.play.api.serializers.chat import MessageSerializer
from games.play.api.serializers.games import GameSerializer

NAMES = ("game", "chat", "notice", "badges")
_NAME = f"({'|'.join(NAMES)})"


class StreamQuery(serializers.Serializer[Any]):
    names = serializers.RegexField(
        f"^{_NAME}(,{_NAME})*$",
        required=False,
        max_length=100,
        help_text="The events to send, with commas: `game`, `chat`, `notice`, `badges`.",
    )
    opening = serializers.BooleanField(default=True, help_text="`false` leaves out the first `game` events.")


class GameEventSerializer(GameSerializer):
    moves = legal_moves = None  # type: ignore[assignment]
    new_moves = serializers.ListField(
        child=serializers.CharField(), help_text="Added to `moves` since this stream's last event for it."
    )
    version = serializers.IntegerField(help_text="Rises with every change.")
    in_lobby = serializers.BooleanField()


class ChatEventSerializer(MessageSerializer):
    game = serializers.CharField(source="game_id")


class BadgesSerializer(serializers.Serializer[Any]):
    waiting = serializers.ListField(child=serializers.CharField(), help_text="Games where it is your turn.")
    unread = serializers.IntegerField(help_text="Notices in your inbox.")


def badges_json(waiting: list[str], unread: int) -> dict[str, Any]:
    return dict(BadgesSerializer({"waiting": waiting, "unread": unread}).data)
