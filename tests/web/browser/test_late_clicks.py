import pytest

from tests.support.games import OPENING
from tests.web.browser.visitor import seat

pytestmark = pytest.mark.browser


def test_a_dialog_that_the_game_has_overtaken_does_nothing(visit, trio):
    path = seat(trio, OPENING[:2], rated=True)
    red = visit("desktop", trio[0]).open(path)
    red.press("Abort")
    trio[2].ask("POST", f"{path}/moves", {"move": OPENING[2]})
    red.agree()
    red.finds("can no longer be aborted")

    trio[1].ask("POST", f"{path}/draw")
    red.come_back()
    red.press("Accept draw")
    trio[1].ask("DELETE", f"{path}/draw")
    red.agree()
    red.finds("no longer stands")
    red.forgive("409")
    game = trio[0].ask("GET", path)
    assert ([each["status"] for each in game["seats"]], game["draw_offers"]) == (["playing"] * 3, [])
