"""Finds the move in a few lines of prose. A move cannot be taken back, so any doubt is put to the sender."""

import re
import unicodedata

from games.engine import Move
from games.engine.notation import tidy
from games.play.notices.wording import listed
from games.service.problems import Invalid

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
_DOUBT = re.compile(r"\b(?:not|no|never|cannot|maybe|perhaps|if|was|were|would|should|your|nice)\b|n['’]t\b")


def find_move(words: str) -> str:
    """The one move that `words` give. Raises Invalid or MalformedMove."""
    meant: list[str] = []
    mentioned: list[str] = []
    for line in unicodedata.normalize("NFKC", words).splitlines():
        plain = _TAKES.sub("x", " ".join(tidy(_ADDRESS.sub(" ", line)).split()))
        for found in _MOVE.finditer(plain):
            before, text, after = plain[: found.start()], found[0], plain[found.end() :]
            is_hole = len(text) <= 3
            is_led_in = bool(_LEAD_IN.search(before))
            # "Room B2" and "London E1 6AN" belong to a signature.
            is_address = (
                is_hole and text.upper() in line and (not is_led_in or re.match(r" \d[a-z]{2}", after))
            )
            if is_address and not re.search(r"\b(?:or|not|rather|instead|mean|actually|make it)\b", plain):
                continue
            mentioned.append(text)
            ends_line = not re.search(r"[a-z]", after)
            if (is_led_in or ends_line or not is_hole) and not _is_doubtful(before, after):
                meant.append(text)
    return _only(meant, mentioned)


def _is_doubtful(before: str, after: str) -> bool:
    """Whether the sentence asks about the move, or speaks of it, instead of making it."""
    opening, closing = re.split(r"[.,;!?]", before)[-1], re.match(r"[^.,;!?]*\??", after)
    assert closing is not None
    is_question = closing[0].endswith("?") and bool(re.search(r"[a-z]", opening + closing[0]))
    # What is left over of a move that broke off, as in "e3-e4x".
    is_cut_short = bool(re.match(r"[-@](?![a-z]{2}| [a-z]{2})| x\b", after))
    return is_question or is_cut_short or bool(_DOUBT.search(opening) or _DOUBT.search(closing[0]))


def _only(meant: list[str], mentioned: list[str]) -> str:
    if not mentioned:
        raise Invalid("there is no move in what you wrote: put it alone on the first line, outside the quote")
    moves = list(dict.fromkeys(str(Move.from_text(text)) for text in mentioned))
    # Beside a step, a single hole is only talk: "e3-e4, so that g2 is safe".
    steps = [move for move in moves if "-" in move]
    if len(steps or moves) > 1:
        raise Invalid(f"your reply names {listed((steps or moves)[:6])}: send one move")
    (move,) = steps or moves
    if move not in (str(Move.from_text(text)) for text in meant):
        raise Invalid(f"it is not clear that you mean to play {move}: put your move alone on the first line")
    return move
