"""What a translation has to keep of the English."""

import re
from collections.abc import Sequence

from games.engine import COLOURS

# The values that can be colours. A wording may decline them: %(colour:rote|gelbe|blaue)s.
# Where one holds a name instead, the name is shown without the forms.
COLOUR_NAMES = (
    "attacker", "colour", "leader", "mover", "other", "player", "rival", "solver", "victim", "who", "winner",
)  # fmt: skip

_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[a-z]|\{\w*\}")
_DECLINED = re.compile(r"%\((\w+):([^()%]*)\)s")
_MARKUP = re.compile(r"<[^<>]*>|[<>]")
_COUNT = {"%(count)s", "%(count)d", "%(counter)s"}


def _read(text: str) -> tuple[set[str], int]:
    """Its placeholders, and how many other percent signs stand alone."""
    text = _DECLINED.sub(r"%(\1)s", text).replace("%%", "")
    return set(_PLACEHOLDER.findall(text)), _PLACEHOLDER.sub("", text).count("%")


def faults(english: Sequence[str], forms: Sequence[str], *, is_wording: bool) -> list[str]:
    """Both have one text, or one for each plural form."""
    given = [_read(text)[0] for text in english]
    found = []
    for at, form in enumerate(forms):
        used, stray = _read(form)
        needed = given[-1]
        if at == 0 and len(forms) > 1:
            # "One" may be a word.
            needed = given[0] - _COUNT
        found += [f"it lacks {each}" for each in sorted(needed - used)]
        found += [f"the English has no {each}" for each in sorted(used.difference(*given))]
        if stray > _read(english[-1])[1]:
            found.append("a percent sign is written %%")
        for name, choices in _DECLINED.findall(form):
            if not (is_wording and name in COLOUR_NAMES and len(choices.split("|")) == len(COLOURS)):
                found.append(f"{name} cannot be declined here, or has not one word for each colour")
        if sorted(_MARKUP.findall(form)) not in (sorted(_MARKUP.findall(text)) for text in english):
            found.append("its markup differs")
        # Templates put translations into attributes as they are.
        if form.count('"') > english[-1].count('"'):
            found.append("write the language's own quotation marks, not straight ones")
    return found
