"""Cuts a record's text into headers, comments, numbers, moves and signs. It refuses nothing."""

import re
import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from games.engine.notation import tidy


class Kind(StrEnum):
    HEADER = "header"
    COMMENT = "comment"
    BLANK_LINE = "blank"
    NUMBER = "number"
    RESULT = "result"
    GLYPH = "glyph"
    OPEN = "open"
    CLOSE = "close"
    WORD = "word"
    OPEN_COMMENT = "open_comment"
    BAD_HEADER = "bad_header"


class Token(NamedTuple):
    """`name` is a header's, in title case."""

    kind: Kind
    text: str
    line: int
    name: str = ""


_PART = re.compile(
    r"""
      \{(?P<comment>[^{}]*)\} | ;(?P<remark>.*) | (?P<escape>^[ \t]*[#%].*)
    | (?P<blank>\n[^\S\n]*(?=\n)) | \n
    | \[[^\S\n]*(?P<name>\w+)[^\S\n]+
      (?: ["“”„](?P<quoted>(?:\\.|(?!\[\w+\ ["“”„])[^\\\n]){0,1000}?)["“”][^\S\n]*\]
        | (?P<bare>[^\[\]\n]{0,1000})\] )
    | (?P<bad_header>\[.*) | (?P<open_comment>\{)
    | (?P<moves>[^\[{;\n]+)
    """,
    re.VERBOSE | re.MULTILINE,
)
_SPACED_SIGN = re.compile(r"(?<=[a-z0-9]) ?([-@:]|x(?= ?[a-i][0-9])) ?")
_SIGN = re.compile(
    r"""
      (?P<result>[123]-[123]-[123]|\*)(?![^ )])
    | (?P<number>[0-9]{1,6}(?:(?:\ ?\.)+\)?|\)|(?![^ (])))
    | (?P<glyph>[!?]+|\$[0-9]{1,3}(?![0-9])) | (?P<open>\() | (?P<close>\)) | \.+
    | (?P<word>[^ ()!?][^ ()!?$]*)
    """,
    re.VERBOSE,
)


def lines_of(text: str) -> list[str]:
    return text.replace("\ufeff", "").splitlines()


def plain(text: str) -> str:
    """On one line, and without control characters."""
    shown = (" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in text)
    return " ".join("".join(shown).split())


def tokens(text: str, first_line: int = 1) -> Iterator[Token]:
    line = first_line
    for part in _PART.finditer("\n".join(lines_of(text))):
        match part.lastgroup:
            case "comment" | "remark" as group:
                yield Token(Kind.COMMENT, plain(part[group]), line)
            case "quoted":
                value = re.sub(r'\\(["\\])', r"\1", part["quoted"])
                yield Token(Kind.HEADER, plain(value), line, part["name"].title())
            case "bare":
                yield Token(Kind.HEADER, plain(part["bare"]).strip('"“”„ '), line, part["name"].title())
            case "blank":
                yield Token(Kind.BLANK_LINE, "", line + 1)
            case "bad_header" | "open_comment" as group:
                yield Token(Kind(group), part[0], line)
            case "moves":
                moves = _SPACED_SIGN.sub(r"\1", " ".join(tidy(part[0]).replace(",", " ").split()))
                for sign in _SIGN.finditer(moves):
                    if sign.lastgroup:
                        yield Token(Kind(sign.lastgroup), sign[0], line)
        line += part[0].count("\n")
