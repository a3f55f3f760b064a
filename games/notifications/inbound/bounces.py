"""A relay accepts every address, and reports a refusal later, by mail (RFC 3464)."""

import re

from games.notifications import addresses
from games.notifications.channels import Refused, mail, stable_id
from games.notifications.inbound.incoming import Incoming, Unreadable
from games.notifications.models import Delivery

_OUR_ID = re.compile(r"<(([0-9]{1,18})-[0-9a-f]{20})@")


def note(report: Incoming) -> None:
    """Suspend the address, if the report is final and shows a Message-ID that only we and it have seen."""
    try:
        parts = list(report.whole().walk())
    except Unreadable:
        return
    quoted = (
        str(part.get_payload() if part.get_content_type() == "text/rfc822-headers" else part["Message-ID"])
        for part in parts[1:]
    )
    found = next(filter(None, map(_OUR_ID.search, quoted)), None)
    delivery = found and Delivery.objects.select_related("notice__player").filter(pk=found[2]).first()
    if not found or not delivery or stable_id(delivery) != found[1]:
        return
    player = delivery.notice.player
    for part in parts:
        action, recipient, status, words = (
            str(part.get(name, "")).rpartition(";")[2].strip()
            for name in ("Action", "Final-Recipient", "Status", "Diagnostic-Code")
        )
        is_failure = action.lower() == "failed" and status.startswith("5.")
        if (
            is_failure
            and recipient.lower() == player.email.lower()
            and mail.is_final(f"550 {status} {words}")
        ):
            addresses.suspend(player=player, address=player.email, reason=str(Refused(words or status)))
