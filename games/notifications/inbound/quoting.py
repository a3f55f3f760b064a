"""Tells what the sender of a reply wrote from what their mail program quoted or appended."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice

from games.notifications.mail.messages import OPENING, ending

MAX_LINES = 2000
# What the sender wrote is looked at this far.
MAX_OWN_LINES = 40
MAX_LINE_LENGTH = 300

_MARKED = re.compile(r"[>|＞]")
# These have the same shape in any language: "----- Original Message -----", Outlook's rule, "From: …".
_RULE = re.compile(r"-{2,} ?[^\W\d][^\d-]{3,40}-{2,}$|_{20,}$")
# Some phones write the whole reply on one line.
_GLUED_RULE = re.compile(r"(?<=[^\s>-])-{8} [^\d\n-]{3,40} -{8}")
_FIELD = re.compile(r"\*?[^\W\d][^\d:：]{0,20}[:：]\*?(?: |(?<=：))")
_SITE = re.compile(r"triapon|@[\w-]+\.[a-z]{2}", re.IGNORECASE)
_DATED = re.compile(r"\b20\d\d|\d:\d\d|\b(?:wrote|schrieb|écrit|escribió|scritto|schreef)\b")
_SIGNATURE = re.compile(r"(?:--|—|__)$")


def own_words(text: str) -> str:
    """Quotes may stand above, below or between the sender's lines."""
    text = _GLUED_RULE.sub(r"\n\g<0>\n", text.replace("\ufeff", ""))
    lines = [line.strip()[:MAX_LINE_LENGTH] for line in text.splitlines()[:MAX_LINES]]
    passages: list[list[str]] = [[]]
    in_quote = False
    for at, line in enumerate(lines):
        if _MARKED.match(line):
            in_quote = in_quote and not _ends_quote(line)
        elif in_quote:
            in_quote = not _ends_quote(line)
        elif _begins_unmarked_quote(lines, at):
            in_quote = True
        elif not (_is_attribution(line) or _is_spilled(lines, at) or _is_cut_link(lines, at)):
            passages[-1].append(line)
            continue
        if passages[-1]:
            passages.append([])
    return "\n".join(islice(chain.from_iterable(map(_unsigned, passages)), MAX_OWN_LINES))


def _ends_quote(line: str) -> bool:
    """Whether it holds the words of our footer that stand beside the address."""
    return max(ending("\n").split("\n"), key=len).strip() in line


def _is_attribution(line: str) -> bool:
    """As in "On 4 Jan 2027, at 09:30, Triapon <play@example.org> wrote:"."""
    return line.endswith((":", "：")) and bool(_SITE.search(line) or _DATED.search(line))


def _begins_unmarked_quote(lines: list[str], at: int) -> bool:
    line = lines[at]
    if not line:
        return False
    following = [each for each in lines[at + 1 : at + 8] if each]
    if _is_attribution(line) or _RULE.match(line):
        return not (following and _MARKED.match(following[0]))
    is_header = _FIELD.match(line) and _SITE.search(line) and following and _FIELD.match(following[0])
    return bool(is_header) or line.lstrip("*").startswith(OPENING)


def _is_spilled(lines: list[str], at: int) -> bool:
    """Some programs wrap a long quoted line, and leave its end without a mark."""
    if not 0 < at < len(lines) - 1 or not _MARKED.match(lines[at - 1]) or not _MARKED.match(lines[at + 1]):
        return False
    return len(lines[at - 1]) + len(lines[at].partition(" ")[0]) >= 68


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
    return re.compile("|".join(pattern.rstrip(",") for pattern in patterns), re.IGNORECASE)


def _unsigned(passage: list[str]) -> Iterator[str]:
    """The lines above a signature or a "Kind regards", without any "Sent from my phone"."""
    for number, line in enumerate(filter(None, passage)):
        if _SIGNATURE.match(line) or (number and _phrases("signatures").fullmatch(line.rstrip(",.!"))):
            return
        if words := _phrases("sent_from").split(line, maxsplit=1)[0].strip():
            yield words
