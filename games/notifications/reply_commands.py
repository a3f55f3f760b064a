"""The replies that a mail offers at its end. These fit any mail.

A command is translated only into a word that the reader of replies knows.
"""

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.notifications.content import Line, Section


def offered(*lines: Line) -> Section | None:
    """None if the site takes no replies."""
    return Section(_("You can reply"), lines) if lines and settings.REPLY_ADDRESS else None


def games() -> Line:
    return Line(pgettext("reply command", "games"), _("List your games"))


def vacation() -> Line:
    return Line(pgettext("reply command", "vacation 7 days"), _("Pause your clocks"))


def back() -> Line:
    return Line(pgettext("reply command", "back"), _("End your vacation"))


def all_commands() -> Line:
    return Line(pgettext("reply command", "help"), _("All that a reply can do"))
