import pytest
from django.utils.translation.trans_real import DjangoTranslation

from tests.play.conftest import post  # noqa: F401
from tests.text import pseudo
from tests.web.conftest import few_shipped, pages, puzzles  # noqa: F401


@pytest.fixture
def pseudo_language(monkeypatch):
    """Every catalogue answers in it, whichever language is active."""
    monkeypatch.setattr(DjangoTranslation, "gettext", lambda _, text: pseudo.translate(text))
    monkeypatch.setattr(
        DjangoTranslation,
        "ngettext",
        lambda _, one, more, count: pseudo.translate(one if count == 1 else more),
    )
