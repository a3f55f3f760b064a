"""Who may become a guest or sign up on a site that is by invitation: whoever has a link that still works."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.http import HttpRequest
from django.urls import reverse

from games.clubs.invitations import accepting
from games.notifications.content import link
from games.play import selectors
from games.play.models import Game
from games.players.models import Player
from games.service.problems import Forbidden, NotFound
from games.text.refusals import accounts as refusals

LINK_LIFE = timedelta(days=14)
_SESSION_KEY = "invitation"


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="sign-up", sep=".")


def new_invitation(staff: Player) -> str:
    return _signer().sign(str(staff.pk))


def sign_up_link(invitation: str) -> str:
    return link(reverse("sign-up", query={"invitation": invitation}))


def _is_from_staff(secret: str) -> bool:
    try:
        maker = _signer().unsign(secret, max_age=LINK_LIFE)
    except signing.BadSignature:
        return False
    return Player.objects.filter(pk=int(maker), is_staff=True, is_active=True).exists()


def _is_to_a_game(secret: str) -> bool:
    try:
        return selectors.invited_game(secret, None).status == Game.Status.WAITING
    except NotFound:
        return False


def _is_to_a_club(secret: str) -> bool:
    try:
        return bool(accepting.find(secret))
    except NotFound:
        return False


_KINDS: tuple[Callable[[str], bool], ...] = (_is_from_staff, _is_to_a_game, _is_to_a_club)


def require(invitation: str) -> None:
    """Raises Forbidden."""
    if settings.SIGN_UP_IS_OPEN:
        return
    if not invitation:
        raise Forbidden(refusals.BY_INVITATION)
    if not any(is_kind(invitation) for is_kind in _KINDS):
        raise Forbidden(refusals.INVITATION_DEAD)


def remember(request: HttpRequest, invitation: str) -> None:
    """For the page that an invitation opens, so that its visitor can go on to sign up."""
    if not settings.SIGN_UP_IS_OPEN and not request.user.is_authenticated:
        request.session[_SESSION_KEY] = invitation[:200]


def remembered(request: HttpRequest) -> str:
    return "" if settings.SIGN_UP_IS_OPEN else str(request.session.get(_SESSION_KEY, ""))
