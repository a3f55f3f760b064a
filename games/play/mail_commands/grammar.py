"""Reads a reply. A move cannot be taken back, so it counts only if the grammar accounts for its whole line.

line = [greeting] {opener} ([lead-in] (move | list) | command) {courtesy}
move = [from] HOLE [to HOLE] [takes HOLE] [blocks HOLE]
list = HOLE else HOLE {else HOLE}
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from games.engine import MalformedMove, Move, read_hole
from games.play.mail_commands import remarks
from games.play.mail_commands import vocabulary as words
from games.play.mail_commands.vocabulary import Command, fold

MAX_LINE_LENGTH = 400

HOLE = r"[a-z][0-9]{1,2}"
STEP_SIGN = rf"(?: ?(?:-+ ?>?|=?>|➡|to) ?| {words.TO} | ?)"

# No "?" and no "...", which show doubt.
_GAP = r"(?:[ ,;:!-]|\.(?!\.))"
_END = r"(?:[ ,;!]|\.(?!\.))*"
_OPENING = rf"(?:{words.OPENER}{_GAP}+){{0,3}}"
_LEAD_IN = rf"{words.LEAD_IN}(?: {words.NOW})?(?: {words.MARBLE})?"
_CLOSING = rf"(?:{_GAP}*(?:(?<![a-z0-9])|(?![a-z0-9]))(?:(?:and|und|et|e) )?{words.COURTESY}){{0,4}}{_END}"
_TARGET = rf"(?: {words.MARBLE})?(?: {words.TO})?"
_MOVE = (
    rf"(?:(?:{words.FROM} |{words.TO} )?(?P<origin>{HOLE}){STEP_SIGN}|{words.TO} )?(?P<to>{HOLE})"
    rf"(?:(?:,? ?[x*:] ?|[,.;]? {words.TAKES}{_TARGET} )(?P<capture>{HOLE}))?"
    rf"(?:(?:,? ?@ ?|,? {words.BLOCKS}{_TARGET} )(?P<drop>{HOLE}))?"
)
_LIST = rf"(?:{words.TO} )?(?P<list>{HOLE}(?:[,;]? ?{words.ELSE} (?:{words.TO} )?{HOLE})+)"
_LENGTH = rf"(?P<count>[0-9]{{1,4}})(?: ?(?:{words.DAYS}|(?P<weeks>{words.WEEKS})))?"

_MOVE_LINE = re.compile(
    rf"{_OPENING}(?:{_LEAD_IN}[ :,-]+|{words.MARBLE} (?={words.TO} |{words.FROM} ))?"
    rf"(?:{_MOVE}|{_LIST})(?: {words.TAIL})?{_CLOSING}"
)
_COMMAND_LINES = {
    command: re.compile(rf"{_OPENING}{pattern}{_CLOSING}") for command, pattern in words.COMMANDS.items()
}
_VACATION_LINES = [
    re.compile(rf"{_OPENING}{pattern}{_CLOSING}")
    for pattern in (
        rf"{words.VACATION}(?::? (?:{words.FOR} )?{_LENGTH})?",
        rf"{_LENGTH} (?:(?:of|de|di) )?{words.VACATION}",
    )
]
_PRELUDE = re.compile(rf"(?:{words.OPENER}(?:{_GAP}+|$)){{0,3}}(?:{_LEAD_IN}{_GAP}*)?")
_SIGN_OFF = re.compile(rf"{words.THANKS}{_END}")
_BEFORE_OWN_NAME = re.compile(rf"(?:\b{words.COURTESY}[ ,.!]+|[0-9](?:[,.!]| ?-+) )$")
_ORDER = re.compile(rf"{_OPENING}{words.IMPERATIVE} ")
_NAME = r"[^\W\d][\w-]*"
_GREETING = re.compile(
    rf"{words.GREETING}(?:,? {words.EVERYBODY}\b"
    rf"| (?P<names>{_NAME}(?: (?:and|und|et|e|&) {_NAME})?)(?= ?[,!:.]|$)|\b){_GAP}*"
)
_DOUBT = re.compile(
    rf"\b(?:{words.CORRECTION}|{words.HESITATION}|{words.CONDITION}|{words.SEQUEL}|{words.MISGIVING}"
    rf"|{words.WARNING})\b"
)
# Bold type and quotation marks, around a move or the whole line.
_EMPHASIS = re.compile(r"""(?<![a-z0-9])[*_"“„«'] ?([^*_"“”„«»]+?) ?[*_"“”»'](?![a-z0-9])""")
# Below these, "no time, sorry" gives the reason, and takes nothing back.
_WITH_EXCUSES = {Command.DECLINE, Command.NO, Command.VACATION, Command.RESIGN, Command.HELP, Command.HINT}


