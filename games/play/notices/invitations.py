"""The one mail that a challenge sends to an address. `lobby.by_address` decides whether it may."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from django.core import signing
from django.utils.translation import gettext as _

from games.notifications.content import Letter, Line, Summary
from games.notifications.kinds import Kind
from games.notifications.models import Channel, Notice
from games.play.models import Invitation
from games.play.notices import texts
from games.play.notices.letters import game_letter
from games.play.notices.links import Action
from games.play.notices.perspective import Perspective
from games.players.addresses import mailbox
from games.players.models import Player
from games.service.problems import NotFound
from games.text.refusals import notifications as refusals


def digest_of(address: str) -> str:
    """Not keyed, so that a refusal outlasts a change of the site's key."""
    return hashlib.sha256(mailbox(address).encode()).hexdigest()[:32]


def _signer() -> signing.Signer:
    return signing.Signer(salt="refuse invitations", sep=".")


def refusal_path(address: str) -> str:
    return f"/refuse/{_signer().sign(digest_of(address))}"


def read_refusal(token: str) -> str:
    """The digest of the address. Raises NotFound."""
    try:
        return _signer().unsign(token)
    except signing.BadSignature:
        raise NotFound(refusals.BAD_LINK) from None


def is_stranger(player: Player) -> bool:
    """Whether it may be the guest that stands for an invited address. It takes no query."""
    return player.is_guest and bool(player.email) and not player.email_verified


def claim(player: Player) -> bool:
    """Whether a challenge to `player` is to be sent as their invitation. That is so once."""
    unsent = Invitation.objects.filter(guest=player, is_posted=False)
    return is_stranger(player) and bool(unsent.update(is_posted=True))


def _current(notice: Notice) -> Perspective | None:
    view = Perspective.from_notice(notice)
    return view if view and view.is_invited and is_stranger(notice.player) else None


def _summarise(notice: Notice) -> Summary | None:
    view = _current(notice)
    return Summary(_("Invitation"), "", view.path, view.game.expires_at) if view else None


def _write(notices: Sequence[Notice]) -> Letter | None:
    notice = notices[0]
    if (view := _current(notice)) is None:
        return None
    letter = game_letter(
        view, texts.invitation(view), with_board=False, notice=notice, action=Action.CHALLENGE
    )
    return replace(
        letter,
        links=[Line(_("Learn the game in five minutes"), path="/learn")],
        closing=_("Unless you accept, this is the only mail about this game."),
        unsubscribe=Line(_("Never invite me again"), path=refusal_path(notice.player.email)),
    )


KIND = Kind("invitation", _summarise, _write, channels=[Channel.MAIL], is_account_mail=True)
