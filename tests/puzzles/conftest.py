import pytest

from puzzles.catalog import daily
from tests.puzzles import examples


@pytest.fixture
def puzzle(worker):
    """Blue captures within two moves, by h3-h2 alone. It is proved, and is no daily puzzle."""
    [added] = examples.add(examples.CAPTURE)
    examples.prove_all()
    return added


@pytest.fixture
def catalog(db):
    """A sample of the shipped set, with the calendar planned."""
    found = examples.the_set()
    added = examples.add(*found[:: max(len(found) // 200, 1)])
    daily.plan()
    return added


@pytest.fixture
def attempt(worker):
    """Posts to one of a puzzle's routes as a client does: again after a 202."""

    def post(client, puzzle, moves, route="attempts", **body):
        while True:
            response = client.send("POST", f"/puzzles/{puzzle.pk}/{route}", {"moves": moves, **body})
            if response.status_code != 202:
                assert response.status_code == 200, response.content
                return response.json()
            worker.run()

    return post