@dataclass(frozen=True)
class Reading:
    """At most one of `move`, `placements`, `command` and `error` is set, and only when it is sure."""

    move: Move | None = None
    placements: tuple[str, ...] = ()
    command: Command | None = None
    # The line has the form of a move, and names a hole that there is not.
    error: MalformedMove | None = None
    # For `vacation`.
    days: int | None = None
    # All that was written, as a chat message: without `say` and the signature.
    message: str = ""
    # What was written besides the move or the command.
    remark: str = ""
    # The words in which to look for a move to ask about.
    hint: str = ""
    # The first line would have counted, but for what stands below it.
    is_corrected: bool = False

    @property
    def is_sure(self) -> bool:
        return bool(self.move or self.placements or self.command or self.error)


def read(text: str, *, signature: str = "", names: Collection[str] = ()) -> Reading:
    """`text` is what the sender wrote, `signature` what is known to be one, and `names` their own names.

    >>> str(read("Hi all,\\nI'll play e3 to e4, taking g2. Thanks!").move)
    'e3-e4xg2'
    >>> read("Still thinking about d2").move
    """
    lines = [line for line in map(str.strip, text.splitlines()) if line]
    names = {fold(name) for name in names if name}
    at = next((at for at, line in enumerate(lines) if not _is_prelude(line, lines[at + 1 :])), len(lines))
    first, *below = lines[at:] or [""]
    if at and _ORDER.match(fold(first)) and any(map(_greets_by_name, lines[:at])):
        # As on one line, it may be advice to that person.
        first = " ".join(lines[: at + 1])
    afterwords = [line for line in signature.splitlines() if remarks.is_personal(line)]
    if say := words.SAY.match(first):
        return Reading(command=Command.SAY, message=_message([first[say.end() :], *below], names, afterwords))

    reading = replace(_read_line(_without_name(first, names)), message=_message(lines, names, afterwords))
    said, unmarked = remarks.split(below, names)
    # A move is no part of a signature, unless the sender's program has marked it as one.
    closing = takewhile(lambda line: line.strip("-—_"), signature.splitlines())
    said += [line for line in (*unmarked, *closing) if _read_line(line).move] + afterwords
    said += [line for line in unmarked if _read_line(line).command]
    rest = [line for line in (*unmarked, *signature.splitlines()) if fold(line) not in names]
    prose = "\n".join(_without_say(line) for line in said if _is_news(_read_line(line), reading))
    if not reading.is_sure:
        aside = [each for each in re.split(r"(?<=[.!?]) ", first)[1:] if not remarks.holes_in(each)]
        remark = "\n".join(filter(None, [" ".join(aside), prose])) if remarks.holes_in(first) else ""
        return replace(reading, hint="\n".join([first, *said]), remark=remark)
    is_contradicted = any(_read_line(line).move not in (None, reading.move) for line in said)
    wavers = reading.command not in _WITH_EXCUSES and remarks.wavers(said, rest)
    if is_contradicted or wavers or remarks.casts_doubt(said, rest, remarks.holes_in(first)):
        later = [line for line in (*said, *rest) if remarks.corrects(line)]
        hint = later[-1] if later else first if remarks.holes_in(first) else "\n".join(said)
        return Reading(message=reading.message, hint=hint, remark="" if later else prose, is_corrected=True)
    return replace(reading, hint=first, remark=prose)


