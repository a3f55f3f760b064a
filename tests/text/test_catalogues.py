"""The command that keeps the catalogues, on a small project of its own."""

import gettext
import re

import pytest
from django.utils import translation

from games.engine import Colour, messages
from games.text import as_sentence
from games.text.moves import RESIGNED
from games.text.seats import colour_name
from triapon_site.translations import extraction, placeholders
from triapon_site.translations.command import ROOT, main

SOURCES = {
    "games/words.py": """
OUT = Wording("rules.holds_marble", "%(hole)s holds a marble of %(colour)s's")
LEFT = Plural("left", "a day", "%(count)s days")
""",
    "puzzles/page.html": """{% load i18n %}
    <p title="{% translate 'Help' %}">
  {% blocktranslate %}Hello <b>{{ name }}</b>{% endblocktranslate %}""",
    "triapon_site/page.js": 'class A { #b = `${gettext("Copied.")}`; }',
}
GERMAN = {
    "%(hole)s holds a marble of %(colour)s's": "auf %(hole)s liegt eine %(colour:rote|gelbe|blaue)s Murmel",
    "Help": "Hilfe",
    "Hello <b>%(name)s</b>": "Hallo <b>%(name)s</b>",
    "Copied.": "Kopiert.",
}


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture
def project(tmp_path):
    for name, source in SOURCES.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(source)
    main(["update", "de"], tmp_path)
    assert main(["check"], tmp_path) == 1
    for english, german in GERMAN.items():
        path = po(tmp_path, "djangojs" if english == "Copied." else "django")
        edit(path, f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{german}"')
    edit(po(tmp_path), '[0] ""\nmsgstr[1] ""', '[0] "ein Tag"\nmsgstr[1] "%(count)s Tage"')
    main(["update"], tmp_path)
    assert main(["check"], tmp_path) == 0
    return tmp_path


def po(root, domain="django"):
    return root / f"triapon_site/locale/de/LC_MESSAGES/{domain}.po"


def test_moving_lines_changes_no_byte(project):
    before = {path: path.read_bytes() for path in po(project).parent.iterdir()}
    edit(project / "games/words.py", "OUT", "\n\nOUT")
    main(["update"], project)
    assert {path: path.read_bytes() for path in po(project).parent.iterdir()} == before


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("puzzles/page.html", "<p", "{% translate 'New' %}<p", "'New': missing"),
        ("triapon_site/page.js", "gettext", "other", "'Copied.': stale"),
        ("games/words.py", "s days", "s more days", "'left': missing"),
        ("", '"Hilfe"', '""', "'Help': missing"),
        ("", 'msgid "Help"', '#, fuzzy\nmsgid "Help"', "'Help': fuzzy"),
        ("", "Hallo <b>%(name)s", "Hallo <b>%(Name)s", "it lacks %(name)s"),
        ("", "%(count)s Tage", "Tage", "it lacks %(count)s"),
        ("", "Hilfe", "Hilfe %(name)s", "the English has no %(name)s"),
        ("", "Hallo <b>", "Hallo <i>", "its markup differs"),
        ("", "Hallo", "100 % hallo", "percent sign"),
        ("", "Hilfe", '\\"Hilfe\\"', "quotation marks"),
        ("", "|blaue", "", "one word for each colour"),
        ("", "Hilfe", "Beistand", "django.mo is not up to date"),
        ("", 'msgid "Help"', 'oops "Help"', "cannot be read"),
    ],
)
def test_the_check_fails(project, capsys, file, old, new, fault):
    edit(project / file if file else po(project), old, new)
    capsys.readouterr()
    assert main(["check"], project) == 1
    assert fault in capsys.readouterr().out


def test_a_changed_or_faulty_translation_is_kept_but_not_compiled(project):
    edit(project / "games/words.py", "s days", "s more days")
    edit(po(project), "Hallo <b>%(name)s", "Hallo <b>%(wer)s")
    main(["update"], project)
    assert all(text in po(project).read_text() for text in ("#, fuzzy", "s Tage", "%(wer)s"))
    with po(project).with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    assert compiled.gettext("Help") == "Hilfe"
    assert compiled.gettext("Hello <b>%(name)s</b>") == "Hello <b>%(name)s</b>"
    assert compiled.npgettext("left", "a day", "%(count)s more days", 1) == "a day"


def test_a_colour_declines(project, settings):
    settings.LOCALE_PATHS = [project / "triapon_site/locale"]
    with translation.override("de"):
        said = [str(as_sentence(messages.HOLDS_MARBLE(hole="e3", colour=colour))) for colour in Colour]
    assert said == [f"auf e3 liegt eine {word} Murmel" for word in ("rote", "gelbe", "blaue")]
    assert placeholders.faults(["%(colour)s"], ["%(colour:a|b|c)s"], is_wording=False)


def test_a_colours_name_declines_and_a_players_does_not():
    with translation.override("it"):
        said = [str(RESIGNED(who)) for who in (Colour.BLUE, colour_name(Colour.BLUE), "ada")]
    assert said == ["Il Blu ha abbandonato.", "Il Blu ha abbandonato.", "ada ha abbandonato."]


def test_every_message_of_the_real_scripts_is_found():
    scripts = "\n".join(path.read_text() for path in (ROOT / "triapon_site").rglob("*.js"))
    marked = set(re.findall(r'\bgettext\(\s*"([^"]+)"', scripts))
    assert {message.id for message in extraction.template(ROOT, "djangojs") if message.id} == marked
