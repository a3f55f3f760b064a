"""The links in a mail that stop more of it. They need no sign-in, and never expire."""

from dataclasses import dataclass

from django.core import signing

from games.notifications import preferences
from games.notifications.content import link
from games.notifications.models import Notice
from games.players.models import Player
from games.service.problems import NotFound

ALL = "all"
DIGEST = "digest"
_TOPIC = "topic_"


@dataclass(frozen=True)
class Exits:
    """`unsubscribe` is for the header, and `links`, each a label and an address, for the footer."""

    unsubscribe: str
    links: list[tuple[str, str]]


def _signer() -> signing.Signer:
    return signing.Signer(salt="unsubscribe", sep=".")


def _link(player: Player, scope: str) -> str:
    return link(f"/unsubscribe/{_signer().sign(f'{player.pk}-{scope}')}")


def exits(notice: Notice) -> Exits:
    unsubscribe = _link(notice.player, DIGEST if notice.kind == DIGEST else ALL)
    links = [("Mute this game", _link(notice.player, _TOPIC + notice.topic))] if notice.topic else []
    return Exits(unsubscribe, [*links, ("Settings", link("/settings")), ("Unsubscribe", unsubscribe)])


def read_token(token: str) -> tuple[Player, str]:
    """Whose link it is, and what it stops. Raises NotFound."""
    try:
        pk, _, scope = _signer().unsign(token).partition("-")
        return Player.objects.get(pk=pk, is_active=True), scope
    except (signing.BadSignature, Player.DoesNotExist):
        raise NotFound("this link is incomplete, or its account is gone") from None


def unsubscribe(*, player: Player, scope: str) -> None:
    if scope == ALL:
        preferences.change_preferences(player=player, changes={"wants_mail": False})
    elif scope == DIGEST:
        preferences.change_preferences(player=player, changes={"digest_hour": None})
    else:
        preferences.mute(player=player, topic=scope.removeprefix(_TOPIC))
