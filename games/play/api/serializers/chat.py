from typing import Any

from rest_framework import serializers

from games.play.chat import chat_messages, notes
from games.service.api.paging import PageQuery


class MessageSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    author = serializers.CharField(source="author.username", read_only=True)
    text = serializers.CharField(max_length=chat_messages.MAX_MESSAGE_LENGTH)
    ply = serializers.IntegerField(read_only=True)
    at = serializers.DateTimeField(read_only=True)


class ChatQuery(PageQuery):
    after = serializers.IntegerField(default=0, min_value=0, max_value=2**53, help_text="A message's id.")


class NoteSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=notes.MAX_NOTE_LENGTH, allow_blank=True, trim_whitespace=False)
