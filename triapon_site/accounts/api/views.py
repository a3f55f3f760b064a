from typing import Any

from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponseBase, StreamingHttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.players.authentication import signed_in, viewer
from games.players.api.serializers import AccountSerializer, SettingsSerializer, show_account
from games.service.api.parsing import body_of
from games.service.limits import client_address
from triapon_site.accounts import services, user_data


def _password(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=1000, trim_whitespace=False, **options)


class SignUpSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=100)
    password = _password()
    email = serializers.CharField(max_length=300, default="", allow_blank=True, allow_null=True)
    bot = serializers.BooleanField(default=False, help_text="A program will play this account.")


# Generated clients know the body by this name.
@extend_schema_serializer(component_name="Settings")
class ChangesSerializer(SettingsSerializer):
    password = _password(
        allow_blank=True,
        allow_null=True,
        help_text="Beside a new `email`. Without it, reset links go to the old address for seven days.",
    )


class ConfirmationSerializer(serializers.Serializer[Any]):
    password = _password(default="", allow_blank=True)


class PasswordChangeSerializer(serializers.Serializer[Any]):
    old_password = _password()
    password = _password()


class ResetRequestSerializer(serializers.Serializer[Any]):
    email = serializers.CharField(max_length=300)


class PlayersView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="Sign up", request=SignUpSerializer, responses={201: AccountSerializer}, auth=[])
    def post(self, request: Request) -> Response:
        body, visitor = body_of(request, SignUpSerializer), viewer(request)
        player = services.sign_up(
            username=body["username"],
            password=body["password"],
            email=body["email"] or "",
            is_bot=body["bot"],
            address=client_address(request),
            guest=visitor if visitor and visitor.is_guest else None,
        )
        return Response(show_account(player), status=201)


class MeView(APIView):
    @extend_schema(summary="Your account and its settings", responses=AccountSerializer)
    def get(self, request: Request) -> Response:
        return Response(show_account(signed_in(request)))

    @extend_schema(summary="Change settings", request=ChangesSerializer, responses=AccountSerializer)
    def patch(self, request: Request) -> Response:
        player = signed_in(request)
        services.change_settings(player=player, changes=body_of(request, ChangesSerializer, partial=True))
        return Response(show_account(player))

    @extend_schema(summary='Delete your account. The body is `{"password": …}`', responses={204: None})
    def delete(self, request: Request) -> Response:
        user_data.delete_account(player=signed_in(request), **body_of(request, ConfirmationSerializer))
        return Response(status=204)


class ExportView(APIView):
    @extend_schema(summary="Download all your data", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> HttpResponseBase:
        player, headers = signed_in(request), {"Content-Disposition": 'attachment; filename="triapon.json"'}
        if user_data.is_export_long(player):
            pieces = user_data.stream_export(player)
            return StreamingHttpResponse(pieces, content_type="application/json", headers=headers)
        return Response(user_data.export_all(player), headers=headers)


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


urlpatterns = [
    path("players", PlayersView.as_view(), name="api-players"),
    path("me", MeView.as_view(), name="api-me"),
    path("me/export", ExportView.as_view(), name="api-export"),
    path("me/verification", VerificationView.as_view(), name="api-verification"),
    path("me/password", PasswordView.as_view(), name="api-password"),
    path("password-resets", ResetView.as_view(), name="api-password-resets"),
]
