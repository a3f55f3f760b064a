from tests.play.conftest import post  # noqa: F401
from tests.web.conftest import pages  # noqa: F401
