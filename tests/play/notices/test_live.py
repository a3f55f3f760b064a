"""The real processes, a real SMTP server and the real pipe."""

import asyncio
import threading

import pytest

from tests.support import mail_programs
from tests.support.servers import Smtp, wait_for

pytestmark = [pytest.mark.live, pytest.mark.once]


class Stalling(Smtp):
    """Takes the first turn mail, and does not say so until it is released."""

    def __init__(self):
        super().__init__()
        self.released = threading.Event()

    async def handle_DATA(self, server, session, envelope):
        accepted = await super().handle_DATA(server, session, envelope)
        await asyncio.to_thread(self.released.wait, 120)
        return accepted


def test_a_worker_killed_in_mid_send_sends_again_and_the_reply_is_played(site):
    with Stalling() as smtp:
        site.env |= {"EMAIL_URL": smtp.url, "TRIAPON_REPLY_ADDRESS": "play@example.org"}
        ada = site.add_user("ada")
        site.start("web")
        site.spawn("scheduler")
        worker = site.spawn("worker", "default")
        game = ada.post("/games", json={"seats": ["ada", "bot:1", "bot:1"]}).json()["id"]
        wait_for(lambda: smtp.messages, "the turn mail")
        site.kill(worker)
        smtp.released.set()
        site.spawn("worker", "default")
        wait_for(lambda: smtp.messages[1:], "the second try")
    first, second = smtp.messages
    assert first["Message-ID"] == second["Message-ID"]
    done = site.run("inbound", input=mail_programs.gmail("E3 thanks!", second).as_bytes(), text=False)
    assert done.returncode == 0, done.stderr
    assert ada.get(f"/games/{game}").json()["moves"][0] == "e3"
