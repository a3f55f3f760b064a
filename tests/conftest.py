import gc
import os
import uuid
from datetime import UTC, datetime

import pytest
import time_machine
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from games.play.game import locked_game
from games.service import queueing
from tests.support.clients import Client
from tests.support.site import Site
from tests.support.worker import Worker

# The tests make many small objects, and the collector's usual pace would cost a twentieth of their time.
gc.set_threshold(50_000, 20, 20)

hypothesis_settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")

PLAIN_FOLDERS = tuple(
    f"tests/{name}/"
    for name in ("web", "text", "puzzles", "play/notices", "play/mail_commands", "play/analysis")
)


def pytest_addoption(parser):
    parser.addoption("--fuzz", type=int, default=4, help="Schemathesis's requests for each operation")
    parser.addoption("--slow", action="store_true", help="also the browser, and long runs of real processes")


def _needs_services(item):
    """Whether PostgreSQL or Redis could make a difference to it."""
    uses = {*item.fixturenames, *(marker.name for marker in item.iter_markers())}
    return bool(uses & {"db", "transactional_db", "django_db", "site", "live", "services"})


def _is_plain(item):
    """Much Python and ordinary queries, which the tests of routes, races and real processes also make."""
    marker = item.get_closest_marker("django_db")
    commits = "transactional_db" in item.fixturenames or (marker and marker.kwargs.get("transaction"))
    return item.nodeid.startswith(PLAIN_FOLDERS) and not commits and not item.get_closest_marker("live")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    def is_wanted(item):
        if any(map(item.get_closest_marker, ("slow", "browser"))) and not config.option.slow:
            return False
        has_services = "TEST_DATABASE_URL" in os.environ
        return _needs_services(item) if has_services else not item.get_closest_marker("services")

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)
    # When tests run side by side, those in the browser stay together, to share one running site.
    for item in items:
        if item.get_closest_marker("browser"):
            item.add_marker(pytest.mark.xdist_group("browser"))
        if item.get_closest_marker("browser") or _is_plain(item):
            item.add_marker(pytest.mark.once)


@pytest.fixture
def anyone(db):
    """A visitor with no account."""
    return Client()


@pytest.fixture
def ada(db):
    return Client.for_new_player("ada")


@pytest.fixture
def ben(db):
    return Client.for_new_player("ben")


@pytest.fixture
def cleo(db):
    return Client.for_new_player("cleo")


@pytest.fixture
def dan(db):
    return Client.for_new_player("dan")


@pytest.fixture
def worker(db, monkeypatch):
    """Holds queued tasks until the test runs them."""
    held = Worker()
    monkeypatch.setattr(queueing, "publish", held.hold)
    return held


@pytest.fixture
def rate_limits(settings):
    """Switches the limits on, with fresh counts."""
    settings.RATE_LIMITS = True
    settings.CACHES = {"default": settings.CACHES["default"] | {"KEY_PREFIX": uuid.uuid4().hex}}


@pytest.fixture
def site(tmp_path):
    """The site's real processes, not yet started."""
    with Site(tmp_path / "site") as unstarted:
        yield unstarted


@pytest.fixture
def time():
    """A clock that stands on a Monday at noon until the test calls `shift`."""
    with time_machine.travel(datetime(2027, 1, 4, 12, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def told(monkeypatch):
    """Everything that players are told of their games, as (username, kind)."""
    events, announce = [], locked_game.announce

    def record(game, seats, new_events):
        events.extend((event.to.username, event.kind) for event in new_events)
        announce(game, seats, new_events)

    monkeypatch.setattr(locked_game, "announce", record)
    return events
