"""A sentence as data: declared once, given values, and rendered in the language of whoever reads it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from babel import dates
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import get_language, npgettext, pgettext, to_locale

from games.engine import Colour, RulesError, messages

DECLARED: dict[str, "Wording"] = {}
_PLACEHOLDER = re.compile(r"%\((\w+)\)s")


class Wording:
    """The English of a sentence, under a code that is stored and so never changes.

    Call it with the values: `Wording("game.won", "%(name)s won.")(name="ann")`. Where the text names
    a header or a field of the API, `for_players` is what pages and mails say instead.
    """

    def __init__(self, code: str, english: str, *, for_players: "Wording | None" = None) -> None:
        if DECLARED.setdefault(code, self).__dict__.get("english", english) != english:
            raise ValueError(f"two sentences have the code {code}")
        self.code, self.english, self.for_players = code, english, for_players
        self.needs = frozenset(_PLACEHOLDER.findall(english))
        if for_players:
            self.needs |= for_players.needs

    def __call__(self, **values: object) -> "Sentence":
        if missing := self.needs - values.keys():
            raise TypeError(f"{self.code} needs {', '.join(sorted(missing))}")
        return Sentence(self, values)

    def __str__(self) -> str:
        return str(self())

    def __reduce__(self) -> tuple[object, ...]:
        return _declared, (self.code,)

    def translated(self, values: Mapping[str, object]) -> str:
        return pgettext(self.code, self.english)


def _declared(code: str) -> Wording:
    return DECLARED[code]


class Plural(Wording):
    """A wording that depends on its value `count`."""

    def __init__(self, code: str, english: str, plural: str, *, for_players: Wording | None = None) -> None:
        super().__init__(code, english, for_players=for_players)
        self.plural = plural
        self.needs |= {"count", *_PLACEHOLDER.findall(plural)}

    def translated(self, values: Mapping[str, object]) -> str:
        count = values["count"]
        assert isinstance(count, int)
        return npgettext(self.code, self.english, self.plural, count)


class _Untranslated(Wording):
    def translated(self, values: Mapping[str, object]) -> str:
        return self.english


@dataclass(frozen=True)
class Sentence:
    """`str()` renders it, in the active language and time zone."""

    wording: Wording
    values: Mapping[str, object]

    @property
    def code(self) -> str:
        return self.wording.code

    def __str__(self) -> str:
        return self.render()

    def render(self, *, for_players: bool = False) -> str:
        wording = (for_players and self.wording.for_players) or self.wording
        return wording.translated(self.values) % _Shown(self.values, for_players)

    def for_players(self) -> str:
        """As it stands alone on a page or in a mail: in a player's words, with a capital and a full stop."""
        return punctuated(self.render(for_players=True))


@dataclass(frozen=True)
class _Shown:
    """What fills the placeholders. A translation may decline a colour: `%(colour:rote|gelbe|blaue)s`."""

    values: Mapping[str, object]
    for_players: bool

    def __getitem__(self, placeholder: str) -> str:
        name, _, forms = placeholder.partition(":")
        value = self.values[name]
        if forms and isinstance(value, Colour):
            return forms.split("|")[value]
        if forms and isinstance(value, Sentence) and value.wording in _COLOURS:
            return forms.split("|")[_COLOURS.index(value.wording)]
        return _shown(value, self.for_players)


Text = Sentence | Wording | RulesError | str

_VERBATIM = _Untranslated("verbatim", "%(text)s")
_RULES = {
    phrase: Wording(phrase.code, phrase.english)
    for phrase in vars(messages).values()
    if isinstance(phrase, messages.Phrase)
}


def as_sentence(text: Text) -> Sentence:
    """A plain string is shown as it is."""
    if isinstance(text, Sentence):
        return text
    if isinstance(text, Wording):
        return text()
    if isinstance(text, RulesError):
        # Outside the engine, such an error may be raised with a sentence.
        return as_sentence(text.args[0] if text.args and isinstance(text.args[0], Text) else str(text))
    if isinstance(text, messages.Message):
        return Sentence(_RULES[text.phrase], text.values)
    return _VERBATIM(text=str(text))


def punctuated(text: str) -> str:
    """With a capital and a full stop. A hole's name keeps its small letter."""
    start = text[:1] if text[1:2].isdigit() else text[:1].upper()
    return start + text[1:] + ("" if text.endswith((".", "?", "!", "…")) else ".")


# Lists

