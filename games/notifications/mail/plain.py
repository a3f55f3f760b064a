"""The plain part of a mail."""

import re
import textwrap
from collections.abc import Sequence

from games.notifications.content import Letter, Section, link
from games.text import as_label

WIDTH = 72


def render(letter: Letter, opening: str, footer: Sequence[tuple[str, str]]) -> str:
    blocks = [opening, *map(_wrapped, (letter.heading, *letter.paragraphs))]
    if letter.picture:
        blocks.append(letter.picture.text.rstrip())
    blocks += map(_section, letter.sections)
    if letter.url:
        blocks.append(f"{as_label(letter.button)}\n{letter.url}")
    blocks += (f"{as_label(line.text)}\n{link(line.path)}" for line in letter.links)
    blocks += map(_section, letter.appendix)
    if letter.closing:
        blocks.append(_wrapped(letter.closing))
    if letter.commands:
        blocks.append(_section(letter.commands))
    if footer:
        blocks.append("\n".join(_labelled(label, url) for label, url in footer))
    return "\n\n".join(blocks) + "\n"


def _section(section: Section) -> str:
    lines = [str(as_label(section.heading))]
    for line in section.lines:
        lines.append(_wrapped(_labelled(line.text, line.detail), "* ", "  "))
        if line.path:
            lines.append(f"  {link(line.path)}")
    return "\n".join(lines)


def _labelled(label: str, detail: str) -> str:
    return f"{as_label(label)} {detail}" if label and detail else label or detail


def _wrapped(text: str, first: str = "", later: str = "") -> str:
    """Short lines need no quoted-printable, which would break the links for whoever reads the source."""
    # No-break spaces stay, or a French line could begin with a colon.
    text = re.sub(r"[^\S\xa0]+", " ", text).strip()
    if len(first) + len(text) <= WIDTH:
        return first + text
    return textwrap.fill(text, WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)
