import pytest

from tests.support.games import APART, CAPTURE

pytestmark = pytest.mark.browser


def test_three_play_on_one_phone_and_enter_the_game_for_their_club(visit, trio):
    ada, *others = trio
    ada.ask("POST", "/clubs", {"name": "W" * 80, "slug": "attic", "open": True})
    for member in others:
        member.ask("POST", "/clubs/attic/join")
    phone = visit("phone", ada).open(f"/one-device/game?start={APART}&r=ada&y=ben&b=cleo")
    phone.pick(CAPTURE)
    phone.sees("ben (Yellow) to move")
    phone.pick("g2-g1")
    phone.sees("cleo (Blue) to move")
    phone.press("Undo")
    phone.sees("ben (Yellow) to move")
    phone.open("/one-device").press("Go on with the last game")
    for sequel in ("cleo (Blue) to move", "ada won"):
        phone.press("Resign")
        phone.agree()
        phone.sees(sequel)
    phone.audit()
    phone.press("Enter it for")
    phone.press("Enter the game")
    phone.finds("Entered by ada")
    phone.audit()
