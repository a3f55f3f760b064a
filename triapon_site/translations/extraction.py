"""Finds what players read in the Python, the templates and the scripts."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract
from django.utils.translation.template import templatize

PACKAGES = ("games", "puzzles", "triapon_site")
# Django reads the first, and js/text.js the second.
DOMAINS = {"django": (".py", ".html"), "djangojs": (".js",)}

_IN_CONTEXT, _PLURAL_IN_CONTEXT = ((1, "c"), 2), ((1, "c"), 2, 3)
KEYWORDS: dict[str, Any] = {
    **dict.fromkeys(("_", "gettext", "gettext_lazy", "gettext_noop")),
    **dict.fromkeys(("ngettext", "ngettext_lazy"), (1, 2)),
    **dict.fromkeys(("pgettext", "pgettext_lazy", "Wording", "Phrase"), _IN_CONTEXT),
    **dict.fromkeys(("npgettext", "npgettext_lazy", "Plural"), _PLURAL_IN_CONTEXT),
}


def _found_in(path: Path) -> Iterator[tuple[int, Any, list[str], str | None]]:
    source = path.read_text(encoding="utf-8")
    if not any(mark in source for mark in ("gettext", "translat", "_(", "Wording(", "Phrase(", "Plural(")):
        return
    if path.suffix == ".html":
        # This gives Python, but for its indentation.
        source = "\n".join(line.strip() for line in templatize(source).splitlines())
    method = "javascript" if path.suffix == ".js" else "python"
    options = {"parse_template_string": True}
    yield from extract(method, BytesIO(source.encode()), KEYWORDS, ["Translators:"], options)


def template(root: Path, domain: str) -> Catalog:
    """Every message, with the files that have it but not the lines, which would change with each edit."""
    found = Catalog()
    paths = (path for package in PACKAGES for path in (root / package).rglob("*.*"))
    for path in sorted(path for path in paths if path.suffix in DOMAINS[domain]):
        place = (path.relative_to(root).as_posix(), None)
        for _line, english, comments, context in _found_in(path):
            found.add(english, locations=[place], auto_comments=comments, context=context)  # type: ignore[list-item]
    return found
