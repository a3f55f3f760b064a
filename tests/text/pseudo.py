"""A language in which every letter is Cyrillic, so that a Latin word has not been through gettext."""

import re
import string
from html.parser import HTMLParser

_LETTERS = {
    ord(letter): first + at
    for letters, first in ((string.ascii_lowercase, 0x430), (string.ascii_uppercase, 0x410))
    for at, letter in enumerate(letters)
}
_KEPT = re.compile(r"(%(?:\(\w+\))?[-+.\d]*[a-z%]|\{\w*\}|<[^>]*>|&\w+;)")
_NO_WORDS = re.compile(
    r"""(https?://|webcal://|mailto:)\S* | \S+@\S+ | \b[A-Z][a-z]+(/[\w+-]+)+   # links, addresses, time zones
      | [.ryb#]+(/[.ryb#]+){8}\ [ryb]\ [\d,]+\ \d+\ \w+                       # a position
      | English|Deutsch|Français|Italiano                                     # each in its own words
      | \bguest-\w+ | \b\w*\d\w*""",  # guests, holes, moves and keys
    re.VERBOSE,
)
NAMES = {"Triapon", "UTC", "ada", "ben", "cleo", "dan"}
FOR_PROGRAMS = ("Authorization: Bearer", "min_rating", "quiet_from", "resign:r", "timeout:r", "bot:1")


def translate(message):
    parts = _KEPT.split(message.rpartition("\x04")[2])
    return "".join(part if at % 2 else part.translate(_LETTERS) for at, part in enumerate(parts))


class _Reader(HTMLParser):
    SPOKEN = ("aria-label", "title", "placeholder", "alt", "data-ask", "data-done")

    def __init__(self):
        super().__init__()
        self.texts, self.tag = [], None

    def handle_starttag(self, tag, attrs):
        self.tag, given = tag, dict(attrs)
        self.texts += [given.get(name) or "" for name in self.SPOKEN]
        if tag == "meta" and re.search(
            "title|description|alt", given.get("name") or given.get("property", "")
        ):
            self.texts.append(given["content"])

    def handle_endtag(self, tag):
        self.tag = None

    def handle_data(self, data):
        if self.tag not in ("script", "style"):
            self.texts.append(data)


def shown(html):
    """What a reader sees or hears of a page."""
    reader = _Reader()
    reader.feed(html)
    return "\n".join(reader.texts)


def faults(text, allowed=()):
    """The words that were not translated, and whatever is meant for programs."""
    words = set(re.findall(r"[A-Za-z]{2,}", _NO_WORDS.sub(" ", text))) - NAMES - set(allowed)
    return sorted(words) + [term for term in FOR_PROGRAMS if term in text or translate(term) in text]
