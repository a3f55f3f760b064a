"""Finds the move in a few lines of prose. A move cannot be taken back, so any doubt is put to the sender."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from games.engine import Move
from games.engine.board import HOLE_NAMED
from games.engine.notation import tidy
from games.service.problems import Invalid
from games.text import all_of
from games.text.refusals import replies as refusals

_HOLE = r"[a-z][0-9]{1,2}"
_MOVE = re.compile(
    rf"(?<![a-z0-9]){_HOLE}(?: *(?:-+ *>?|>|to)? *{_HOLE})?(?: *[x*:] *{_HOLE})?(?: *@ *{_HOLE})?(?![a-z0-9])"
)
_ADDRESS = re.compile(rf"\S*://\S*|www\.\S*|\S*@(?!{_HOLE}\b)[\w-]+\.[a-z]\S*", re.IGNORECASE)
_TAKES = re.compile(rf"(?<=[0-9]),? (?:and )?(?:tak(?:es?|ing)|captur(?:es?|ing)) (?:on )?(?={_HOLE})")
# What may stand before a move that is meant: nothing, the end of a sentence, or a word such as "play".
_LEAD_IN = re.compile(
    r"(?:^|[.,:;!-]|\b(?:play|playing|move|is|place|on|go|with|try|do|ok|okay|please|thanks))[\W_]*$"
)
_SECOND_THOUGHT = re.compile(r"\b(?:or|no|wait|sorry|rather|instead|meant?|actually|make (?:it|that))\b")
_DOUBT = re.compile(r"\b(?:not|no|never|cannot|maybe|perhaps|if|was|were|would|should|your|nice)\b|n['’]t\b")


class _Mention(NamedTuple):
    text: str
    is_meant: bool
    is_second_thought: bool


def find_move(words: str) -> str:
    """The one move that `words` give. Raises Invalid or MalformedMove."""
    lines = unicodedata.normalize("NFKC", words).splitlines()
    found = [(Move.from_text(each.text), each) for line in lines for each in _mentions(line)]
    if not found:
        raise Invalid(refusals.NO_MOVE)
    # Beside a step, a single hole is mostly talk: "e3-e4, so that g2 is safe".
    if any(move.origin is not None for move, _ in found):
        found = [(move, each) for move, each in found if move.origin is not None or each.is_second_thought]
    first, *others = dict.fromkeys(str(move) for move, _ in found)
    if others:
        raise Invalid(refusals.SEVERAL_MOVES(moves=all_of([first, *others[:5]])))
    if not any(each.is_meant for _, each in found):
        raise Invalid(refusals.UNCLEAR(move=first))
    return first


def _mentions(line: str) -> Iterator[_Mention]:
    plain = _TAKES.sub("x", " ".join(tidy(_ADDRESS.sub(" ", line)).split()))
    for found in _MOVE.finditer(plain):
        before, text, after = plain[: found.start()], found[0], plain[found.end() :]
        is_hole, is_led_in = len(text) <= 3, bool(_LEAD_IN.search(before))
        is_second_thought = bool(_SECOND_THOUGHT.search(before) or after.startswith(" instead"))
        # "Room B2" and "London E1 6AN" belong to a signature.
        is_address = is_hole and text.upper() in line and (not is_led_in or re.match(r" \d[a-z]{2}", after))
        is_other_word = is_hole and text not in HOLE_NAMED and not is_led_in
        if (is_second_thought or not is_address) and not is_other_word:
            stands_out = is_led_in or not is_hole or not re.search(r"[a-z]", after)
            yield _Mention(text, stands_out and not _is_doubtful(before, after), is_second_thought)


def _is_doubtful(before: str, after: str) -> bool:
    """Whether the sentence asks about the move, or speaks of it, instead of making it."""
    opening, closing = re.split(r"[.,;!?]", before)[-1], re.match(r"[^.,;!?]*\??", after)
    assert closing is not None
    is_question = closing[0].endswith("?") and bool(re.search(r"[a-z]", opening + closing[0]))
    # What is left over of a move that broke off, as in "e3-e4x".
    is_cut_short = bool(re.match(r"[-@](?![a-z]{2}| [a-z]{2})| x\b", after))
    return is_question or is_cut_short or bool(_DOUBT.search(opening) or _DOUBT.search(closing[0]))
