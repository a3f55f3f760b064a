import re
from collections.abc import Callable, Iterable, Mapping
from typing import IO, Any, TypeVar

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from games.clubs import announcements, founding, members, ranking, selectors
from games.clubs.api import serializers
from games.clubs.api.serializers import ClubSerializer, by_colour
from games.clubs.board import reports
from games.clubs.invitations import accepting, member_list, sending
from games.clubs.models import BoardGame, Club, Membership
from games.play.api.game_json import game_json
from games.play.api.parsers import RecordParser
from games.play.api.serializers.games import GameSerializer
from games.play.selectors import NEWEST_FIRST
from games.players.authentication import signed_in, viewer
from games.service.api.paging import PageQuery, page_serializer, paged
from games.service.api.parsing import JsonParser, body_of, query_of, read_body, read_json
from games.service.problems import NotFound
from games.text.refusals import clubs as refusals

Handler = TypeVar("Handler", bound=Callable[..., Any])


def _does(summary: str, answer: Any, body: Any = None) -> Callable[[Handler], Handler]:
    return extend_schema(summary=summary, request=body, responses=answer or {204: None})


def _lists(summary: str, item: Any, query: Any = PageQuery) -> Callable[[Handler], Handler]:
    return extend_schema(summary=summary, parameters=[query], responses=page_serializer(item))


def _shown(request: Request, slug: str, status: int = 200) -> Response:
    return Response(ClubSerializer(selectors.visible_club(slug, viewer(request))).data, status=status)


def _one_page(shape: Serializer[Any], rows: Iterable[Any]) -> Response:
    return Response({"results": list(map(shape.to_representation, rows)), "next": None})


class _View(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]


class ClubsView(_View):
    @_lists("Clubs, by name", ClubSerializer, serializers.ClubsQuery)
    def get(self, request: Request) -> Response:
        query = query_of(request, serializers.ClubsQuery)
        found = selectors.listed(viewer(request), words=query.get("q", ""))
        if query["mine"]:
            found = found.filter(pk__in=selectors.joined_by(signed_in(request)).values("pk"))
        return paged(request, found, selectors.BY_NAME, ClubSerializer().to_representation)

    @_does("Found a club, which you organise", {201: ClubSerializer}, serializers.NewClubSerializer)
    def post(self, request: Request) -> Response:
        body = body_of(request, serializers.NewClubSerializer)
        return _shown(request, founding.create_club(founder=signed_in(request), **body).slug, 201)


