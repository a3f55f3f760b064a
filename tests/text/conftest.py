import pytest
from django.utils.translation.trans_real import DjangoTranslation

from games.text import sentences
from tests.play.conftest import post  # noqa: F401
from tests.text import pseudo
from tests.web.conftest import few_shipped, pages, puzzles  # noqa: F401


@pytest.fixture
def pseudo_language(monkeypatch):
    """Every catalogue answers in it, whichever language is active."""
    named = sentences.calendar_name
    monkeypatch.setattr(sentences, "calendar_name", lambda *given: pseudo.translate(named(*given)))
    monkeypatch.setattr(DjangoTranslation, "gettext", lambda _, text: pseudo.translate(text))
    monkeypatch.setattr(
        DjangoTranslation,
        "ngettext",
        lambda _, one, more, count: pseudo.translate(one if count == 1 else more),
    )
