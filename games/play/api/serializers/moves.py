from typing import Any

from rest_framework import serializers

from games.play.api.serializers.games import LETTERS
from games.play.clocks.timekeeping import MAX_CLOCK
from games.play.game.offers import Intent
from games.play.lobby.options import DAY
from games.service.api.fields import Choice


class MoveSerializer(serializers.Serializer[Any]):
    move = serializers.CharField(allow_blank=True)
    ply = serializers.IntegerField(
        min_value=0, default=None, allow_null=True, help_text="The length of `moves` as you saw it."
    )


class GiftSerializer(serializers.Serializer[Any]):
    colour = Choice(LETTERS, default=None, allow_null=True, help_text="Left out, the player to move.")
    seconds = serializers.IntegerField(min_value=1, max_value=int(MAX_CLOCK.total_seconds()), default=DAY)


class OfferSerializer(serializers.Serializer[Any]):
    intent = Choice(
        [intent.value for intent in Intent],
        default=None,
        allow_null=True,
        help_text="Left out: accept what stands, and ask if nothing does.",
    )
    ply = serializers.IntegerField(
        min_value=0, default=None, allow_null=True, help_text="The length of `moves` as you saw it."
    )


class TakebackRequestSerializer(OfferSerializer):
    colour = Choice(LETTERS, default=None, allow_null=True, help_text="With `accept`: whose request.")
