from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from games.engine import Colour
from games.players.authentication import signed_in
from games.service.api.paging import page_serializer, paged
from games.service.api.parsing import body_of, query_of
from triapon_site.accounts import admission
from triapon_site.staff import actions, rights, selectors
from triapon_site.staff.api import serializers
from triapon_site.staff.api.serializers import PenaltySerializer, ReasonSerializer, StaffPlayerSerializer


class StaffView(APIView):
    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        rights.require_moderator(signed_in(request))


def _read(
    request: Request, shape: type[Serializer[Any]] = ReasonSerializer, *, partial: bool = False
) -> tuple[actions.Case, dict[str, Any]]:
    """The case, and the rest of the body."""
    body = body_of(request, shape, partial=partial)
    report_id = body.pop("report", None)
    report = selectors.report(report_id) if report_id else None
    return actions.Case(signed_in(request), body.pop("reason", ""), report), body


def _player(name: str) -> Response:
    return Response(StaffPlayerSerializer(selectors.member(name)).data)


class ReportsView(StaffView):
    @extend_schema(
        summary="Reports, oldest first",
        parameters=[serializers.ReportQuery],
        responses=page_serializer(serializers.StaffReportSerializer),
    )
    def get(self, request: Request) -> Response:
        found = selectors.reports().filter(status=query_of(request, serializers.ReportQuery)["status"])
        return paged(request, found, ["id"], serializers.StaffReportSerializer().to_representation)


class ReportView(StaffView):
    @extend_schema(
        summary="A report, with the chat it is about", responses=serializers.ReportWithChatSerializer
    )
    def get(self, request: Request, id: int) -> Response:
        report = selectors.report(id)
        chat = serializers.StaffMessageSerializer(selectors.evidence(report), many=True).data
        return Response({**serializers.StaffReportSerializer(report).data, "chat": chat})


def _close(request: Request, report_id: int, *, is_upheld: bool) -> Response:
    case = actions.Case(
        signed_in(request), body_of(request, ReasonSerializer)["reason"], selectors.report(report_id)
    )
    actions.close_report(case, is_upheld=is_upheld)
    return Response(serializers.StaffReportSerializer(case.report).data)


class UpholdView(StaffView):
    @extend_schema(
        summary="Uphold a report", request=ReasonSerializer, responses=serializers.StaffReportSerializer
    )
    def post(self, request: Request, id: int) -> Response:
        return _close(request, id, is_upheld=True)


class DismissView(StaffView):
    @extend_schema(
        summary="Dismiss a report", request=ReasonSerializer, responses=serializers.StaffReportSerializer
    )
    def post(self, request: Request, id: int) -> Response:
        return _close(request, id, is_upheld=False)


class HideView(StaffView):
    @extend_schema(summary="Hide a chat message", request=PenaltySerializer, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        actions.set_hidden(_read(request, PenaltySerializer)[0], id, is_hidden=True)
        return Response(status=204)

    @extend_schema(summary="Show a hidden message again", responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        actions.set_hidden(_read(request)[0], id, is_hidden=False)
        return Response(status=204)


class PlayerView(StaffView):
    @extend_schema(summary="A player, as the staff see them", responses=StaffPlayerSerializer)
    def get(self, request: Request, name: str) -> Response:
        return _player(name)

    @extend_schema(
        summary="Set a player's time zone, language or display name",
        request=serializers.AccountEditSerializer,
        responses=StaffPlayerSerializer,
    )
    def patch(self, request: Request, name: str) -> Response:
        case, changes = _read(request, serializers.AccountEditSerializer, partial=True)
        actions.edit_account(case, selectors.member(name), changes)
        return _player(name)


class MuteView(StaffView):
    @extend_schema(
        summary="Mute a player", request=serializers.MuteSerializer, responses=StaffPlayerSerializer
    )
    def post(self, request: Request, name: str) -> Response:
        case, body = _read(request, serializers.MuteSerializer)
        actions.mute(case, selectors.member(name), body["until"])
        return _player(name)

    @extend_schema(summary="Let a player chat again", responses={200: StaffPlayerSerializer})
    def delete(self, request: Request, name: str) -> Response:
        actions.unmute(_read(request)[0], selectors.member(name))
        return _player(name)


class BanView(StaffView):
    @extend_schema(
        summary="Ban a player, and hand their seats over",
        request=PenaltySerializer,
        responses=StaffPlayerSerializer,
    )
    def post(self, request: Request, name: str) -> Response:
        actions.ban(_read(request, PenaltySerializer)[0], selectors.member(name))
        return _player(name)

    @extend_schema(summary="Lift a ban", responses={200: StaffPlayerSerializer})
    def delete(self, request: Request, name: str) -> Response:
        actions.unban(_read(request)[0], selectors.member(name))
        return _player(name)


class PauseView(StaffView):
    @extend_schema(
        summary="Pause a player's clocks, at no cost to their vacation",
        request=serializers.PauseSerializer,
        responses=StaffPlayerSerializer,
    )
    def post(self, request: Request, name: str) -> Response:
        case, body = _read(request, serializers.PauseSerializer)
        actions.pause(case, selectors.member(name), body["until"])
        return _player(name)

    @extend_schema(summary="End a pause", responses={200: StaffPlayerSerializer})
    def delete(self, request: Request, name: str) -> Response:
        actions.resume(_read(request)[0], selectors.member(name))
        return _player(name)


class TimeView(StaffView):
    @extend_schema(
        summary="Add time to a clock", request=serializers.StaffTimeSerializer, responses={204: None}
    )
    def post(self, request: Request, id: str) -> Response:
        case, body = _read(request, serializers.StaffTimeSerializer)
        colour = Colour.from_letter(body["colour"]) if body["colour"] else None
        actions.add_time(case, id, colour, body["seconds"])
        return Response(status=204)


class AbortView(StaffView):
    @extend_schema(summary="Abort any game that is not over", request=ReasonSerializer, responses={204: None})
    def post(self, request: Request, id: str) -> Response:
        actions.abort(_read(request)[0], id)
        return Response(status=204)


class InvitationsView(StaffView):
    @extend_schema(
        summary="A link with which people can sign up for two weeks",
        request=ReasonSerializer,
        responses={201: serializers.SignUpInvitationSerializer},
    )
    def post(self, request: Request) -> Response:
        invitation = actions.invite(_read(request)[0])
        return Response({"invitation": invitation, "url": admission.sign_up_link(invitation)}, status=201)


class LogView(StaffView):
    @extend_schema(
        summary="What the staff have done, newest first",
        parameters=[serializers.LogQuery],
        responses=page_serializer(serializers.StaffActionSerializer),
    )
    def get(self, request: Request) -> Response:
        found = selectors.log()
        if name := query_of(request, serializers.LogQuery).get("player"):
            found = found.filter(player=selectors.member(name))
        return paged(request, found, ["-id"], serializers.StaffActionSerializer().to_representation)
