"""A player's webhooks and push subscriptions."""

import base64
import secrets

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.notifications import kinds, outbox
from games.notifications.channels import push, safe_http
from games.notifications.content import Summary
from games.notifications.models import Channel, Endpoint, Notice
from games.notifications.preferences import locked_preferences
from games.players.models import Player
from games.service.limits import Limit
from games.service.problems import Invalid, NotFound
from games.text.refusals import notifications as refusals

MAX_WEBHOOKS = 5
MAX_SUBSCRIPTIONS = 10
TESTS = Limit("test notices", 10, 3600)

TEST = kinds.Kind(
    "test",
    lambda notice: Summary(settings.SITE_NAME, _("Notices reach you here."), "/settings"),
    channels=(Channel.PUSH, Channel.WEBHOOK),
)


def webhooks_of(player: Player) -> QuerySet[Endpoint]:
    return player.endpoints.filter(channel=Channel.WEBHOOK).order_by("id")


def subscriptions_of(player: Player) -> QuerySet[Endpoint]:
    return player.endpoints.filter(channel=Channel.PUSH).order_by("id")


@transaction.atomic
def add_webhook(*, player: Player, url: str) -> Endpoint:
    """Raises Invalid."""
    safe_http.read_url(url)
    # The lock makes the count exact.
    locked_preferences(player)
    if webhooks_of(player).count() >= MAX_WEBHOOKS:
        raise Invalid(refusals.TOO_MANY_WEBHOOKS(most=MAX_WEBHOOKS))
    secret = f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
    return Endpoint.objects.create(player=player, channel=Channel.WEBHOOK, url=url, secret=secret)


@transaction.atomic
def subscribe(*, player: Player, url: str, p256dh: str, auth: str) -> Endpoint:
    """Repeating it does no harm. Beyond the limit, the oldest browser makes way. Raises Invalid."""
    safe_http.read_url(url)
    public_key, secret = push.read_keys(p256dh, auth)
    locked_preferences(player)
    subscription, _created = Endpoint.objects.update_or_create(
        player=player, channel=Channel.PUSH, url=url, defaults={"public_key": public_key, "secret": secret}
    )
    for oldest in subscriptions_of(player).reverse()[MAX_SUBSCRIPTIONS:]:
        oldest.delete()
    return subscription


def remove(*, among: QuerySet[Endpoint], endpoint_id: int) -> None:
    """Raises NotFound."""
    if not among.filter(pk=endpoint_id).delete()[0]:
        raise NotFound(refusals.NO_SUCH_ENDPOINT)


def send_test(player: Player) -> None:
    """To every webhook and subscribed browser. Raises RateLimited."""
    TESTS.spend(player.pk)
    outbox.post([Notice(player=player, kind=TEST.name)])
