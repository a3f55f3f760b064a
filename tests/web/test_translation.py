import html
import re
import struct
from pathlib import Path

import pytest

import triapon_site.web
from triapon_site.web import languages

TEMPLATES = Path(triapon_site.web.__file__).parent / "templates"
MARKED = r"\{% block layout %\}\w+|\{% blocktranslate.*?endblocktranslate %\}|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}"


def test_no_template_has_words_that_are_not_marked_for_translation():
    for path in TEMPLATES.rglob("*.html"):
        bare = re.sub(MARKED, "", path.read_text(), flags=re.DOTALL)
        spoken = re.findall(r'(?:aria-label|title|placeholder|alt|data-ask|data-done)="([^"]*)"', bare)
        text = html.unescape(" ".join([re.sub(r"<[^>]*>", " ", bare), *spoken]))
        assert set(re.findall(r"[A-Za-z]{2,}", text)) <= {"Triapon", "https"}, path


def compiled(messages):
    """A .mo file, so that the test needs no gettext tools."""
    pairs = sorted({"": "Content-Type: text/plain; charset=UTF-8\n", **messages}.items())
    texts = [pair[side].encode() for side in (0, 1) for pair in pairs]
    start, table = 28 + 8 * len(texts), b""
    for text in texts:
        table, start = table + struct.pack("<II", len(text), start), start + len(text) + 1
    head = struct.pack("<7I", 0x950412DE, 0, len(pairs), 28, 28 + 8 * len(pairs), 0, 0)
    return head + table + b"".join(text + b"\0" for text in texts)


@pytest.fixture
def german(settings, tmp_path):
    folder = tmp_path / "de" / "LC_MESSAGES"
    folder.mkdir(parents=True)
    (folder / "django.mo").write_bytes(compiled({"The rules": "Die Regeln"}))
    (folder / "djangojs.mo").write_bytes(compiled({"Copied.": "Kopiert."}))
    settings.LOCALE_PATHS = [tmp_path]
    caches = (languages.translated, languages.module_catalogue)
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()


def test_a_catalogue_is_used_for_those_who_ask_for_its_language(pages, german):
    page = pages().get("/rules", headers={"Accept-Language": "de-CH, en;q=0.5"}).text
    assert all(text in page for text in ('lang="de"', "Die Regeln", '"Copied.": "Kopiert."'))
    assert '<html lang="en"' in pages().get("/rules", headers={"Accept-Language": "fr"}).text
