from typing import Any

from django.conf import settings
from rest_framework import serializers

from games.clubs import announcements, founding, ranking, selectors
from games.clubs.board.reports import FIRST_YEAR
from games.clubs.invitations import accepting, sending
from games.clubs.models import Announcement, BoardGame, Club, Invitation, Membership
from games.engine import COLOURS
from games.play.models import Game
from games.service.api.fields import Choice
from games.service.api.paging import PageQuery

_OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}

# Requests


class ClubSettingsSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=80)
    description = serializers.CharField(max_length=founding.MAX_DESCRIPTION, required=False, allow_blank=True)
    open = serializers.BooleanField(required=False, help_text="Anyone may join. Default: by invitation.")
    private = serializers.BooleanField(required=False, help_text="It shows outsiders nothing.")
    time_zone = serializers.CharField(max_length=100, required=False, help_text="Default: yours.")
    weekly_puzzle = serializers.BooleanField(required=False, help_text="Default: `true`.")


class NewClubSerializer(ClubSettingsSerializer):
    slug = serializers.CharField(max_length=100, help_text="Its name in addresses.")


class ClubsQuery(PageQuery):
    q = serializers.CharField(required=False, max_length=100, help_text="A part of its name.")
    mine = serializers.BooleanField(default=False, help_text="Also those you are invited to, or have asked.")


class JoinClubSerializer(serializers.Serializer[Any]):
    invitation = serializers.CharField(
        max_length=300, default="", allow_blank=True, help_text="An invitation's link, or its last part."
    )


class MembersQuery(PageQuery):
    state = Choice(Membership.State.values, default="active", help_text="The others are for organisers.")


class NewMemberSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(max_length=100)


class MemberRoleSerializer(serializers.Serializer[Any]):
    role = Choice(Membership.Role.values)


class NewAnnouncementSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=announcements.MAX_LENGTH)


class ClubGamesQuery(PageQuery):
    status = Choice([Game.Status.ACTIVE.value, Game.Status.FINISHED.value], required=False)


class RankingQuery(serializers.Serializer[Any]):
    year = serializers.IntegerField(min_value=FIRST_YEAR, max_value=9000, required=False)


class MemberListSerializer(serializers.Serializer[Any]):
    csv = serializers.CharField(trim_whitespace=False, allow_blank=True, help_text="Or send the file itself.")


class BoardPlayersSerializer(serializers.Serializer[Any]):
    r = serializers.CharField(max_length=100, default="")
    y = serializers.CharField(max_length=100, default="")
    b = serializers.CharField(max_length=100, default="")


class BoardRanksSerializer(serializers.Serializer[Any]):
    r = serializers.IntegerField(min_value=1, max_value=3)
    y = serializers.IntegerField(min_value=1, max_value=3)
    b = serializers.IntegerField(min_value=1, max_value=3)


class NewBoardGameSerializer(serializers.Serializer[Any]):
    record = serializers.CharField(
        trim_whitespace=False, allow_blank=True, help_text="Its headers give what is left out.", **_OPTIONAL
    )
    date = serializers.DateField(**_OPTIONAL)
    players = BoardPlayersSerializer(help_text="Usernames or display names of members.", **_OPTIONAL)
    ranks = BoardRanksSerializer(help_text="Needed unless the record gives them.", **_OPTIONAL)


def by_colour(values: dict[str, Any] | None) -> tuple[Any, ...] | None:
    return tuple(values[colour.letter] for colour in COLOURS) if values else None


# Answers


class ClubSerializer(serializers.Serializer[Club]):
    slug = serializers.CharField()
    url = serializers.SerializerMethodField()
    name = serializers.CharField()
    description = serializers.CharField()
    open = serializers.BooleanField()
    private = serializers.BooleanField()
    time_zone = serializers.CharField()
    weekly_puzzle = serializers.BooleanField()
    members = serializers.IntegerField(help_text="How many.")
    state = serializers.ChoiceField(
        Membership.State.values, source="own_state", allow_null=True, help_text="Yours."
    )
    role = serializers.ChoiceField(
        Membership.Role.values, source="own_role", allow_null=True, help_text="Yours."
    )
    invitation_url = serializers.SerializerMethodField(help_text="For organisers.")
    created_at = serializers.DateTimeField()

    def get_url(self, club: Club) -> str:
        return f"{settings.BASE_URL}{club.path}"

    def get_invitation_url(self, club: Club) -> str | None:
        is_shown = club.invitation and selectors.own_role(club) == Membership.Role.ORGANISER
        return settings.BASE_URL + accepting.path_of(club.invitation) if is_shown else None


class MemberSerializer(serializers.Serializer[Membership]):
    username = serializers.CharField(source="player.username")
    display_name = serializers.CharField(source="player.display_name")
    role = serializers.ChoiceField(Membership.Role.values)
    state = serializers.ChoiceField(Membership.State.values)
    since = serializers.DateTimeField(source="created_at")


class AnnouncementSerializer(serializers.Serializer[Announcement]):
    id = serializers.IntegerField()
    author = serializers.CharField(source="author.username")
    text = serializers.CharField()
    at = serializers.DateTimeField()


class ClubRankSerializer(serializers.Serializer[ranking.Row]):
    place = serializers.IntegerField()
    player = serializers.CharField(source="player.username")
    points = serializers.FloatField()
    games = serializers.IntegerField()
    places = serializers.ListField(child=serializers.IntegerField(), help_text="Firsts, seconds and thirds.")
    rating = serializers.IntegerField(help_text="On the site.")


class ListedPersonSerializer(serializers.Serializer[sending.Row]):
    line = serializers.IntegerField(source="person.line")
    name = serializers.CharField(source="person.name")
    address = serializers.CharField(source="person.address")
    language = serializers.CharField(source="person.language")
    time_zone = serializers.CharField(source="person.time_zone")
    verdict = serializers.ChoiceField([each.value for each in sending.Verdict])
    detail = serializers.CharField()


class ClubInvitationSerializer(serializers.Serializer[Invitation]):
    id = serializers.IntegerField()
    name = serializers.CharField(source="guest.display_name")
    address = serializers.CharField(source="guest.email")
    created_at = serializers.DateTimeField()


class BoardGameSerializer(serializers.Serializer[BoardGame]):
    id = serializers.IntegerField()
    date = serializers.DateField(source="played_on")
    players = serializers.SerializerMethodField()
    ranks = serializers.SerializerMethodField()
    record = serializers.SerializerMethodField(help_text="For members. Null if only the result is known.")
    entered_by = serializers.CharField(source="reporter.username")
    confirmed_by = serializers.CharField(source="confirmer.username", allow_null=True)
    game = serializers.SerializerMethodField(help_text="For members, once a record is confirmed.")

    def get_players(self, game: BoardGame) -> dict[str, str]:
        return {colour.letter: game.players[colour].username for colour in COLOURS}

    def get_ranks(self, game: BoardGame) -> dict[str, int]:
        return {colour.letter: int(game.ranks[colour]) for colour in COLOURS}

    def get_record(self, game: BoardGame) -> str | None:
        return (game.record or None) if self.context["is_member"] else None

    def get_game(self, game: BoardGame) -> str | None:
        return game.game_id if self.context["is_member"] else None