class ClubView(_View):
    @_does("A club", ClubSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return _shown(request, slug)

    @_does("Organiser: change it", ClubSerializer, serializers.ClubSettingsSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        body = body_of(request, serializers.ClubSettingsSerializer, partial=True)
        founding.change_club(slug=slug, organiser=signed_in(request), **body)
        return _shown(request, slug)

    @_does("Organiser: close it for good", None)
    def delete(self, request: Request, slug: str) -> Response:
        founding.close_club(slug=slug, organiser=signed_in(request))
        return Response(status=204)


class JoinView(_View):
    @_does("Join it, or ask to", ClubSerializer, serializers.JoinClubSerializer)
    def post(self, request: Request, slug: str) -> Response:
        secret = body_of(request, serializers.JoinClubSerializer)["invitation"]
        if not secret:
            members.join(slug=slug, player=signed_in(request))
        elif accepting.find(secret).club.slug == slug.lower():
            accepting.accept(secret=secret, player=signed_in(request))
        else:
            raise NotFound(refusals.NO_SUCH_INVITATION)
        return _shown(request, slug)


class LeaveView(_View):
    @_does("Leave it, decline its invitation, or take back your request", None)
    def post(self, request: Request, slug: str) -> Response:
        members.leave(slug=slug, player=signed_in(request))
        return Response(status=204)


class MembersView(_View):
    @_lists("Its members, by username", serializers.MemberSerializer, serializers.MembersQuery)
    def get(self, request: Request, slug: str) -> Response:
        state = query_of(request, serializers.MembersQuery)["state"]
        find = selectors.readable_club if state == Membership.State.ACTIVE else selectors.organisers_club
        found = selectors.members(find(slug, viewer(request)), state)
        return paged(request, found, selectors.BY_NAME, serializers.MemberSerializer().to_representation)

    @_does(
        "Organiser: admit a player who has asked, or invite one",
        serializers.MemberSerializer,
        serializers.NewMemberSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        name = body_of(request, serializers.NewMemberSerializer)["player"]
        added = members.add(slug=slug, organiser=signed_in(request), name=name)
        return Response(serializers.MemberSerializer(added).data)


class MemberView(_View):
    @_does("Organiser: change a role", serializers.MemberSerializer, serializers.MemberRoleSerializer)
    def patch(self, request: Request, slug: str, name: str) -> Response:
        role = body_of(request, serializers.MemberRoleSerializer)["role"]
        changed = members.set_role(slug=slug, organiser=signed_in(request), name=name, role=role)
        return Response(serializers.MemberSerializer(changed).data)

    @_does("Organiser: remove a member, turn down a request, or withdraw an invitation", None)
    def delete(self, request: Request, slug: str, name: str) -> Response:
        members.remove(slug=slug, organiser=signed_in(request), name=name)
        return Response(status=204)


class AnnouncementsView(_View):
    @_lists("Members: its announcements, newest first", serializers.AnnouncementSerializer)
    def get(self, request: Request, slug: str) -> Response:
        found = selectors.announcements(selectors.members_club(slug, viewer(request)))
        return paged(request, found, ["-id"], serializers.AnnouncementSerializer().to_representation)

    @_does(
        "Organiser: tell all members",
        {201: serializers.AnnouncementSerializer},
        serializers.NewAnnouncementSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        text = body_of(request, serializers.NewAnnouncementSerializer)["text"]
        made = announcements.announce(slug=slug, organiser=signed_in(request), text=text)
        return Response(serializers.AnnouncementSerializer(made).data, status=201)


class AnnouncementView(_View):
    @_does("Organiser: delete an announcement", None)
    def delete(self, request: Request, slug: str, id: int) -> Response:
        announcements.retract(slug=slug, organiser=signed_in(request), number=id)
        return Response(status=204)


class GamesView(_View):
    @_lists("Its games, newest first", GameSerializer, serializers.ClubGamesQuery)
    def get(self, request: Request, slug: str) -> Response:
        query, me = query_of(request, serializers.ClubGamesQuery), viewer(request)
        found = ranking.games_of(selectors.readable_club(slug, me), me)
        if "status" in query:
            found = found.filter(status=query["status"])
        return paged(request, found, NEWEST_FIRST, lambda game: game_json(game, me))


class RankingView(_View):
    @_lists("Its ranking, on one page", serializers.ClubRankSerializer, serializers.RankingQuery)
    def get(self, request: Request, slug: str) -> Response:
        year = query_of(request, serializers.RankingQuery).get("year")
        rows = ranking.ranking(selectors.readable_club(slug, viewer(request)), year)
        return _one_page(serializers.ClubRankSerializer(), rows)


class LinkView(_View):
    @_does("Organiser: make an invitation link, in place of any earlier one", ClubSerializer)
    def post(self, request: Request, slug: str) -> Response:
        sending.set_link(slug=slug, organiser=signed_in(request), is_on=True)
        return _shown(request, slug)

    @_does("Organiser: end its invitation link", ClubSerializer)
    def delete(self, request: Request, slug: str) -> Response:
        sending.set_link(slug=slug, organiser=signed_in(request), is_on=False)
        return _shown(request, slug)


class MemberListParser(JsonParser):
    """Takes `{"csv": …}`, or the file itself."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        body = read_body(stream)
        return read_json(body) if re.match(rb'\s*\{\s*["}]', body) else {"csv": member_list.text_of(body)}


_VERDICTS = page_serializer(serializers.ListedPersonSerializer)


class InvitationsView(_View):
    parser_classes = [MemberListParser]

    @_lists("Organiser: the mailed invitations that wait", serializers.ClubInvitationSerializer)
    def get(self, request: Request, slug: str) -> Response:
        found = sending.standing().filter(club=selectors.organisers_club(slug, viewer(request)))
        return paged(request, found, ["id"], serializers.ClubInvitationSerializer().to_representation)

    @_does("Organiser: invite the people of a member list", _VERDICTS, serializers.MemberListSerializer)
    def post(self, request: Request, slug: str) -> Response:
        text = body_of(request, serializers.MemberListSerializer)["csv"]
        rows = sending.invite(slug=slug, organiser=signed_in(request), text=text)
        return _one_page(serializers.ListedPersonSerializer(), rows)


class PreviewView(_View):
    parser_classes = [MemberListParser]

    @_does("Organiser: read a member list; sends nothing", _VERDICTS, serializers.MemberListSerializer)
    def post(self, request: Request, slug: str) -> Response:
        text = body_of(request, serializers.MemberListSerializer)["csv"]
        rows = sending.preview(slug=slug, organiser=signed_in(request), text=text)
        return _one_page(serializers.ListedPersonSerializer(), rows)


class InvitationView(_View):
    @_does("Organiser: withdraw a mailed invitation", None)
    def delete(self, request: Request, slug: str, id: int) -> Response:
        sending.withdraw(slug=slug, organiser=signed_in(request), number=id)
        return Response(status=204)


def _board_shape(club: Club) -> serializers.BoardGameSerializer:
    return serializers.BoardGameSerializer(context={"is_member": bool(selectors.own_role(club))})


def _board_game(game: BoardGame, status: int = 200) -> Response:
    return Response(serializers.BoardGameSerializer(game, context={"is_member": True}).data, status=status)


class BoardGamesView(_View):
    parser_classes = [RecordParser]

    @_lists("Its games on the wooden board, latest first", serializers.BoardGameSerializer)
    def get(self, request: Request, slug: str) -> Response:
        club = selectors.readable_club(slug, viewer(request))
        found = selectors.board_games(club)
        return paged(request, found, selectors.LATEST_PLAYED_FIRST, _board_shape(club).to_representation)

    @_does(
        "Enter a game from the wooden board, as JSON or as its record's file",
        {201: serializers.BoardGameSerializer},
        serializers.NewBoardGameSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        body = body_of(request, serializers.NewBoardGameSerializer)
        made = reports.report_game(
            slug=slug,
            reporter=signed_in(request),
            names=by_colour(body.get("players")) or ("", "", ""),
            played_on=body.get("date"),
            ranks=by_colour(body.get("ranks")),
            record_text=body.get("record") or "",
        )
        return _board_game(made, 201)


class BoardGameView(_View):
    @_does("A game on the wooden board", serializers.BoardGameSerializer)
    def get(self, request: Request, slug: str, id: int) -> Response:
        club = selectors.readable_club(slug, viewer(request))
        return Response(_board_shape(club).to_representation(selectors.board_game(club, id)))

    @_does("Remove it: one of its players until it is confirmed, or an organiser", None)
    def delete(self, request: Request, slug: str, id: int) -> Response:
        reports.remove(slug=slug, player=signed_in(request), number=id)
        return Response(status=204)


class ConfirmView(_View):
    @_does("Confirm it, as another of its players or an organiser", serializers.BoardGameSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        return _board_game(reports.confirm(slug=slug, player=signed_in(request), number=id))
