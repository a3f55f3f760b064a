import re
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.engine import Colour
from games.play.api.serializers.games import ENDINGS, LETTERS, VARIANTS
from games.play.archive import sitters
from games.play.archive.search import GameSearch
from games.play.models import Game
from games.players.models import Player
from games.service.api.fields import Choice
from games.service.api.paging import PageQuery

NDJSON = "application/x-ndjson"
MOST_NAMES = 10


class Names(serializers.ListField):
    def __init__(self, help_text: str) -> None:
        child = serializers.CharField(max_length=100, allow_blank=True)
        super().__init__(child=child, required=False, help_text=help_text)

    def to_internal_value(self, data: Any) -> list[str]:
        # Not `max_length`, which the schema would state of `player` too.
        if len(names := sitters.split_names(super().to_internal_value(data))) > MOST_NAMES:
            self.fail("max_length", max_length=MOST_NAMES)
        return names


@extend_schema_field({"type": "string", "minLength": 1, "maxLength": 100})
class Name(Names):
    """It may be repeated, though the schema promises programs a string."""


class ColourChoice(Choice):
    def to_internal_value(self, data: Any) -> Any:
        letters = {colour.name.lower(): colour.letter for colour in Colour}
        return Colour.from_letter(super().to_internal_value(letters.get(data.strip().lower(), data)))


class Moment(serializers.DateTimeField):
    def to_internal_value(self, value: Any) -> Any:
        """In an address, the plus of an offset that was not escaped arrives as a space."""
        return super().to_internal_value(re.sub(r"(:\d\d(?:\.\d+)?) (\d\d:?\d\d)$", r"\1+\2", value.strip()))


class SearchQuery(serializers.Serializer[Any]):
    player = Name("A username, `me` or `bot:LEVEL`. Any after the first count as `with`.")
    status = Choice(Game.Status.values, required=False)
    my_turn = serializers.BooleanField(default=False)
    still_in = serializers.BooleanField(default=False, help_text="Leave out games that `player` is out of.")
    place = serializers.IntegerField(min_value=1, max_value=3, required=False, help_text="Of `player`.")
    colour = ColourChoice(LETTERS, required=False, help_text="Of `player`.")
    variant = Choice(VARIANTS, required=False)
    ending = Choice(ENDINGS, required=False)
    rated = serializers.BooleanField(required=False)
    finished_after = Moment(required=False, help_text="A moment, or a date for its start in UTC.")
    finished_before = Moment(required=False)

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {"with": Names("Others at the table, each named as `player` is.")}


class GamesQuery(SearchQuery, PageQuery):
    pass


class ExportQuery(SearchQuery):
    format = Choice(["records", "ndjson"], required=False, help_text="In place of `Accept`, for a link.")


def search_from(query: dict[str, Any], viewer: Player | None) -> GameSearch:
    """Raises Invalid or Unauthenticated."""
    players = query.get("player", [])
    table = sitters.find([*players, *query.get("with", [])], viewer)
    plain = ("place", "colour", "variant", "ending", "rated", "finished_after", "finished_before")
    return GameSearch(
        viewer=viewer,
        player=table.pop(0) if players else None,
        others=table,
        statuses=[query["status"]] if "status" in query else [],
        my_turn=query["my_turn"],
        still_in=query["still_in"],
        **{name: query.get(name) for name in plain},
    )


class StatisticsQuery(serializers.Serializer[Any]):
    against = serializers.CharField(
        required=False, max_length=100, help_text="A username, `me` or `bot:LEVEL`."
    )


def _places(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


class CaptureCountsSerializer(serializers.Serializer[Any]):
    made = serializers.IntegerField()
    suffered = serializers.IntegerField()


class HeadToHeadSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="one.name")
    opponent = serializers.CharField(source="other.name")
    games = serializers.IntegerField()
    ahead = serializers.IntegerField(help_text="Games in which `player` finished ahead of `opponent`.")
    level = serializers.IntegerField()
    behind = serializers.IntegerField()
    captures = CaptureCountsSerializer(source="*", help_text="Between these two, as `player` sees them.")


class StatisticsSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField(help_text="The finished games that you may see.")
    rated_games = serializers.IntegerField()
    places = _places(help_text="First, second and third places, shared ones among them.")
    wins = serializers.IntegerField(help_text="First places that were not shared.")
    by_colour = serializers.DictField(child=_places())
    by_variant = serializers.DictField(child=_places())
    captures = CaptureCountsSerializer(source="*")
    moves = serializers.IntegerField(help_text="Those made by hand.")
    seconds_a_move = serializers.FloatField(allow_null=True, help_text="The mean of those moves.")
    against = HeadToHeadSerializer(allow_null=True, read_only=True)
