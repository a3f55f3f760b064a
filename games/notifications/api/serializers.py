"""How notices and their settings look in the API."""

from typing import Any

from django.utils.functional import lazystr
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.notifications.channels.safe_http import MAX_URL_LENGTH
from games.notifications.content import link
from games.notifications.inbox import Entry
from games.notifications.kinds import optional_kinds
from games.notifications.models import Preferences
from games.notifications.preferences import MAX_REMINDERS, is_chosen
from games.service.api.paging import MAX_PAGE_SIZE
from games.text.refusals import api as refusals

_TIME_FORMATS = ["%H:%M", "%H:%M:00", "%H.%M", "%H", "%I:%M %p", "%I:%M%p", "%I %p", "%I%p"]


# OpenAPI's own `time` has seconds and an offset.
@extend_schema_field({"type": "string", "example": "22:30"})
class _TimeOfDay(serializers.TimeField):
    def __init__(self, **options: Any) -> None:
        super().__init__(format="%H:%M", input_formats=_TIME_FORMATS, allow_null=True, **options)
        self.error_messages["invalid"] = lazystr(refusals.NOT_A_TIME_OF_DAY)

    def to_internal_value(self, value: Any) -> Any:
        return super().to_internal_value(value.strip() if isinstance(value, str) else value)


class KindsField(serializers.DictField):
    """Every choice, where the row holds only those that were made."""

    def get_attribute(self, instance: Preferences) -> dict[str, dict[str, bool]]:
        return {
            kind.name: {channel.value: is_chosen(instance, kind, channel) for channel in kind.channels}
            for kind in optional_kinds()
        }


class SuspensionField(serializers.CharField):
    def get_attribute(self, instance: Preferences) -> str | None:
        return instance.refusal if instance.is_suspended else None


class PreferencesSerializer(serializers.Serializer[Any]):
    mail = serializers.BooleanField(source="wants_mail", help_text="False once you have unsubscribed.")
    kinds = KindsField(
        child=serializers.DictField(child=serializers.BooleanField()),
        help_text="By kind and channel, whether it is sent. A change names only what changes.",
    )
    quiet_from = _TimeOfDay(help_text="In your time zone.")
    quiet_until = _TimeOfDay()
    reminders = serializers.ListField(
        child=serializers.CharField(max_length=30),
        max_length=MAX_REMINDERS,
        help_text="How long before a deadline: a share of the clock, as in 10%, or 30m, 12h, 2d.",
    )
    turn_wait_seconds = serializers.IntegerField(
        min_value=0,
        max_value=86400,
        allow_null=True,
        help_text="How long a turn mail waits for you to move; null for the site's default.",
    )
    digest_hour = serializers.IntegerField(
        min_value=0, max_value=23, allow_null=True, help_text="In your time zone; null for no digest."
    )
    puzzle_hour = serializers.IntegerField(
        min_value=0, max_value=23, allow_null=True, help_text="In your time zone; null for no puzzle mail."
    )
    suspended = SuspensionField(
        read_only=True, allow_null=True, help_text="The mail server's words, if it has refused your address."
    )


class NoticeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    kind = serializers.CharField()
    title = serializers.CharField()
    text = serializers.CharField()
    url = serializers.SerializerMethodField()
    at = serializers.DateTimeField(source="created_at")
    read = serializers.BooleanField(source="is_read")

    def get_url(self, entry: Entry) -> str:
        return link(entry.path)


class InboxQuery(serializers.Serializer[Any]):
    unread = serializers.BooleanField(default=False)


class ReadSerializer(serializers.Serializer[Any]):
    ids = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=2**53), max_length=MAX_PAGE_SIZE, required=False
    )
    up_to = serializers.IntegerField(
        min_value=0, max_value=2**53, required=False, help_text="The id of the newest notice seen."
    )


class EndpointSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    url = serializers.CharField(max_length=MAX_URL_LENGTH)
    created_at = serializers.DateTimeField(read_only=True)
    active = serializers.BooleanField(source="is_active", read_only=True, help_text="False after a 410.")
    last_error = serializers.CharField(read_only=True, help_text="Empty if the last try succeeded.")


class NewWebhookSerializer(EndpointSerializer):
    secret = serializers.CharField(read_only=True, help_text="Shown this once.")


class WebhookDataSerializer(serializers.Serializer[Any]):
    """A kind of notice may add fields of its own."""

    player = serializers.CharField(help_text="Whom it is for.")
    title = serializers.CharField()
    text = serializers.CharField()
    url = serializers.CharField()
    deadline = serializers.DateTimeField(allow_null=True)
    game = serializers.CharField(required=False, help_text="If the notice is about one.")
    status = serializers.CharField(
        required=False, help_text="The game's, as are the next two. Not for `chat`."
    )
    ply = serializers.IntegerField(required=False)
    position = serializers.CharField(required=False)


class WebhookEventSerializer(serializers.Serializer[Any]):
    type = serializers.CharField(help_text="The kind of notice, such as `turn`.")
    timestamp = serializers.DateTimeField()
    data = WebhookDataSerializer()  # type: ignore[assignment]


class PushKeysSerializer(serializers.Serializer[Any]):
    p256dh = serializers.CharField(max_length=100)
    auth = serializers.CharField(max_length=30)


class SubscriptionSerializer(serializers.Serializer[Any]):
    """What `PushSubscription.toJSON()` gives."""

    endpoint = serializers.CharField(max_length=MAX_URL_LENGTH)
    keys = PushKeysSerializer()


class PushKeySerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="The `applicationServerKey`, in base64url.")
