"""Reading a member list, as spreadsheets save it and in any of the site's languages."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

from babel import Locale
from bs4.dammit import UnicodeDammit
from django.conf import settings

from games.engine.errors import quoted
from games.players import accounts, names
from games.players.addresses import read_email
from games.service import spreadsheets
from games.service.problems import Invalid
from games.text import Sentence
from games.text import clubs as texts
from games.text.refusals import clubs as refusals

MAX_BYTES = 200_000
MAX_PEOPLE = 1000

_HEADER_LANGUAGES = ("en", "de", "fr", "it")
# Without case, accents and anything but letters. The first that a list has counts.
_HEADINGS = {
    "address": (
        "e?mail(address|adresse)?",
        r"\w{0,14}(e?mail|courriel|elettronica|electronique)\w{0,8}",
        "address|adresse|indirizzo",
    ),
    "name": (
        "(full|display|member|player)name|nomcomplet|nomecompleto|nomecognome|nomeecognome|nominativo",
        "names?|nome?",
        "member|player|mitglied|spieler|membre|joueur|socio|giocatore",
    ),
    "first_name": ("(first|given|fore)name|vorname|prenom",),
    "last_name": ("(last|family|sur)name|nachname|familienname|nomdefamille|cognome",),
    "language": ("(preferred)?language|lang|locale|sprache|langue|lingua",),
    "time_zone": ("timezone|tz|zone|zeitzone|fuseau(horaire)?|fuso(orario)?",),
}
_NOTHING = ("", "-", "–", "—", "?", "n/a", "#n/a", "null")
# As in "Ada <ada@example.org>" and "mailto:ada@example.org".
_WRAPPED = re.compile(r"(?:([^<>]*)<)?(?:mailto:)?([^<>]*)>?", re.IGNORECASE)

Columns = dict[str, int]


@dataclass
class Person:
    """An empty language or time zone was not given, or is unknown. A person with a `fault` is left out."""

    line: int
    name: str = ""
    address: str = ""
    language: str = ""
    time_zone: str = ""
    notes: list[Sentence] = field(default_factory=list)
    fault: Sentence | None = None


def text_of(data: bytes) -> str:
    """Raises Invalid."""
    if spreadsheets.is_workbook(data):
        raise Invalid(refusals.LIST_IS_WORKBOOK)
    if len(data) > MAX_BYTES:
        raise Invalid(refusals.LIST_TOO_LARGE(most=MAX_BYTES))
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    # Old address programs pad their fields and files with these.
    return re.sub("[\0\x1a]", "", text)


def read(text: str) -> list[Person]:
    """Raises Invalid if the whole list is bad."""
    if len(text) > MAX_BYTES:
        raise Invalid(refusals.LIST_TOO_LARGE(most=MAX_BYTES))
    separator, first_line, header, columns = _layout(text)
    people = list[Person]()
    try:
        for line, cells in spreadsheets.records(text, separator):
            if line < first_line or _is_filler(cells) or cells == header:
                continue
            if len(people) == MAX_PEOPLE:
                raise Invalid(refusals.LIST_TOO_LONG(most=MAX_PEOPLE))
            people.append(_person(line, {key: _tidy(cells, at) for key, at in columns.items()}))
            if header and "".join(cells[len(header) :]).strip():
                people[-1].fault = refusals.TOO_MANY_CELLS()
    except spreadsheets.NotCsv as error:
        raise Invalid(refusals.LIST_NOT_CSV(line=error.line)) from None
    if not people:
        raise Invalid(refusals.LIST_EMPTY)
    return people


def write(people: Iterable[Person]) -> str:
    """What `read` gives back unchanged."""
    text = io.StringIO()
    rows = [(each.name, each.address, each.language, each.time_zone) for each in people]
    csv.writer(text).writerows([("name", "email", "language", "time zone"), *rows])
    return text.getvalue()


def _layout(text: str) -> tuple[str, int, list[str], Columns]:
    """The separator, the first line with people, the header if there is one, and the columns."""
    rows = spreadsheets.possible_headers(text)
    # A row with an address is no header, even if somebody in it is called Ismail.
    headed = [
        (sign, line + 1, cells, _columns(cells)) for sign, line, cells in rows if "@" not in "".join(cells)
    ]
    # With the wrong separator a whole row is one cell, so the reading that finds the most columns is right.
    if found := [each for each in headed if "address" in each[3]]:
        return max(found, key=lambda each: len(each[3]))
    bare = [(sign, line, cells) for sign, line, cells in rows if sum("@" in cell for cell in cells) == 1]
    if not bare:
        raise Invalid(refusals.LIST_NO_HEADER)
    separator, _, cells = max(bare, key=lambda each: (-each[1], len(each[2])))
    at = next(at for at, cell in enumerate(cells) if "@" in cell)
    if at > 1:
        raise Invalid(refusals.LIST_NO_HEADER)
    return separator, 1, [], {"address": at, "name": 1 - at, "language": 2, "time_zone": 3}


def _columns(cells: Sequence[str]) -> Columns:
    # "Language (optional)" is a language.
    plain = [re.sub(r"\(.*|[^a-z]", "", names.folded(cell[:100])) for cell in cells[:100]]
    found: Columns = {}
    for key, patterns in _HEADINGS.items():
        fitting = (at for each in patterns for at, word in enumerate(plain) if re.fullmatch(each, word))
        if (at := next(fitting, None)) is not None:
            found[key] = at
    return found


def _is_filler(cells: Sequence[str]) -> bool:
    """A blank row, a rule, or a comment."""
    text = "".join(cells).strip()
    return not re.search(r"\w", text) or (text.startswith(("#", "```")) and "@" not in text)


def _tidy(cells: Sequence[str], at: int) -> str:
    # Text that was copied from a web page or a chat brings invisible signs along.
    cell = re.sub("[\0\u200b\u200e\u200f\u202a-\u202e\ufeff]", "", cells[at]) if at < len(cells) else ""
    cell = " ".join(cell.split())
    return "" if cell.lower() in _NOTHING else cell


def _full_name(cells: dict[str, str]) -> str:
    """Beside "Vorname", "Name" is the surname. Beside "Cognome", "Nome" is the first name."""
    name = cells.get("name", "")
    first, last = cells.get("first_name", ""), cells.get("last_name", "")
    if first and last:
        return f"{first} {last}"
    return name if f" {first or last} " in f" {name} " else f"{first} {name} {last}".strip()


def _person(line: int, cells: dict[str, str]) -> Person:
    wrapped = _WRAPPED.fullmatch(cells["address"][:1000])
    given_name, address = wrapped.groups("") if wrapped else ("", cells["address"])
    name = _full_name(cells) or given_name.strip(' "')
    person = Person(line, name[: names.MAX_LENGTH], address[:300].strip(" ';,"))
    if text := cells.get("language", "")[:100]:
        person.language = _language(text)
        person.notes += [] if person.language else [texts.UNKNOWN_LANGUAGE(text=quoted(text))]
    if text := cells.get("time_zone", "")[:100]:
        person.time_zone = _zones().get(names.folded(text).replace(" / ", "/").replace(" ", "_"), "")
        person.notes += [] if person.time_zone else [texts.UNKNOWN_ZONE(text=quoted(text))]
    try:
        person.address = read_email(person.address)
        if not person.address:
            raise Invalid(refusals.NO_ADDRESS)
        person.name = names.read_display_name(name)
    except Invalid as problem:
        person.fault = problem.sentence
    return person


def _language(text: str) -> str:
    """Also from "de-CH" and "Deutsch (Schweiz)"."""
    return _languages().get(re.split(r"[-_ (]", names.folded(text))[0], "")


@cache
def _languages() -> dict[str, str]:
    """The site's, by code and by name. Swiss lists have D, F, I and E."""
    found = {code[0]: code for code in _HEADER_LANGUAGES}
    for code, _ in settings.LANGUAGES:
        called = (Locale(reader).languages.get(code, code) for reader in _HEADER_LANGUAGES)
        found |= dict.fromkeys((code, *map(names.folded, called)), code)
    return found


@cache
def _zones() -> dict[str, str]:
    """By name, and by city where that leaves no doubt."""
    zones, cities = accounts.time_zones(), dict[str, str]()
    for key, zone in zones.items():
        city = key.rpartition("/")[2]
        # "GMT+1" would find Etc/GMT+1, which is an hour behind.
        if not key.startswith("etc/"):
            cities[city] = "" if city in cities else zone
    return cities | zones
