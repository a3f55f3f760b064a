"""What stands below a reply's first line: words for the others, a signature, or second thoughts."""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile

from games.engine.board import HOLE_NAMED
from games.play.mail_commands import vocabulary as words
from games.play.mail_commands.vocabulary import fold

_HOLE = re.compile(r"(?<![a-wyz0-9])[a-i][1-9](?![0-9a-wyz])|(?<=[a-i][1-9])[a-i][1-9]\b")
_LINK = re.compile(r"(?<!\S)(?:\S*?(?:://|www\.)|[^\s@]++@[\w-]++\.[a-z])\S*")
_COURTESY = re.compile(rf"(?:{words.COURTESY}\W*+){{1,4}}")
_CORRECTION = re.compile(rf"\b{words.CORRECTION}\b")
_RETRACTION = re.compile(rf"^\W*(?:p\.? ?s\b\W*)?{words.HESITATION}\b|\b{words.RETRACTION}\b")
_CONDITION = re.compile(rf"\W*{words.CONDITION}\b|\?")
_SEQUEL = re.compile(rf"\W*{words.SEQUEL}\b")
_MISGIVING = re.compile(rf"\b{words.MISGIVING}\b(?!-)|^\w+ ?\?")
_CAPITAL_SEQUEL = re.compile(rf"\W*{words.CAPITAL_SEQUEL}\b")
_ABOUT_THE_MOVE = re.compile(rf"\b{words.ABOUT_THE_MOVE}\b|[❌🚫⛔✋🛑🤔❓]")
_REFERENCE = re.compile(rf"\b{words.REFERENCE}\b")
_DENIAL = re.compile(rf"\b{words.DENIAL}\b|\?")
_CLAUSE = re.compile(r"[^,.;:!?]+\??")
# It would be a hole, or the end of one, but for a slip of the finger.
_NEAR_HOLE = re.compile(r"\b[a-z][0-9]\b")
_SPACED_HOLE = re.compile(r"\W*(?:[a-i][ -])?[1-9]\W*")
_REASSURANCE = re.compile(rf"\b{words.REASSURANCE}\b")
_PERSONAL = re.compile(r"^p\.? ?s\b|\b(?:i am|i have|i will|i'm|i'd|i'll|i've|ich|je|j'ai|io|sono)\b")
_SMALL_PRINT = re.compile(
    r"\W*(?:this (?:e-?mail|message)|diese (?:e-?mail|nachricht)|ce (?:message|courriel)|questo messaggio"
    r"|questa e-?mail|confidential|disclaimer|vertraulich|virus-?fre[ei]|sans virus|privo di virus)"
)
# A longer line of a signature is small print, with its "ignore this" and "do not".
_SHORT = 60
_FEW_WORDS = 4


def holes_in(line: str) -> list[str]:
    return [name for name in _HOLE.findall(_LINK.sub(" ", fold(line))) if name in HOLE_NAMED]


def split(lines: Sequence[str], names: Collection[str]) -> tuple[list[str], list[str]]:
    """What the sender has to say, and their signature, which begins with a name or small print."""
    said: list[str] = []
    signature: list[str] = []
    for line in lines:
        text = fold(line)
        if is_personal(line):
            said.append(line)
        elif signature or begins_signature(line, names) or _is_label(line):
            signature.append(line)
        elif not _COURTESY.fullmatch(text):
            said.append(line)
    return said, signature


def is_personal(line: str) -> bool:
    """Whether it was written for this mail, wherever it stands."""
    return bool(_PERSONAL.search(fold(line)))


def begins_signature(line: str, names: Collection[str]) -> bool:
    text = fold(line)
    return text.strip("-~/ .") in names or bool(_SMALL_PRINT.match(text))


def _is_label(line: str) -> bool:
    """As "Ada", "Cheers, Ada", "Building: C3" and "A1 Telecom AG" are, and no sentence is."""
    courtesy = _COURTESY.match(text := fold(line))
    parts = re.findall(r"[^\W\d_]{2,}", _LINK.sub("", line))
    if courtesy and courtesy.end() == len(text):
        return False
    if courtesy:
        parts = parts[len(courtesy[0].split()) :]
    if _ABOUT_THE_MOVE.match(text):
        return False
    if line.endswith(("!", "?")) or (line.isupper() and len(parts) > 2) or _CORRECTION.search(text):
        return False
    if len(parts) == 1 and holes_in(line):
        return bool(
            re.match(r"(?:room|building|office|floor|raum|buro|gebaude|bureau|salle|ufficio)\b", text)
        )
    return all(part[0].isupper() for part in parts) and bool(parts or not holes_in(line))


def corrects(line: str) -> bool:
    """Whether it names a hole with a word such as "no" or "rather"."""
    return bool(holes_in(line) and _CORRECTION.search(fold(line)))


def _has_misgiving(line: str, most_words: int) -> bool:
    text = _REASSURANCE.sub("", _LINK.sub("", fold(line)))
    is_short = len(re.findall(r"[\w'-]+", text)) <= most_words
    return bool(_SPACED_HOLE.fullmatch(text) or (is_short and _MISGIVING.search(text)))


def _is_about_the_move(line: str) -> bool:
    text = _REASSURANCE.sub("", _LINK.sub("", fold(line)))
    if _ABOUT_THE_MOVE.search(text) or (_NEAR_HOLE.search(text) and _CORRECTION.search(text)):
        return True
    return any(_REFERENCE.search(each) and _DENIAL.search(each) for each in _CLAUSE.findall(text))


def wavers(said: Sequence[str], signature: Sequence[str]) -> bool:
    """Whether a condition, a few uneasy words or words about the move follow, and so hold it back."""
    if said:
        text = _REASSURANCE.sub("", fold(said[0]))
        sequel = _CAPITAL_SEQUEL if said[0][0].isupper() else _SEQUEL
        if _CONDITION.match(text) or sequel.match(text) or any(map(_is_about_the_move, said)):
            return True
    # A signature has its "Bad Ragaz" and "Think before you print", and small print may end in a short line.
    own = takewhile(lambda line: len(line) <= _SHORT and not _SMALL_PRINT.match(fold(line)), signature)
    return any(_has_misgiving(line, _FEW_WORDS) for line in said) or any(
        _has_misgiving(line, 1 if _is_label(line) else _FEW_WORDS - 1) for line in own
    )


def casts_doubt(said: Sequence[str], signature: Sequence[str], holes: Collection[str]) -> bool:
    """Whether the sender may have thought better of a first line that names `holes`."""
    if any(not set(holes_in(line)) <= set(holes) for line in said):
        return True
    short = [line for line in signature if len(line) <= _SHORT]
    # An address has its "C3" in capitals, or in a line of few words.
    if any(len(line.split()) > 3 and set(_HOLE.findall(_LINK.sub(" ", line))) - set(holes) for line in short):
        return True
    return any(corrects(line) or _RETRACTION.search(fold(line)) for line in (*said, *short))
