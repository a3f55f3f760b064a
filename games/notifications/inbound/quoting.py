"""Tells what the sender of a reply wrote from what their mail program quoted or appended."""

import re
from functools import cache
from itertools import islice
from typing import NamedTuple

from django.conf import settings
from django.utils import translation

from games.notifications.mail.messages import ending, openings, site_names

MAX_LINES = 2000
# What the sender wrote is looked at this far.
MAX_OWN_LINES = 200
# More than a chat message may have.
MAX_LINE_LENGTH = 1200

_MARKED = re.compile(r"[>|＞]")
# These have the same shape in any language: "----- Original Message -----", Outlook's rule, "From: …".
_RULE = re.compile(r"-{2,} ?[^\W\d][^\d-]{3,40}-{2,}$|_{20,}$")
# Some phones write the whole reply on one line.
_GLUED_RULE = re.compile(r"(?<=[^\s>-])-{8} [^\d\n-]{3,40} -{8}")
_FIELD = re.compile(r"\*?[^\W\d][^\d:：]{0,20}[:：]\*?(?: |(?<=：))")
_SITE = re.compile(rf"triapon|{re.escape(settings.SITE_NAME)}|@[\w-]+\.[a-z]{{2}}", re.IGNORECASE)
_DATED = re.compile(r"\b20\d\d|\d:\d\d|\b(?:wrote|schrieb|écrit|escribió|scritto|schreef)\b")
_SIGNATURE = re.compile(r"(?:--|—|__)$")
_COLONS = (":", "：")
_DATE = re.compile(r"\b20\d\d|\d:\d\d")
# What a mail program puts in place of a picture or a rule.
_FILLER = re.compile(r"\[(?:image|cid):.*\]$|[\ufffc=_*~-]+$")
_MORE_FOOTERS = (
    r"sent (?:from|with|via|using)|gesendet (?:mit|von)|diese nachricht wurde von"
    r"|von (?:meinem/meiner|meinem|meiner|outlook)(?=.{1,50} gesendet)"
    r"|outlook für \w+ (?:beziehen|herunterladen)"
    r"|envoyé (?:de mon|depuis|avec|à partir de)|(?:télécharger|obtenir) outlook pour"
    r"|inviato (?:dal?|con)|(?:scarica|ottieni) outlook per"
)
# All that a footer may go on with, where it shares a line with the sender's words.
_DEVICE = re.compile(
    r"(?:[ /.,-]|\b(?>(?:my|the|for|meine[mr]|mit|der|für|gesendet|mon|ma|pour|il|mio|per|de|"
    r"(?:galaxy|iphone|pixel|xperia|redmi|moto|lg|huawei|nokia|windows)(?: [a-z]?\d+\w?)?|ipad|ios"
    r"|android|samsung|xiaomi|blackberry|outlook|yahoo|proton|gmx|web|mail|app|secure|email|smartphone|phone"
    r"|t-mobile|[345]g|mobile|device|tablet|handy|gerät|appareil|téléphone|telefono|cellulare"
    r"|dispositivo)\b)"
    r"|<https?://\S+>)*",
    re.IGNORECASE,
)


class Written(NamedTuple):
    words: str
    # With any "Sent from my phone". It is kept, since an afterthought may stand in it.
    signature: str


def own_words(text: str) -> str:
    return written(text).words


def written(text: str) -> Written:
    """Quotes may stand above, below or between the sender's lines."""
    text = _GLUED_RULE.sub(r"\n\g<0>\n", text.replace("\ufeff", ""))
    lines = _unwrapped([line.strip()[:MAX_LINE_LENGTH] for line in text.splitlines()[:MAX_LINES]])
    passages: list[list[str]] = [[]]
    in_quote = False
    for at, line in enumerate(lines):
        if _MARKED.match(line):
            in_quote = in_quote and not _ends_quote(line)
        elif in_quote:
            in_quote = not _ends_quote(line)
        elif _begins_unmarked_quote(lines, at):
            in_quote = True
        elif not (_is_attribution(lines, at) or _is_spilled(lines, at) or _is_cut_link(lines, at)):
            passages[-1].append(line)
            continue
        if passages[-1]:
            passages.append([])
    words: list[str] = []
    signature: list[str] = []
    for passage in passages:
        if len(words) < MAX_OWN_LINES:
            _sort(passage, words, signature)
    return Written("\n".join(words), "\n".join(signature[:MAX_OWN_LINES]))


