"""Refusals about notification settings, webhooks, push, calendars and unsubscribe links."""

from games.text.sentences import Wording

BAD_LEAD = Wording(
    "notifications.bad_lead",
    "%(text)s is not a lead time: write a share of the clock, such as 10%%, "
    "or a time of up to %(days)s days, such as 30m, 12h or 2d",
)
HALF_QUIET_HOURS = Wording(
    "notifications.half_quiet_hours",
    "quiet hours need both quiet_from and quiet_until, or neither",
    for_players=Wording(
        "notifications.half_quiet_hours.players", "quiet hours need both a start and an end, or neither"
    ),
)
EMPTY_QUIET_HOURS = Wording("notifications.empty_quiet_hours", "quiet hours cannot end when they begin")
NO_SUCH_KIND = Wording(
    "notifications.no_such_kind", "%(text)s is not a kind of notice: choose from %(kinds)s"
)
NO_SUCH_CHANNEL = Wording("notifications.no_such_channel", "%(kind)s goes by %(channels)s, not by %(text)s")
TOO_MANY_WEBHOOKS = Wording(
    "notifications.too_many_webhooks", "you can have at most %(most)s webhooks: remove one first"
)
NO_SUCH_ENDPOINT = Wording("notifications.no_such_endpoint", "you have no such webhook or subscription")
BAD_PUSH_KEYS = Wording(
    "notifications.bad_push_keys",
    "these are not a push subscription's keys: send them as the browser gives them",
)
BAD_LINK = Wording("notifications.bad_link", "this link is incomplete, or its account is gone")
NO_SUCH_CALENDAR = Wording("notifications.no_such_calendar", "there is no such calendar")
CALENDAR_MOVED = Wording("notifications.calendar_moved", "this calendar has a new address")
BAD_URL = Wording("notifications.bad_url", "write the whole address, such as https://example.org/hook")
URL_WITH_LOGIN = Wording("notifications.url_with_login", "the address may not hold a user name or a password")
PRIVATE_URL = Wording(
    "notifications.private_url", "%(host)s is a private address, and this site sends only to public ones"
)
