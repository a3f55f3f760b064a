from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.players import accounts, following, languages
from games.players.api.serializers import AccountSerializer, PlayerQuery, ProfileSerializer
from games.players.authentication import signed_in, viewer
from games.players.models import Player
from games.service.api.paging import page_serializer, paged
from games.service.api.parsing import body_of, query_of
from games.service.limits import client_address
from triapon_site.accounts import services, user_data
from triapon_site.accounts.api.serializers import (
    ChangesSerializer,
    ConfirmationSerializer,
    CredentialsSerializer,
    PasswordChangeSerializer,
    ResetRequestSerializer,
    SignUpSerializer,
)


class PlayersView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Find players by the start of their name, those you follow first",
        parameters=[PlayerQuery],
        responses=page_serializer(ProfileSerializer),
    )
    def get(self, request: Request) -> Response:
        found = accounts.search_players(query_of(request, PlayerQuery)["q"])
        found = following.with_followed(found, viewer(request))
        return paged(request, found, following.FOLLOWED_FIRST, ProfileSerializer().to_representation)

    @extend_schema(summary="Sign up", request=SignUpSerializer, responses={201: AccountSerializer}, auth=[])
    def post(self, request: Request) -> Response:
        body, visitor = body_of(request, SignUpSerializer), viewer(request)
        player = services.sign_up(
            username=body["username"],
            password=body["password"],
            email=body["email"] or "",
            is_bot=body["bot"],
            language=body["language"] or languages.accepted(request) or "",
            display_name=body["display_name"],
            address=client_address(request),
            guest=visitor if visitor and visitor.is_guest else None,
            invitation=body["invitation"],
        )
        return Response(AccountSerializer(player).data, status=201)


class MeView(APIView):
    @extend_schema(summary="Your account and its settings", responses=AccountSerializer)
    def get(self, request: Request) -> Response:
        return Response(AccountSerializer(signed_in(request)).data)

    @extend_schema(summary="Change settings", request=ChangesSerializer, responses=AccountSerializer)
    def patch(self, request: Request) -> Response:
        player = signed_in(request)
        services.change_settings(player=player, changes=body_of(request, ChangesSerializer, partial=True))
        return Response(AccountSerializer(player).data)

    @extend_schema(summary="Delete your account", request=ConfirmationSerializer, responses={204: None})
    def delete(self, request: Request) -> Response:
        user_data.delete_account(player=signed_in(request), **body_of(request, ConfirmationSerializer))
        return Response(status=204)


class ExportView(APIView):
    @extend_schema(summary="Download all your data", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> HttpResponseBase:
        player = signed_in(request)
        if user_data.is_export_long(player):
            return user_data.streamed_download(player)
        return Response(user_data.export_all(player), headers=user_data.DOWNLOAD_HEADERS)


def _banned_player(request: Request) -> Player:
    body = body_of(request, CredentialsSerializer)
    return accounts.authenticate_banned(**body, address=client_address(request))


class BannedExportView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Download all the data of your banned account",
        request=CredentialsSerializer,
        responses=OpenApiTypes.OBJECT,
        auth=[],
    )
    def post(self, request: Request) -> HttpResponseBase:
        return user_data.streamed_download(_banned_player(request))


class BannedDeleteView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Delete your banned account", request=CredentialsSerializer, responses={204: None}, auth=[]
    )
    def post(self, request: Request) -> Response:
        user_data.erase_all(_banned_player(request))
        return Response(status=204)


class VerificationView(APIView):
    @extend_schema(
        summary="Send the link that verifies your address again", request=None, responses={202: None}
    )
    def post(self, request: Request) -> Response:
        services.ask_to_verify(signed_in(request))
        return Response(status=202)


class PasswordView(APIView):
    @extend_schema(summary="Change your password", request=PasswordChangeSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        body, player = body_of(request, PasswordChangeSerializer), signed_in(request)
        services.change_password(player=player, old=body["old_password"], new=body["password"])
        if request.auth is None:
            update_session_auth_hash(request, player)
        return Response(status=204)


class ResetView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Mail a link that resets a password",
        request=ResetRequestSerializer,
        responses={202: None},
        auth=[],
    )
    def post(self, request: Request) -> Response:
        services.ask_for_reset(**body_of(request, ResetRequestSerializer), address=client_address(request))
        return Response(status=202)
