"""The imprint and the privacy page: Markdown files that the operator puts into `settings.PAGES_DIR`."""

from pathlib import Path

from django.conf import settings
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _
from markdown_it import MarkdownIt

from games.play.game.records import decode_file

TITLES = {"imprint": _("Imprint"), "privacy": _("Privacy")}

# The lines of a postal address have to stay lines.
_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")


def file_of(name: str) -> Path | None:
    """In the reader's language if there is one, and else in any: the law may ask for the page."""
    endings = (f".{translation.get_language()}", "", *(f".{code}" for code, _name in settings.LANGUAGES))
    return next(filter(Path.is_file, (settings.PAGES_DIR / f"{name}{each}.md" for each in endings)), None)


def supplied() -> list[tuple[str, str]]:
    """Each page's route and title."""
    return [(name, str(title)) for name, title in TITLES.items() if file_of(name)]


def as_html(file: Path) -> SafeString:
    html: str = _markdown.render(decode_file(file.read_bytes()))
    return mark_safe(html)
