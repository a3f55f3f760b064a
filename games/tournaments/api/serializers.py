from dataclasses import replace
from typing import Any

from django.conf import settings
from rest_framework import serializers

from games.engine import Colour
from games.play.api.serializers.games import ENDINGS, LETTERS, OPENINGS, VARIANTS, GameSerializer
from games.play.api.serializers.lobby import ClockChoiceSerializer
from games.play.clocks.timekeeping import MAX_CLOCK
from games.play.lobby.options import DAY
from games.search.levels import LEVELS
from games.search.openings import Opening
from games.service.api.fields import Choice
from games.service.api.paging import PageQuery
from games.tournaments import creation, descriptions, directing
from games.tournaments.models import Act, Entry, Tournament
from games.tournaments.standings import Outcome, Row

_OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}


def _number(least: int, most: int, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=least, max_value=most, **options)


# Requests


class NewTournamentSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=80)
    format = Choice(Tournament.Format.values)
    club = serializers.CharField(max_length=100, allow_blank=True, help_text="Its slug.", **_OPTIONAL)
    games_each = serializers.IntegerField(help_text="In all play all: 3 (default), 6 or 9.", **_OPTIONAL)
    rounds = _number(1, creation.MAX_ROUNDS, help_text="In Swiss. Default: 3.", **_OPTIONAL)
    starts_at = serializers.DateTimeField(help_text="Left out, its director starts it.", **_OPTIONAL)
    ends_at = serializers.DateTimeField(**_OPTIONAL)
    round_seconds = _number(
        1, creation.MAX_ROUND_SECONDS, help_text="Default: 90 days, or a share of `ends_at`.", **_OPTIONAL
    )
    vacations = serializers.BooleanField(required=False, help_text="`false`: they stop no clock in it.")
    fill_with_bots = serializers.BooleanField(required=False)
    monthly = serializers.BooleanField(required=False)

    variant = Choice(VARIANTS, **_OPTIONAL)
    ending = Choice(ENDINGS, help_text="Default: `captures`.", **_OPTIONAL)
    opening = Choice(OPENINGS, help_text="Default: `quick`, unless there is a `position`.", **_OPTIONAL)
    position = serializers.CharField(allow_blank=True, **_OPTIONAL)
    clock = ClockChoiceSerializer(**_OPTIONAL)
    rated = serializers.BooleanField(required=False)
    private = serializers.BooleanField(required=False)
    weekend_pause = serializers.BooleanField(required=False)
    min_rating = _number(0, 9999, **_OPTIONAL)
    max_rating = _number(0, 9999, **_OPTIONAL)
    min_reliability = _number(0, 100, **_OPTIONAL)
    bot_level = _number(1, max(LEVELS), help_text="For caretakers, and bots that fill it.", **_OPTIONAL)


def announcement_from(body: dict[str, Any]) -> creation.Announcement:
    given = {name: value for name, value in body.items() if value not in (None, "") and name != "club"}
    options = {name: given.pop(name) for name in list(given) if hasattr(creation.USUAL_OPTIONS, name)}
    if "position" in options:
        options.setdefault("opening", Opening.PLACED)
    return creation.Announcement(**given, options=replace(creation.USUAL_OPTIONS, **options))


class TournamentsQuery(PageQuery):
    status = Choice(Tournament.Status.values, required=False)
    club = serializers.CharField(required=False, max_length=100, help_text="Its slug.")
    player = serializers.CharField(required=False, max_length=100, help_text="An entrant, or `me`.")
    winner = serializers.CharField(required=False, max_length=100, help_text="A username, or `me`.")


class TournamentGamesQuery(PageQuery):
    round = _number(1, creation.MAX_ROUNDS, required=False)


class JoinTournamentSerializer(serializers.Serializer[Any]):
    reserve = serializers.BooleanField(default=False, help_text="Only to replace a player who has not moved.")


class ActReasonSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=200, default="", allow_blank=True, help_text="For the log.")


class AddedTimeSerializer(ActReasonSerializer):
    game = serializers.CharField(max_length=100)
    colour = Choice(list(LETTERS), default=None, allow_null=True, help_text="Default: the player to move.")
    seconds = _number(1, int(MAX_CLOCK.total_seconds()), default=DAY)


class ExtensionSerializer(ActReasonSerializer):
    seconds = _number(1, int(directing.MAX_EXTENSION.total_seconds()))


class ReplacementSerializer(ActReasonSerializer):
    player = serializers.CharField(max_length=100)
    substitute = serializers.CharField(max_length=100, help_text="A reserve.")


class CorrectedRanksSerializer(serializers.Serializer[Any]):
    r, y, b = _number(1, 3), _number(1, 3), _number(1, 3)

    def to_internal_value(self, data: Any) -> tuple[int, ...]:
        ranks = super().to_internal_value(data)
        return tuple(ranks[colour.letter] for colour in Colour)


