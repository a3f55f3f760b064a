"""Mail about the account itself. Its links are made when it is sent, so none lies in the database."""

from collections.abc import Sequence
from dataclasses import replace

from games.notifications import kinds, outbox
from games.notifications.content import Letter, Summary
from games.notifications.mail import addresses, quotas
from games.notifications.models import Channel, Notice
from games.play.notices import wording
from games.players.addresses import canonical, mailbox
from games.players.models import FormerAddress, Player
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


def send_reset(player: Player) -> None:
    """Mail `links.reset_link` to the player's `reset_address`, if there is one."""
    if not (address := player.reset_address()):
        return
    # Using up the rations locks nobody out: they are new whenever the links already sent stop working.
    ration = f"reset {player.pk} {player.password} {player.last_login} {address}"
    if quotas.take(ration, most=MOST_A_DAY):
        outbox.post([Notice(player=player, kind=_RESET.name, data={"address": address})])
    else:
        outbox.note_rationed(player, _RESET.name)


def send_change(player: Player, new: str, former: FormerAddress | None) -> None:
    """Tell the address that `new` replaces; with `former`, also `links.undo_link`.

    It needs no ration: the address was verified, and verifying is rationed.
    """
    data = {"address": player.email, "new": new, "former_id": former.pk if former else None}
    outbox.post([Notice(player=player, kind=_CHANGED.name, data=data)])


def address_verified(player: Player) -> None:
    """The player has just shown that their address works."""
    addresses.resume(player)


def _summarise_verification(notice: Notice) -> Summary | None:
    stands = notice.player.email == notice.data["address"] and not notice.player.email_verified
    return Summary("Verify your address", "", "/settings") if stands else None


def _summarise_reset(notice: Notice) -> Summary | None:
    stands = notice.player.reset_address() == notice.data["address"]
    return Summary("Reset your password", "", "/settings") if stands else None


def _summarise_change(notice: Notice) -> Summary:
    return Summary("Your address was changed", "", "/settings")


def _write_change(notices: Sequence[Notice]) -> Letter:
    player, data = notices[0].player, notices[0].data
    what = f"changed to {data['new']}" if data["new"] else "removed"
    told = f"The address of the Triapon account {player.username} was {what}."
    letter = Letter(
        "Your address for Triapon was changed", "Your address was changed", [told], to=data["address"]
    )
    former = player.former_addresses.current().filter(pk=data["former_id"]).first()
    if former is None:
        return letter
    paragraphs = [
        told,
        "If that was not you, undo it. This address comes back, and every session and token ends.",
    ]
    if former == player.reset_guard():
        paragraphs.append("The password was not given, so for now a link that resets it comes only here.")
    until = wording.moment(former.expires_at, player.zone)
    return replace(
        letter,
        paragraphs=paragraphs,
        button="Undo the change",
        url=links.undo_link(former),
        closing=f"The link works once, until {until}. If you made the change, do nothing.",
    )


def _write_verification(notices: Sequence[Notice]) -> Letter:
    player = notices[0].player
    return Letter(
        "Verify your address for Triapon",
        "Is this your address?",
        [f"The Triapon account {player.username} would like to be told here when it is its turn."],
        button="Verify this address",
        url=links.verification_link(player),
        closing="The link lasts a week. If the account is not yours, do nothing: its games send you no mail.",
    )


def _write_reset(notices: Sequence[Notice]) -> Letter:
    player = notices[0].player
    return Letter(
        "Reset your Triapon password",
        "Forgotten your password?",
        [f"Somebody asked to reset the password of {player.username}."],
        button="Choose a new password",
        url=links.reset_link(player),
        closing="The link works once, and lasts a day. If you did not ask, do nothing: your password stays.",
        to=notices[0].data["address"],
    )


def _summarise_withheld(notice: Notice) -> Summary:
    text = (
        f"{notice.data['address']} has had as many links as we send in a day. "
        "Use one that was sent for this account, or ask for another tomorrow."
    )
    return Summary("No link was sent", text, "/settings")


_VERIFY = kinds.register(
    kinds.Kind(
        "verify_address",
        _summarise_verification,
        _write_verification,
        channels=[Channel.MAIL],
        series="verify",
        is_account_mail=True,
    )
)
_RESET = kinds.register(
    kinds.Kind(
        "reset_password",
        _summarise_reset,
        _write_reset,
        channels=[Channel.MAIL],
        series="reset",
        is_account_mail=True,
    )
)
# In no series, or a second change would replace the mail about the first.
_CHANGED = kinds.register(
    kinds.Kind(
        "address_changed", _summarise_change, _write_change, channels=[Channel.MAIL], is_account_mail=True
    )
)
_WITHHELD = kinds.register(
    kinds.Kind("link_withheld", _summarise_withheld, channels=[Channel.INBOX], series="withheld")
)
KINDS = (_VERIFY, _RESET, _CHANGED, _WITHHELD)
