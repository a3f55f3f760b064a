import uuid

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from games.service import queueing
from tests.support.clients import Client
from tests.support.site import Site
from tests.support.worker import Worker

hypothesis_settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")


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