class CorrectionSerializer(ActReasonSerializer):
    game = serializers.CharField(max_length=100)
    ranks = CorrectedRanksSerializer()


# Answers


class TournamentClockSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField()
    seconds = serializers.IntegerField()
    increment = serializers.IntegerField()
    max = serializers.IntegerField(allow_null=True)


class TournamentSerializer(serializers.Serializer[Tournament]):
    id = serializers.CharField()
    url = serializers.SerializerMethodField()
    name = serializers.CharField(source="title", help_text="With its month, if it repeats.")
    status = serializers.ChoiceField(Tournament.Status.values)
    format = serializers.ChoiceField(Tournament.Format.values)
    director = serializers.CharField(source="director.username", allow_null=True)
    club = serializers.CharField(source="club.slug", allow_null=True)
    players = serializers.IntegerField(help_text="How many have entered.")
    entry = serializers.ChoiceField(
        Entry.Status.values, source="own_status", allow_null=True, help_text="Yours."
    )
    games_each = serializers.IntegerField(allow_null=True)
    rounds = serializers.IntegerField()
    round = serializers.IntegerField(help_text="0 until the first is paired.")
    round_seconds = serializers.IntegerField(allow_null=True)
    vacations = serializers.BooleanField(source="allows_vacations")
    fill_with_bots = serializers.BooleanField()
    monthly = serializers.SerializerMethodField()

    variant = serializers.SerializerMethodField()
    ending = serializers.CharField(source="options.ending")
    opening = serializers.CharField(source="options.opening")
    position = serializers.CharField(source="options.position", allow_null=True)
    clock = TournamentClockSerializer(source="options.clock")
    rated = serializers.BooleanField(source="options.rated")
    private = serializers.BooleanField(source="options.private")
    weekend_pause = serializers.BooleanField(source="options.weekend_pause")
    min_rating = serializers.IntegerField(source="options.min_rating", allow_null=True)
    max_rating = serializers.IntegerField(source="options.max_rating", allow_null=True)
    min_reliability = serializers.IntegerField(source="options.min_reliability")
    bot_level = serializers.IntegerField(source="options.bot_level")

    created_at = serializers.DateTimeField()
    starts_at = serializers.DateTimeField(allow_null=True)
    ends_at = serializers.DateTimeField(allow_null=True)
    started_at = serializers.DateTimeField(allow_null=True)
    round_ends_at = serializers.DateTimeField(allow_null=True)
    ended_at = serializers.DateTimeField(allow_null=True)
    longest_seconds = serializers.SerializerMethodField(help_text="The longest that it can take.")

    def get_url(self, tournament: Tournament) -> str:
        return f"{settings.BASE_URL}{tournament.path}"

    def get_monthly(self, tournament: Tournament) -> bool:
        return tournament.month_day is not None

    def get_variant(self, tournament: Tournament) -> str:
        return tournament.options.start().variant

    def get_longest_seconds(self, tournament: Tournament) -> int:
        return round(tournament.longest.total_seconds())


class TournamentGameSerializer(GameSerializer):
    round = serializers.IntegerField()
    table = serializers.IntegerField()


class EntrantSerializer(serializers.Serializer[Entry]):
    player = serializers.CharField(source="name")
    status = serializers.ChoiceField(Entry.Status.values)


class TournamentStandingSerializer(serializers.Serializer[Row]):
    place = serializers.IntegerField()
    player = serializers.CharField(source="entry.name")
    points = serializers.FloatField()
    games = serializers.IntegerField(help_text="Finished ones.")
    captures = serializers.IntegerField()
    opponents_points = serializers.FloatField()
    byes = serializers.ListField(source="entry.byes", child=serializers.IntegerField(), help_text="Rounds.")
    status = serializers.ChoiceField(Entry.Status.values, source="entry.status")


class TournamentResultSerializer(serializers.Serializer[Outcome]):
    game = serializers.CharField(source="game_id")
    round = serializers.IntegerField()
    colour = serializers.CharField(source="colour.letter")
    opponents = serializers.SerializerMethodField()
    place = serializers.IntegerField(source="rank", allow_null=True)
    points = serializers.FloatField(allow_null=True)

    def get_opponents(self, outcome: Outcome) -> list[str]:
        return [self.context["names"][entry_id] for entry_id in outcome.opponents]


class CrossTableRowSerializer(TournamentStandingSerializer):
    """Its context holds `names`, by the id of an entry."""

    results = TournamentResultSerializer(source="outcomes", many=True)


class ActSerializer(serializers.Serializer[Act]):
    at = serializers.DateTimeField()
    kind = serializers.ChoiceField(Act.Kind.values)
    by = serializers.CharField(source="actor.username", allow_null=True, help_text="Null for the site.")
    game = serializers.SerializerMethodField()
    text = serializers.SerializerMethodField()

    def get_game(self, act: Act) -> str | None:
        return act.game_id or None

    def get_text(self, act: Act) -> str:
        return str(descriptions.describe(act))
