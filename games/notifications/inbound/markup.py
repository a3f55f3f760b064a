"""An HTML mail as plain text, with what it quotes marked as plain-text mail would."""

import html
import re
from itertools import islice

MAX_PIECES = 10_000

# Each pattern ends at the first `<`, so that broken markup takes no longer to read than sound markup.
_PIECE = re.compile(r"<(/?)([a-zA-Z][\w:-]*+)([^<>]*+)>|<[!?][^<>]*+>|([^<]+|<)")
_UNSEEN = {"head", "style", "script", "title"}
_BLOCKS = {"p", "div", "br", "tr", "li", "hr", "pre", "table", "blockquote", "h1", "h2", "h3", "body"}
_SIGNATURE = re.compile(r"""(?:class|id)=["']?[\w -]{0,40}signature""", re.IGNORECASE)
_QUOTE = re.compile(r"yahoo_quoted|protonmail_quote", re.IGNORECASE)
_ANY_QUOTE = re.compile(rf"{_QUOTE.pattern}|gmail_quote", re.IGNORECASE)
# Outlook puts this before what it quotes, not around it.
_REST_IS_QUOTED = re.compile(r"divRplyFwdMsg", re.IGNORECASE)


def as_text(markup: str) -> str:
    lines: list[str] = [""]
    # The element that makes the text here a quote or a signature, and how many of its name are open.
    outer, depth, mark = "", 0, ""
    is_preformatted = False
    # Gmail's wrapper also holds what is written between two quotes.
    quote = _QUOTE if "<blockquote" in markup.lower() else _ANY_QUOTE
    for piece in islice(_PIECE.finditer(_without_comments(markup)), MAX_PIECES):
        is_end, tag, attributes, text = bool(piece[1]), (piece[2] or "").lower(), piece[3] or "", piece[4]
        if text and not (depth and not mark):
            for number, line in enumerate(text.splitlines() if is_preformatted else [text]):
                lines += [""] * (number > 0)
                words = re.sub(r"\s+", " ", html.unescape(line[:5000]))
                if words.strip() or lines[-1]:
                    lines[-1] = (lines[-1] or (mark if depth else "")) + words
            continue
        if tag in _BLOCKS and (lines[-1] or tag == "br"):
            lines.append("")
        elif tag == "td" and lines[-1]:
            lines[-1] += " "
        if tag == "pre":
            is_preformatted = not is_end
        if depth:
            depth += (tag == outer) * (-1 if is_end else 1)
        elif is_end:
            continue
        elif tag == "blockquote" or (tag == "div" and quote.search(attributes)):
            outer, depth, mark = tag, 1, "> "
        elif tag in _UNSEEN or (tag in ("div", "pre") and _SIGNATURE.search(attributes)):
            outer, depth, mark = tag, 1, ""
        elif _REST_IS_QUOTED.search(attributes):
            lines += ["-----Original Message-----", ""]
    return "\n".join(lines)


def _without_comments(markup: str) -> str:
    first, *rest = markup.split("<!--")
    return first + "".join(piece.partition("-->")[2] for piece in rest)
