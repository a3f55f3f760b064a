"""Mail about the account itself. Its links are made when it is sent, so none lies in the database."""

from collections.abc import Sequence
from dataclasses import replace

from django.conf import settings
from django.utils.translation import gettext as _

from games.notifications import kinds, outbox
from games.notifications.content import Letter, Summary
from games.notifications.mail import addresses, quotas
from games.notifications.models import Channel, Notice
from games.players.addresses import canonical, mailbox
from games.players.models import FormerAddress, Player
from games.text.times import moment
from triapon_site.accounts import links

MOST_A_DAY = 3
# Over all the ways to spell one mailbox, which a family may use for an account each.
MOST_A_DAY_TO_A_MAILBOX = 6


def send_verification(player: Player) -> None:
    """Mail `links.verification_link` to the player's unverified address."""
    address = canonical(player.email)
    is_allowed = quotas.take(f"verify {address}", most=MOST_A_DAY) and quotas.take(
        f"verify mailbox {mailbox(address)}", most=MOST_A_DAY_TO_A_MAILBOX
    )
    kind = _VERIFY if is_allowed else _WITHHELD
    outbox.post([Notice(player=player, kind=kind.name, data={"address": player.email})])


def is_verification_withheld(player: Player) -> bool:
    """Whether the day's allowance kept back the link that was last asked for."""
    last = player.notices.filter(kind__in=[_VERIFY.name, _WITHHELD.name]).order_by("id").last()
    return last is not None and last.kind == _WITHHELD.name


def send_reset(player: Player) -> None:
    """Mail `links.reset_link` to the player's `reset_address`, if there is one."""
    if not (address := player.reset_address()):
        return
    # Using up the quota locks nobody out: it is new whenever the links already sent stop working.
    quota = f"reset {player.pk} {player.password} {player.last_login} {address}"
    if quotas.take(quota, most=MOST_A_DAY):
        outbox.post([Notice(player=player, kind=_RESET.name, data={"address": address})])
    else:
        outbox.note_over_quota(player, _RESET.name)


def send_change(player: Player, new: str, former: FormerAddress | None) -> None:
    """Tell the address that `new` replaces; with `former`, also `links.undo_link`.

    It needs no quota: the address was verified, and verifying has one.
    """
    data = {"address": player.email, "new": new, "former_id": former.pk if former else None}
    outbox.post([Notice(player=player, kind=_CHANGED.name, data=data)])


def address_verified(player: Player) -> None:
    """The player has just shown that their address works."""
    addresses.resume(player)


def _summarise_verification(notice: Notice) -> Summary | None:
    stands = notice.player.email == notice.data["address"] and not notice.player.email_verified
    return Summary(_("Verify your address"), "", "/settings") if stands else None


def _summarise_reset(notice: Notice) -> Summary | None:
    stands = notice.player.reset_address() == notice.data["address"]
    return Summary(_("Reset your password"), "", "/settings") if stands else None


def _summarise_change(notice: Notice) -> Summary:
    return Summary(_("Your address was changed"), "", "/settings")


def _write_change(notices: Sequence[Notice]) -> Letter:
    player, data = notices[0].player, notices[0].data
    if data["new"]:
        told = _("The address of the account %(name)s was changed to %(address)s.")
    else:
        told = _("The address of the account %(name)s was removed.")
    told %= {"name": player.username, "address": data["new"]}
    letter = Letter(
        _("Your address for %(site)s was changed") % {"site": settings.SITE_NAME},
        _("Your address was changed"),
        [told],
        to=data["address"],
    )
    former = player.former_addresses.current().filter(pk=data["former_id"]).first()
    if former is None:
        return letter
    paragraphs = [
        told,
        _("If that was not you, undo it. This address comes back, and every session and token ends."),
    ]
    if former == player.reset_guard():
        paragraphs.append(_("The password was not given, so for now a link that resets it comes only here."))
    until = moment(former.expires_at, player.zone)
    return replace(
        letter,
        paragraphs=paragraphs,
        button=_("Undo the change"),
        url=links.undo_link(former),
        closing=_("The link works once, until %(until)s. If you made the change, do nothing.")
        % {"until": until},
    )


def _write_verification(notices: Sequence[Notice]) -> Letter:
    player = notices[0].player
    return Letter(
        _("Verify your address for %(site)s") % {"site": settings.SITE_NAME},
        _("Is this your address?"),
        [
            _("The Triapon account %(name)s would like to be told here when it is its turn.")
            % {"name": player.username}
        ],
        button=_("Verify this address"),
        url=links.verification_link(player),
        closing=_(
            "The link lasts a week. If the account is not yours, do nothing: its games send you no mail."
        ),
    )


def _write_reset(notices: Sequence[Notice]) -> Letter:
    player = notices[0].player
    return Letter(
        _("Reset your %(site)s password") % {"site": settings.SITE_NAME},
        _("Forgotten your password?"),
        [_("Somebody asked to reset the password of %(name)s.") % {"name": player.username}],
        button=_("Choose a new password"),
        url=links.reset_link(player),
        closing=_(
            "The link works once, and lasts a day. If you did not ask, do nothing: your password stays."
        ),
        to=notices[0].data["address"],
    )


def _summarise_withheld(notice: Notice) -> Summary:
    text = _(
        "%(address)s has had as many links as we send in a day. "
        "Use one that was sent for this account, or ask for another tomorrow."
    )
    return Summary(_("No link was sent"), text % notice.data, "/settings")


_VERIFY = kinds.Kind(
    "verify_address",
    _summarise_verification,
    _write_verification,
    channels=[Channel.MAIL],
    series="verify",
    is_account_mail=True,
)
_RESET = kinds.Kind(
    "reset_password",
    _summarise_reset,
    _write_reset,
    channels=[Channel.MAIL],
    series="reset",
    is_account_mail=True,
)
# In no series, or a second change would replace the mail about the first.
_CHANGED = kinds.Kind(
    "address_changed", _summarise_change, _write_change, channels=[Channel.MAIL], is_account_mail=True
)
_WITHHELD = kinds.Kind("link_withheld", _summarise_withheld, channels=[Channel.INBOX], series="withheld")
KINDS = (_VERIFY, _RESET, _CHANGED, _WITHHELD)
