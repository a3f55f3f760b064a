"""The accounts' sweep steps."""

from games.service import sweep
from triapon_site.accounts import addresses, deletion


@sweep.step
def erase_deleted_accounts() -> None:
    deletion.queue_due()


@sweep.step
def forget_former_addresses() -> None:
    addresses.forget_expired()
