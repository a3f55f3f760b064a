"""Mail about the account itself. Its links are made when it is sent, so none lies in the database."""

from collections.abc import Sequence

from games.notifications import addresses, kinds, outbox, rations
from games.notifications.content import Letter, Summary
from games.notifications.models import Channel, Notice
from games.players.models import Player
from triapon_site.accounts import links

MOST_A_DAY = 3
# Over all the ways to spell one mailbox, which a family may use for an account each.
MOST_A_DAY_TO_A_MAILBOX = 6


def send_verification(player: Player) -> None:
    """Mail `links.verification_link` to the player's unverified address."""
    address = player.email.lower()
    is_allowed = rations.take(f"verify {address}", most=MOST_A_DAY) and rations.take(
        f"verify mailbox {_mailbox(address)}", most=MOST_A_DAY_TO_A_MAILBOX
    )
    kind = _VERIFY if is_allowed else _WITHHELD
    outbox.post([Notice(player=player, kind=kind.name, data={"address": player.email})])


def send_reset(player: Player) -> None:
    """Mail `links.reset_link` to the player's verified address."""
    # Using up the rations locks nobody out: they are new whenever the links already sent stop working.
    if rations.take(f"reset {player.pk} {player.password} {player.last_login}", most=MOST_A_DAY):
        outbox.post([Notice(player=player, kind=_RESET.name, data={"address": player.email})])


def address_verified(player: Player) -> None:
    """The player has just shown that their address works."""
    addresses.resume(player)


def _mailbox(address: str) -> str:
    """`a.da+1@example.org` and `ada+2@example.org` reach one person at many providers."""
    local, _, domain = address.rpartition("@")
    name = local.strip('"').partition("+")[0].replace(".", "")
    return f"{name}@{domain.replace('googlemail.', 'gmail.')}"


def _if_address_stands(notice: Notice, title: str, *, is_verified: bool) -> Summary | None:
    stands = (notice.player.email, notice.player.email_verified) == (notice.data["address"], is_verified)
    return Summary(title, "", "/settings") if stands else None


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
        lambda notice: _if_address_stands(notice, "Verify your address", is_verified=False),
        _write_verification,
        channels=[Channel.MAIL],
        series="verify",
        is_account_mail=True,
    )
)
_RESET = kinds.register(
    kinds.Kind(
        "reset_password",
        lambda notice: _if_address_stands(notice, "Reset your password", is_verified=True),
        _write_reset,
        channels=[Channel.MAIL],
        series="reset",
        is_account_mail=True,
    )
)
_WITHHELD = kinds.register(
    kinds.Kind("link_withheld", _summarise_withheld, channels=[Channel.INBOX], series="withheld")
)
