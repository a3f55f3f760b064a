"""A game in the API. `game_json` builds the answer that `GameSerializer` describes."""

from typing import Any

from rest_framework import serializers

from games.engine import Ending, Reason, Tiebreak, Variant
from games.play.models import Game, Seat
from games.search.openings import Opening

LETTERS = ("r", "y", "b")
VARIANTS = [variant.value for variant in Variant]
ENDINGS = [ending.value for ending in Ending]
OPENINGS = [opening.value for opening in Opening]


class ClockSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(Game.Clock.values)
    seconds = serializers.IntegerField()
    increment = serializers.IntegerField(required=False)
    max = serializers.IntegerField(required=False)


class SeatSerializer(serializers.Serializer[Any]):
    colour = serializers.ChoiceField(LETTERS)
    player = serializers.CharField(allow_null=True, help_text="A username or `bot:LEVEL`; null while open.")
    status = serializers.ChoiceField(Seat.Status.values)
    reserved = serializers.BooleanField(help_text="Only the invitation link can take it.")
    bot = serializers.BooleanField(help_text="One of the site's bots, or a bot account.")
    caretaker = serializers.CharField(allow_null=True, help_text="The bot that has taken the seat over.")
    time_left = serializers.IntegerField(help_text="Seconds when its clock last stopped; see `deadline`.")
    rating = serializers.IntegerField(allow_null=True)
    rating_change = serializers.IntegerField(allow_null=True)


class ResultSerializer(serializers.Serializer[Any]):
    reason = serializers.ChoiceField([reason.value for reason in Reason], source="reason.value")
    ranks = serializers.DictField(child=serializers.IntegerField(), source="ranks_by_letter")
    decided_by = serializers.ChoiceField(
        [tiebreak.value for tiebreak in Tiebreak], allow_null=True, help_text="What ranked those still in."
    )


class TakebackSerializer(serializers.Serializer[Any]):
    colour = serializers.ChoiceField(LETTERS)
    agreed = serializers.ListField(child=serializers.ChoiceField(LETTERS))


class LimitsSerializer(serializers.Serializer[Any]):
    min_rating = serializers.IntegerField(allow_null=True)
    max_rating = serializers.IntegerField(allow_null=True)
    min_reliability = serializers.IntegerField()


class GameSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    url = serializers.CharField()
    status = serializers.ChoiceField(Game.Status.values)
    variant = serializers.ChoiceField(VARIANTS)
    ending = serializers.ChoiceField(ENDINGS)
    opening = serializers.ChoiceField(OPENINGS)
    rules_version = serializers.IntegerField()
    rated = serializers.BooleanField()
    private = serializers.BooleanField()
    programs = serializers.BooleanField(help_text="Only bot accounts and built-in bots sit here.")
    arranged = serializers.BooleanField(help_text="Seated by a tournament: it cannot be aborted.")
    vacations = serializers.BooleanField(help_text="Whether a vacation stops its clocks.")
    on_leave = serializers.ChoiceField(Game.OnLeave.values)
    clock = ClockSerializer()
    weekend_pause = serializers.BooleanField()
    limits = LimitsSerializer()
    start = serializers.CharField(help_text="The position that `moves` start from.")
    position = serializers.CharField()
    ply = serializers.IntegerField()
    turn = serializers.ChoiceField(LETTERS)
    moves = serializers.ListField(child=serializers.CharField())
    legal_moves = serializers.ListField(child=serializers.CharField(), required=False)
    captures = serializers.DictField(child=serializers.IntegerField(), help_text="By colour.")
    seats = SeatSerializer(many=True)
    deadline = serializers.DateTimeField(allow_null=True)
    paused_until = serializers.DateTimeField(allow_null=True, help_text="The mover is on vacation.")
    draw_offers = serializers.ListField(child=serializers.ChoiceField(LETTERS))
    draw_declined_by = serializers.CharField(allow_null=True)
    takeback = TakebackSerializer(allow_null=True)
    result = ResultSerializer(allow_null=True)
    abort_reason = serializers.CharField(allow_null=True)
    rematch = serializers.CharField(allow_null=True)
    invitation_url = serializers.CharField(allow_null=True, help_text="Only for those who have a seat.")
    created_at = serializers.DateTimeField()
    bots_fill_at = serializers.DateTimeField(allow_null=True)
    expires_at = serializers.DateTimeField(allow_null=True)
    ended_at = serializers.DateTimeField(allow_null=True)
