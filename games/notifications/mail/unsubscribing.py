"""The links in a mail that stop more of it. They need no sign-in, and never expire."""

from dataclasses import dataclass

from django.core import signing
from django.utils.translation import gettext as _

from games.notifications import kinds, preferences
from games.notifications.content import link
from games.notifications.models import Notice
from games.players.models import Player
from games.service.problems import NotFound
from games.text.refusals import notifications as refusals

ALL = "all"
DIGEST = "digest"
PUZZLE = "puzzle"
_HOURS = {DIGEST: "digest_hour", PUZZLE: "puzzle_hour"}
_TOPIC = "topic_"


@dataclass(frozen=True)
class Links:
    """`unsubscribe` is for the header, and `footer` holds labels with their addresses."""

    unsubscribe: str
    footer: list[tuple[str, str]]


def _signer() -> signing.Signer:
    return signing.Signer(salt="unsubscribe", sep=".")


def _link(player: Player, scope: str) -> str:
    return link(f"/unsubscribe/{_signer().sign(f'{player.pk}-{scope}')}")


def links_for(notice: Notice) -> Links:
    kind = kinds.kind_of(notice)
    is_alone = notice.kind in _HOURS or kind.has_own_unsubscribe
    unsubscribe = _link(notice.player, notice.kind if is_alone else ALL)
    topic = notice.topic if kind.offers_mute else ""
    links = [(_("Mute this game"), _link(notice.player, _TOPIC + topic))] if topic else []
    return Links(unsubscribe, [*links, (_("Settings"), link("/settings")), (_("Unsubscribe"), unsubscribe)])


def read_token(token: str) -> tuple[Player, str]:
    """Whose link it is, and what it stops. Raises NotFound."""
    try:
        pk, scope = _signer().unsign(token).split("-", 1)
        return Player.objects.get(pk=pk, is_active=True), scope
    except (signing.BadSignature, Player.DoesNotExist):
        raise NotFound(refusals.BAD_LINK) from None


def unsubscribe(*, player: Player, scope: str) -> None:
    if scope == ALL:
        preferences.change_preferences(player=player, changes={"wants_mail": False})
    elif scope in _HOURS:
        preferences.change_preferences(player=player, changes={_HOURS[scope]: None})
    elif kinds.find(scope):
        preferences.change_preferences(player=player, changes={"kinds": {scope: {"mail": False}}})
    else:
        preferences.mute(player=player, topic=scope.removeprefix(_TOPIC))
