import pytest

from tests.play.conftest import post  # noqa: F401
from tests.support.clients import Client
from tests.web.conftest import pages  # noqa: F401
from triapon_site.staff import rights


@pytest.fixture
def mod(db):
    client = Client.for_new_player("mod", is_staff=True)
    rights.appoint(client.player)
    return client
