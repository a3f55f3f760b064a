import pytest
from django.test import Client

from puzzles.catalog import curation, daily, shipped
from puzzles.models import Puzzle


@pytest.fixture
def pages(db):
    """A browser without scripts: a visitor's, or signed in as an API test client's player."""

    def browse(client=None, **options):
        browser = Client(**options)
        if client:
            browser.force_login(client.player)
        return browser

    return browse


@pytest.fixture(scope="session")
def few_shipped():
    found = [one for one in shipped.read() if (one.goal.kind, one.goal.count) == ("capture", 1)]
    return [next(one for one in found if one.goal.within == moves) for moves in (1, 2)]


@pytest.fixture
def puzzles(db, few_shipped):
    """A puzzle of one move, which needs no stored proof, and one of two, which is every day's."""
    added = curation.add_approved(few_shipped, source=Puzzle.Source.SHIPPED)
    daily.plan()
    return added