_AND = Wording("list.and", "%(others)s and %(last)s")
_OR = Wording("list.or", "%(others)s or %(last)s")
_LABEL = Wording("label", "%(text)s:")
_SENTENCES = _Untranslated("list.sentences", "%(first)s %(rest)s")
_LINES = _Untranslated("list.lines", "%(first)s\n%(rest)s")


def as_label(text: object) -> Sentence:
    """With its colon, before which French has a space."""
    return _LABEL(text=text)


def comma_list(items: Iterable[object]) -> Sentence:
    """As in "a, b, c"."""
    return _VERBATIM(text=list(items))


def _listed(wording: Wording, items: list[object]) -> Sentence:
    return wording(others=items[:-1], last=items[-1]) if len(items) > 1 else comma_list(items)


def all_of(items: Iterable[object]) -> Sentence:
    """As in "a, b and c"."""
    return _listed(_AND, list(items))


def one_of(items: Iterable[object]) -> Sentence:
    """As in "a, b or c"."""
    return _listed(_OR, list(items))


def paragraph(*sentences: Text | None) -> Sentence:
    """Whole sentences, one after another. Those that are None or "" are left out."""
    first, *rest = [sentence for sentence in sentences if sentence] or [""]
    return _SENTENCES(first=first, rest=paragraph(*rest)) if rest else as_sentence(first)


def paragraphs(first: Sentence, *rest: Sentence) -> Sentence:
    """Each on a line of its own."""
    return _LINES(first=first, rest=paragraphs(*rest)) if rest else first


# Values

_COLOURS = (Wording("colour.red", "Red"), Wording("colour.yellow", "Yellow"), Wording("colour.blue", "Blue"))
_UNITS = (
    (86400, Plural("duration.days", "%(count)s day", "%(count)s days")),
    (3600, Plural("duration.hours", "%(count)s hour", "%(count)s hours")),
    (60, Plural("duration.minutes", "%(count)s minute", "%(count)s minutes")),
    (1, Plural("duration.seconds", "%(count)s second", "%(count)s seconds")),
)
_TWO_UNITS = Wording("duration.two_units", "%(larger)s %(smaller)s")
# Translators: the first of a month, in a date.
_FIRST_DAY = Wording("date.first_day", "1")
_MOMENT = Wording("moment", "%(weekday)s %(day)s %(month)s, %(time)s (%(zone)s)")


def colour_name(colour: Colour) -> Sentence:
    return _COLOURS[colour]()


def duration(length: timedelta | float) -> Sentence:
    """A length, or so many seconds, in its largest unit and the next: "2 days 23 hours"."""
    left = max(round(length.total_seconds() if isinstance(length, timedelta) else length), 0)
    parts: list[Sentence | None] = []
    for size, unit in _UNITS:
        count, left = divmod(left, size)
        if count or parts:
            parts.append(unit(count=count) if count else None)
    larger, smaller, *_ = *parts, None, None
    if larger and smaller:
        return _TWO_UNITS(larger=larger, smaller=smaller)
    return larger or _UNITS[-1][1](count=0)


def calendar_name(day: date, pattern: str) -> str:
    """A month or weekday, by its CLDR pattern. Django gives French and Italian ones a capital."""
    return dates.format_date(day, pattern, to_locale(get_language() or "en"))


def date_parts(when: date, *, is_brief: bool = False) -> dict[str, object]:
    """The values for a wording that writes a date. A moment is taken in the active time zone."""
    if isinstance(when, datetime):
        when = timezone.localtime(when)
    weekday, month = (calendar_name(when, letter * (3 if is_brief else 4)) for letter in "EM")
    day = _FIRST_DAY if when.day == 1 else when.day
    return {"weekday": weekday, "day": day, "month": month, "year": when.year, "time": f"{when:%H:%M}"}


def moment_in_active_zone(at: datetime) -> Sentence:
    return _MOMENT(**date_parts(at), zone=timezone.get_current_timezone_name())


def _shown(value: object, for_players: bool) -> str:
    match value:
        case Sentence() | Wording() | RulesError() | messages.Message():
            return as_sentence(value).render(for_players=for_players)
        case Colour():
            return str(colour_name(value))
        case timedelta():
            return str(duration(value))
        case datetime():
            return str(moment_in_active_zone(value))
        case float():
            return number_format(value)
        case list():
            return ", ".join(_shown(item, for_players) for item in value)
    return str(value)