def _unwrapped(lines: list[str]) -> list[str]:
    """With each attribution on one line. Gmail breaks it before the address, or before "wrote:"."""
    for at in range(len(lines) - 1, 0, -1):
        line, above = lines[at], lines[at - 1]
        if _is_wrapped_attribution(above, line):
            lines[at - 1 : at + 1] = [f"{above} {line}"[-MAX_LINE_LENGTH:]]
    return lines


def _is_wrapped_attribution(above: str, line: str) -> bool:
    if not line.endswith(_COLONS) or above.endswith(_COLONS) or _MARKED.match(line) or _MARKED.match(above):
        return False
    if "@" in line:
        return bool(_DATE.search(above)) and not _DATE.search(line)
    return "@" in above and bool(_DATED.search(line) or len(line.split()) == 1)


def _ends_quote(line: str) -> bool:
    """Whether it holds the words of our footer that stand beside the address."""
    return any(words in line for words in _footer_words(site_names()))


@cache
def _footer_words(sites: tuple[str, ...]) -> frozenset[str]:
    """In every language, since the reader's may have changed."""
    found = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found |= {max(ending("\n", site).split("\n"), key=len).strip() for site in sites}
    return frozenset(found)


def _is_attribution(lines: list[str], at: int) -> bool:
    """As in "On 4 Jan 2027, at 09:30, Triapon <play@example.org> wrote:"."""
    line = lines[at]
    if not line.endswith(_COLONS):
        return False
    # The site's name alone may be a greeting: "Hi Triapon, my move:".
    following = next(filter(None, lines[at + 1 : at + 8]), "")
    is_above_quote = _MARKED.match(following) or following.lstrip("*").startswith(openings())
    return bool(_DATED.search(line) or (_SITE.search(line) and ("@" in line or is_above_quote)))


def _begins_unmarked_quote(lines: list[str], at: int) -> bool:
    line = lines[at]
    if not line:
        return False
    following = [each for each in lines[at + 1 : at + 8] if each]
    if _is_attribution(lines, at) or _RULE.match(line):
        return not (following and _MARKED.match(following[0]))
    is_header = _FIELD.match(line) and _SITE.search(line) and following and _FIELD.match(following[0])
    return bool(is_header) or line.lstrip("*").startswith(openings())


def _is_spilled(lines: list[str], at: int) -> bool:
    """Some programs wrap a long quoted line, and leave its end without a mark."""
    if not 0 < at < len(lines) - 1 or not _MARKED.match(lines[at - 1]) or not _MARKED.match(lines[at + 1]):
        return False
    # A line that may hold a move is given the benefit of the doubt.
    width = 68 if any(map(str.isdigit, lines[at])) else 64
    return len(lines[at - 1]) + len(lines[at].partition(" ")[0]) >= width


def _is_cut_link(lines: list[str], at: int) -> bool:
    """A quoted link may be wrapped at its hyphens, and a piece of its token can look like a hole."""
    first = at
    while (
        first > max(at - 8, 0) and "-" in lines[first - 1][-1:] + lines[first][:1] and " " not in lines[first]
    ):
        first -= 1
    is_quoted = _MARKED.match(lines[first]) or (first and _MARKED.match(lines[first - 1]))
    return bool(is_quoted) and "://" in lines[first].rpartition(" ")[2]


@cache
def _phrases(key: str) -> re.Pattern[str]:
    """The library's phrases in all its languages. Its parser would lose a move written below the quote."""
    from mailparser_reply.constants import MAIL_LANGUAGES

    found = (language.get(key) or [] for language in MAIL_LANGUAGES.values())
    patterns = (pattern for each in found for pattern in ([each] if isinstance(each, str) else each))
    own = [_MORE_FOOTERS] if key == "sent_from" else []
    return re.compile("|".join([*own, *(pattern.rstrip(",") for pattern in patterns)]), re.IGNORECASE)


def _sort(passage: list[str], words: list[str], signature: list[str]) -> None:
    """The signature begins at its mark or at a "Kind regards"."""
    lines = list(islice(filter(None, passage), MAX_OWN_LINES))
    for number, line in enumerate(lines):
        if _SIGNATURE.match(line) or (number and _phrases("signatures").fullmatch(line.rstrip(",.!"))):
            signature += lines[number:]
            return
        footer = _phrases("sent_from").search(line)
        # Any footer may stand below the first line, but only a known one on it, or in its place.
        if footer and ((words and not footer.start()) or _DEVICE.fullmatch(line, footer.end())):
            signature.append(line[footer.start() :])
            line = line[: footer.start()].strip()
        if line and not _FILLER.match(line):
            words.append(line)
