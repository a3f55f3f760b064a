from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from games.players.api.serializers import SettingsSerializer


def _password(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=1000, trim_whitespace=False, **options)


class SignUpSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=100)
    password = _password()
    email = serializers.CharField(max_length=300, default="", allow_blank=True, allow_null=True)
    bot = serializers.BooleanField(default=False, help_text="A program will play this account.")
    language = serializers.CharField(
        max_length=35, default="", allow_blank=True, help_text="Left out, that of `Accept-Language`, or `en`."
    )
    display_name = serializers.CharField(max_length=200, default="", allow_blank=True)
    invitation = serializers.CharField(
        max_length=200,
        default="",
        allow_blank=True,
        help_text="On a site that is by invitation: the secret at the end of an invitation's link.",
    )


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


class CredentialsSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=300, help_text="Or the account's email address.")
    password = _password()


class PasswordChangeSerializer(serializers.Serializer[Any]):
    old_password = _password()
    password = _password()


class ResetRequestSerializer(serializers.Serializer[Any]):
    email = serializers.CharField(max_length=300)
