"""This app's share of a player's data."""

from games.notifications import endpoints, inbox
from games.notifications.api import serializers
from games.notifications.models import Preferences
from games.notifications.preferences import preferences_of
from games.players.models import Player


def export(player: Player) -> dict[str, object]:
    return {
        "notifications": serializers.PreferencesSerializer(preferences_of(player)).data,
        "inbox": serializers.NoticeSerializer(
            inbox.render(inbox.entries(player).order_by("id")), many=True
        ).data,
        "muted": list(player.mutes.order_by("id").values_list("topic", flat=True)),
        "webhooks": serializers.EndpointSerializer(endpoints.webhooks_of(player), many=True).data,
        "push": serializers.EndpointSerializer(endpoints.subscriptions_of(player), many=True).data,
    }


def erase(player: Player) -> None:
    player.notices.all().delete()
    player.endpoints.all().delete()
    player.mutes.all().delete()
    Preferences.objects.filter(player=player).delete()
