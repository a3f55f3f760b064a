"""The kinds of notice. Each app registers its own in its `tasks` module, which every process imports."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q
from django_stubs_ext import StrOrPromise

from games.notifications.content import Letter, Summary
from games.notifications.models import Channel, Notice, Preferences

# These make a phone ring, so waiting, batching, quiet hours and muting apply to them.
LOUD = (Channel.MAIL, Channel.PUSH)


@dataclass(frozen=True)
class Kind:
    name: str
    # Asked again before each try. None means that the notice is no longer true.
    summarise: Callable[[Notice], Summary | None]
    # Given the notice, and the rest of its batch. None means that there is nothing left to say.
    write: Callable[[Sequence[Notice]], Letter | None] | None = None
    # A kind with a label is listed in the settings. One without is sent whatever they say.
    label: StrOrPromise = ""
    channels: Collection[Channel] = tuple(Channel)
    off_by_default: Collection[Channel] = ()
    # Within a topic, a notice replaces the unsent ones of its series, and their entries in the inbox.
    series: str = ""
    # Instead of replacing unsent mail, it goes out in the same mail.
    is_batched: bool = False
    wait: Callable[[Notice, Preferences], timedelta] | None = None
    # Picks out notices that are no longer true, where the database can tell. The inbox hides them.
    lapsed: Q | None = None
    # Its mail is kept while the address is unverified or suspended.
    waits_for_address: bool = False
    # Its mail is about the account: it needs no working address, and has no footer.
    is_account_mail: bool = False
    # Its "Unsubscribe" stops mail of this kind alone, so that nobody loses their reminders over it.
    has_own_unsubscribe: bool = False
    # Its mail has the link "Mute this game", for its topic.
    offers_mute: bool = True
    # Summarises many notices for the inbox, in a fixed number of queries; kinds that share it share a call.
    # Without it, `summarise` is asked for each.
    for_inbox: Callable[[Sequence[Notice]], Sequence[Summary | None]] | None = None
    # Reads what `summarise` and `write` will need for many notices at once, into each one's `loaded`.
    preload: Callable[[Sequence[Notice]], None] | None = None


_kinds: dict[str, Kind] = {}
_hidden: list[Q] = []


def register(kind: Kind) -> Kind:
    _kinds[kind.name] = kind
    return kind


def hide(notices: Q) -> None:
    """As `Kind.lapsed`, for a rule that spans kinds."""
    _hidden.append(notices)


def kind_of(notice: Notice) -> Kind:
    return _kinds[notice.kind]


def find(name: str) -> Kind | None:
    return _kinds.get(name)


def optional_kinds() -> list[Kind]:
    return [kind for kind in _kinds.values() if kind.label]


def series_of(kind: Kind) -> list[str]:
    return [other.name for other in _kinds.values() if kind.series and other.series == kind.series]


def lapsed() -> Q:
    found = Q(pk__in=[])
    for notices in _hidden:
        found |= notices
    names = defaultdict(list)
    for kind in _kinds.values():
        if kind.lapsed:
            names[kind.lapsed].append(kind.name)
    for condition, sharing in names.items():
        found |= Q(kind__in=sharing) & condition
    return found
