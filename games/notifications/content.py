"""What a notice says, as plain text. Each channel gives it its own form, and does the escaping."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.conf import settings
from django.utils.translation import gettext as _


def link(path: str) -> str:
    return f"{settings.BASE_URL}{path}"


def open_site() -> str:
    """The button of a mail that leads to no page in particular."""
    return _("Open %(site)s") % {"site": settings.SITE_NAME}


@dataclass(frozen=True)
class Summary:
    """For the inbox, a push and a webhook. Quiet hours never hold a notice past its `deadline`."""

    title: str
    text: str
    path: str
    deadline: datetime | None = None
    facts: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Line:
    text: str
    detail: str = ""
    path: str = ""


@dataclass(frozen=True)
class Section:
    heading: str
    lines: Sequence[Line]


@dataclass(frozen=True)
class Picture:
    """`text` stands in for it in the plain part, and `description` where pictures are off."""

    png: bytes
    text: str
    description: str


@dataclass(frozen=True)
class Letter:
    """A mail. Its parts are shown in this order."""

    subject: str
    heading: str
    paragraphs: Sequence[str] = ()
    picture: Picture | None = None
    sections: Sequence[Section] = ()
    button: str = ""
    url: str = ""
    closing: str = ""

    # Shown above the heading, with the name of the site.
    about: str = ""
    reply_to: str = ""
    # The Message-ID of the player's mail, if this answers one.
    answers: str = ""
    # For account mail that goes elsewhere than to the player's present address.
    to: str = ""
    # Shown below the button.
    links: Sequence[Line] = ()
    # Shown below those, since it is long and matters less than the button.
    appendix: Sequence[Section] = ()
    # The replies that fit it, each with what it does. They are shown last.
    commands: Section | None = None
    # For account mail to somebody who has no settings: the link that stops more of it.
    unsubscribe: Line | None = None
