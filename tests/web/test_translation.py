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
