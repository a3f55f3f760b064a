import html
import re
from pathlib import Path

import triapon_site.web

TEMPLATES = Path(triapon_site.web.__file__).parent / "templates"
MARKED = r"\{% block layout %\}\w+|\{% blocktranslate.*?endblocktranslate %\}|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}"


def test_no_template_has_words_that_are_not_marked_for_translation():
    for path in TEMPLATES.rglob("*.html"):
        bare = re.sub(MARKED, "", path.read_text(), flags=re.DOTALL)
        spoken = re.findall(r'(?:aria-label|title|placeholder|alt|data-ask|data-done)="([^"]*)"', bare)
        text = html.unescape(" ".join([re.sub(r"<[^>]*>", " ", bare), *spoken]))
        assert set(re.findall(r"[A-Za-z]{2,}", text)) <= {"Triapon", "https"}, path


def test_no_template_writes_a_date_in_english_order_or_a_display_name_alone():
    for path in TEMPLATES.rglob("*.html"):
        found = re.findall(r"\|date\b(?!:.Y-m-d)|(?<!\bme)\.display_name\|default", path.read_text())
        assert not found, f"{path}: use `written` and `player_name`"
