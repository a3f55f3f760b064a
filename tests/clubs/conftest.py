import pytest

from tests.play.conftest import post, smtp  # noqa: F401
from tests.support.clubs import found
from tests.web.conftest import few_shipped, pages, puzzles  # noqa: F401


@pytest.fixture
def club(post, ada, ben, cleo):  # noqa: F811
    """The path of a club by invitation: ada organises it, and ben and cleo are members."""
    return found(ada, ben, cleo)
