from typing import Any

from rest_framework import serializers

from games.engine import Ending, Variant
from games.play.api.serializers.games import ENDINGS, OPENINGS, VARIANTS
from games.play.chat.chat_messages import MAX_CHALLENGE_LENGTH
from games.play.lobby.matchmaking import PROGRAMS_WAIT_SECONDS
from games.play.lobby.options import DAY, Clock
from games.play.models import Game
from games.search.levels import LEVELS
from games.search.openings import Opening
from games.service.api.fields import Choice
from games.service.api.paging import PageQuery


def _optional_number(least: int, most: int, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=least, max_value=most, required=False, allow_null=True, **options
    )


class ClockChoiceSerializer(serializers.Serializer[Any]):
    kind = Choice(Game.Clock.values, required=False)
    seconds = serializers.IntegerField(required=False)
    increment = serializers.IntegerField(required=False)
    max = serializers.IntegerField(required=False, allow_null=True)

    def to_internal_value(self, data: Any) -> Clock:
        return Clock(**super().to_internal_value(data))


class NewGameSerializer(serializers.Serializer[Any]):
    seats = serializers.ListField(
        child=serializers.CharField(max_length=254),
        max_length=10,
        help_text="Red, yellow and blue: each a username, `me`, `bot:LEVEL`, `open`, `invite` (a seat for "
        "the invitation link alone), or an email address, which is sent that link.",
    )
    variant = Choice(VARIANTS, required=False, allow_null=True)
    ending = Choice(ENDINGS, required=False, allow_null=True, help_text="Default: `draw`.")
    opening = Choice(OPENINGS, required=False, allow_null=True, help_text="Default: `placed`.")
    position = serializers.CharField(required=False, allow_null=True, allow_blank=True)
    clock = ClockChoiceSerializer(required=False, allow_null=True)
    rated = serializers.BooleanField(required=False)
    private = serializers.BooleanField(required=False)
    on_leave = Choice(Game.OnLeave.values, required=False)
    weekend_pause = serializers.BooleanField(required=False)
    random_seats = serializers.BooleanField(required=False)
    min_rating = _optional_number(0, 9999)
    max_rating = _optional_number(0, 9999)
    min_reliability = _optional_number(0, 100)
    bot_after = _optional_number(0, 14 * DAY, help_text="Seconds until bots take the open seats.")
    bot_level = _optional_number(1, max(LEVELS), help_text="For those seats, and a caretaker.")
    programs = serializers.BooleanField(
        required=False, help_text="Only for bot accounts and built-in bots, as a bot's rated game always is."
    )
    message = serializers.CharField(
        max_length=MAX_CHALLENGE_LENGTH,
        required=False,
        allow_null=True,
        allow_blank=True,
        help_text="Goes with the challenge, and begins the game's chat.",
    )


class FollowedGamesQuery(PageQuery):
    status = Choice(
        [Game.Status.WAITING.value, Game.Status.ACTIVE.value, Game.Status.FINISHED.value],
        default=Game.Status.ACTIVE.value,
        help_text="`waiting` gives their open tables.",
    )


class LobbyQuery(PageQuery):
    FILTERS = ("variant", "ending", "opening", "rated", "clock", "min_seconds", "max_seconds", "programs")

    variant = Choice(VARIANTS, required=False)
    ending = Choice(ENDINGS, required=False)
    opening = Choice(OPENINGS, required=False)
    rated = serializers.BooleanField(required=False)
    clock = Choice(Game.Clock.values, required=False)
    min_seconds = serializers.IntegerField(required=False, min_value=0, max_value=10**9)
    max_seconds = serializers.IntegerField(required=False, min_value=0, max_value=10**9)
    joinable = serializers.BooleanField(default=False, help_text="Only games whose limits you meet.")
    following = serializers.BooleanField(default=False, help_text="Only tables of those you follow.")
    programs = serializers.BooleanField(required=False, help_text="Tables for programs alone, or the others.")


class WishSerializer(serializers.Serializer[Any]):
    variant = Choice(VARIANTS, default=Variant.STANDARD.value)
    ending = Choice(ENDINGS, default=Ending.DRAW.value)
    opening = Choice(OPENINGS, default=Opening.PLACED.value)
    rated = serializers.BooleanField(default=False)
    clock = ClockChoiceSerializer(default=None, allow_null=True, help_text="Left out, any clock will do.")
    bot_after = serializers.IntegerField(
        min_value=0,
        max_value=14 * DAY,
        default=PROGRAMS_WAIT_SECONDS,
        allow_null=True,
        help_text="For a bot account: seconds until built-in bots fill a table that it opens. Null: never.",
    )
    bot_level = _optional_number(1, max(LEVELS), help_text="Of those bots. Left out, the nearest in rating.")
