import time

import pytest

from tests.support.games import APART, CAPTURE

pytestmark = pytest.mark.browser


def turn_link(live, address):
    for _ in range(600):
        for mail in live.mails():
            if mail["To"] == address and mail["Subject"].startswith("[Your turn]"):
                return mail.get_body("plain").get_content().partition("Make your move:")[2].split()[0]
        time.sleep(0.1)
    pytest.fail("No turn mail came")


def test_a_capture_from_a_mail_in_a_browser_with_another_session(live, trio, visit):
    zoe, (_, ben, cleo) = live.add_user("zoe"), trio
    zoe.patch("/me/notifications", json={"turn_wait_seconds": 0})
    terms = {"seats": ["me", "ben", "cleo"], "position": APART, "private": True}
    game = f"/games/{zoe.post('/games', json=terms).json()['id']}"
    for account in (ben, cleo):
        account.ask("POST", f"{game}/join")

    visitor, referers = visit("phone", ben), set()
    visitor.page.on("request", lambda sent: referers.add(sent.headers.get("referer", "")))
    visitor.open(turn_link(live, "zoe@example.org"))
    visitor.audit()
    visitor.pick(CAPTURE)
    assert zoe.get(game).json()["moves"] == []
    visitor.press("Confirm move")
    visitor.finds("Your move is made")
    assert zoe.get(game).json()["moves"] == [CAPTURE]
    assert not [each for each in referers if "/act/" in each]
    ben.ask("POST", f"{game}/resign")
