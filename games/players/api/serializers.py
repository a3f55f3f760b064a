"""How players look in the API."""

from typing import Any

from rest_framework import serializers

from games.players.models import Player, Report, Standing, Token
from games.players.ratings import standing_of
from games.service.api.fields import Choice
from games.service.api.paging import PageQuery


class Rounded(serializers.IntegerField):
    def to_representation(self, value: float) -> int:
        return round(value)


class RatingSerializer(serializers.Serializer[Any]):
    value = Rounded(source="rating")
    deviation = Rounded()
    games = serializers.IntegerField(source="rated_games")

    def get_attribute(self, instance: Player) -> Standing:
        return standing_of(instance)


class ReliabilityField(serializers.IntegerField):
    def get_attribute(self, instance: Player) -> int:
        return standing_of(instance).reliability


class ProfileSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    display_name = serializers.CharField(
        help_text="Empty for none. Anybody can take any: show `username` too."
    )
    bot = serializers.BooleanField(source="is_bot")
    guest = serializers.BooleanField(source="is_guest")
    joined_at = serializers.DateTimeField()
    on_vacation_until = serializers.DateTimeField(source="away_until", allow_null=True)
    rating = RatingSerializer()
    reliability = ReliabilityField(help_text="Percent of the last 20 games not lost on time.")


class SettingsSerializer(serializers.Serializer[Any]):
    email = serializers.CharField(max_length=300, allow_blank=True, allow_null=True)
    time_zone = serializers.CharField(max_length=64)
    language = serializers.CharField(max_length=35, help_text="`en`, `de`, `fr` or `it`.")
    display_name = serializers.CharField(max_length=200, allow_blank=True, help_text="In any script.")
    auto_only_move = serializers.BooleanField(help_text="Play a move for me when it is the only one.")
    auto_vacation = serializers.BooleanField(help_text="Start my vacation rather than time me out.")
    confirm_moves = serializers.BooleanField(help_text="The site asks before it sends a move.")
    label_holes = serializers.BooleanField(help_text="The site writes each hole's name on the board.")
    theme = Choice(Player.Theme.choices)
    shade = Choice(Player.Shade.choices)


class AccountSerializer(ProfileSerializer, SettingsSerializer):
    muted_until = serializers.DateTimeField(source="muted_now_until", allow_null=True)
    email_verified = serializers.BooleanField()


class PlayerQuery(PageQuery):
    q = serializers.CharField(
        max_length=100, help_text="The start of either name, whatever its case and accents."
    )


class LeaderboardQuery(PageQuery):
    programs = serializers.BooleanField(default=False, help_text="Bot accounts in place of people.")


class LevelRatingSerializer(serializers.Serializer[Any]):
    level = serializers.IntegerField()
    value = Rounded(source="rating")
    deviation = Rounded()
    games = serializers.IntegerField(source="rated_games")


class RatingChangeSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(source="game_id")
    at = serializers.DateTimeField()
    rank = serializers.IntegerField()
    value = Rounded(source="rating")
    deviation = Rounded()
    change = serializers.IntegerField()
    annulled = serializers.BooleanField(source="is_annulled")


class SignInSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=300, help_text="Or the account's email address.")
    password = serializers.CharField(max_length=1000, trim_whitespace=False)
    name = serializers.CharField(max_length=60, default="", allow_blank=True, help_text="What it is for.")
    scopes = serializers.ListField(
        child=Choice(Token.Scope.values), default=None, allow_null=True, help_text="Left out, all."
    )
    expires_at = serializers.DateTimeField(default=None, allow_null=True, help_text="Left out, never.")


class TokenSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    created_at = serializers.DateTimeField()
    used_at = serializers.DateTimeField(allow_null=True, help_text="To the hour.")
    scopes = serializers.ListField(child=serializers.ChoiceField(Token.Scope.values), source="granted")
    expires_at = serializers.DateTimeField(allow_null=True)


class SecretField(serializers.CharField):
    """From the context, since the row has only its digest."""

    def get_attribute(self, instance: Token) -> str:
        return str(self.context["secret"])


class NewTokenSerializer(TokenSerializer):
    token = SecretField(help_text="Shown this once.")


class BlockSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(source="blocked.username")


class NewReportSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(max_length=100)
    reason = Choice(Report.Reason.choices, default=Report.Reason.OTHER)
    text = serializers.CharField(max_length=2000, default="", allow_blank=True)
    game = serializers.CharField(max_length=8, default="", allow_blank=True)
    message = serializers.IntegerField(
        default=None, allow_null=True, min_value=1, max_value=2**53, help_text="The id of a chat message."
    )


class ReportSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    player = serializers.CharField(source="reported.username")
    reason = serializers.CharField()
    text = serializers.CharField()
    game = serializers.CharField(source="game_id")
    at = serializers.DateTimeField()
