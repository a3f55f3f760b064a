"""Display names: any script, and nothing that could hide or reorder the text around them."""

import unicodedata

from games.service.problems import Invalid
from games.text.refusals import accounts as refusals

MAX_LENGTH = 50

_UNSHOWN = ("Cc", "Cf", "Cs", "Co", "Zl", "Zp")
# Persian, the Indic scripts and emoji are spelled with these.
_JOINERS = "\u200c\u200d"
# Unicode counts these as letters or symbols, but they are blank.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
# Letters whose stroke or ligature Unicode does not take apart.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})


def read_display_name(text: str) -> str:
    """Empty for none. Raises Invalid."""
    name = unicodedata.normalize("NFC", text.strip())
    for sign in name:
        if sign in _BLANKS or (unicodedata.category(sign) in _UNSHOWN and sign not in _JOINERS):
            raise Invalid(refusals.DISPLAY_NAME_INVISIBLE(code=f"U+{ord(sign):04X}"))
    name = " ".join(name.split())
    if len(name) > MAX_LENGTH:
        raise Invalid(refusals.DISPLAY_NAME_TOO_LONG(most=MAX_LENGTH))
    if name and not any(unicodedata.category(sign)[0] in "LNS" for sign in name):
        raise Invalid(refusals.DISPLAY_NAME_NO_LETTER)
    return name


def folded(text: str) -> str:
    """Without case and accents. It is stored, since the two databases do not fold alike."""
    apart = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    kept = (sign for sign in apart if not unicodedata.combining(sign) and sign not in _JOINERS)
    return " ".join("".join(kept).translate(_PLAIN).split())
