from tests.web.conftest import pages  # noqa: F401