def _is_news(below: Reading, first: Reading) -> bool:
    """A second command is not obeyed, and its sender has to hear of that."""
    return not below.is_sure or below.command not in (None, Command.YES, first.command)


def _without_say(line: str) -> str:
    return line[say.end() :] if (say := words.SAY.match(line)) else line


def _message(lines: Sequence[str], names: Collection[str], afterwords: Sequence[str]) -> str:
    end = next((at for at, line in enumerate(lines) if at and remarks.begins_signature(line, names)), None)
    kept = lines if end is None else [*lines[:end], *filter(remarks.is_personal, lines[end:])]
    return "\n".join([*kept, *afterwords]).strip()


def _without_name(line: str, names: Collection[str]) -> str:
    """The sender's own, as in "e3, thanks, Ada"."""
    text = fold(line).rstrip(".!")
    for name in names:
        if text.endswith(f" {name}") and _BEFORE_OWN_NAME.search(text[: -len(name)]):
            is_plain_name = not (_DOUBT.search(name) or remarks.holes_in(name))
            return text[: -len(name)].rstrip("- ") if is_plain_name else line
    return line


def _without_greeting(line: str) -> str:
    text = _EMPHASIS.sub(r"\1", fold(line))
    found = _GREETING.match(text)
    if not found:
        return text
    if names := found["names"]:
        # Any word could stand here, so it has to look like a name, or end the line.
        capitals = {fold(word) for word in re.findall(_NAME, line) if word[0].isupper()}
        is_name = found.end() == len(text) or {names.split()[0], names.split()[-1]} <= capitals
        is_advice = _ORDER.match(text, found.end())
        if not is_name or is_advice or _DOUBT.search(names) or re.search(rf"\b{HOLE}\b", names):
            return text[found.start("names") :]
    return text[found.end() :]


def _greets_by_name(line: str) -> bool:
    return bool((found := _GREETING.match(fold(line))) and found["names"])


def _is_prelude(line: str, below: Sequence[str]) -> bool:
    """A greeting or a lead-in on a line of its own."""
    if not below or len(line) > MAX_LINE_LENGTH or _read_line(line).is_sure:
        return False
    # What stands below a bare "Thanks" may be a signature.
    return bool(_PRELUDE.fullmatch(_without_greeting(line))) and not _SIGN_OFF.fullmatch(fold(line))


def _read_line(line: str) -> Reading:
    if len(line) > MAX_LINE_LENGTH:
        return Reading()
    text = _without_greeting(line)
    if found := _MOVE_LINE.fullmatch(text):
        try:
            return _read_move(found)
        except MalformedMove as error:
            return Reading(error=error)
    for pattern in _VACATION_LINES:
        if found := pattern.fullmatch(text):
            days = int(found["count"]) * (7 if found["weeks"] else 1) if found["count"] else None
            return Reading(command=Command.VACATION, days=days)
    # "Yes, no" says neither.
    commands = [command for command, pattern in _COMMAND_LINES.items() if pattern.fullmatch(text)]
    if commands == [Command.NO] and not re.match(words.COMMANDS[Command.NO], text):
        return Reading()
    return Reading(command=commands[0]) if len(commands) == 1 else Reading()


def _read_move(found: re.Match[str]) -> Reading:
    if found["list"]:
        names = tuple(dict.fromkeys(re.findall(HOLE, found["list"])))
        for name in names:
            read_hole(name)
        return Reading(placements=names)
    parts = found.group("origin", "to", "capture", "drop")
    return Reading(move=Move(*(read_hole(name) if name else None for name in parts)))
