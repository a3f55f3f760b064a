import re
from datetime import timedelta

import time_machine
from django.utils import timezone

from games.notifications.models import Delivery
from games.players.models import Player
from tests.support.clients import PASSWORD, Client
from triapon_site.accounts import services, user_data


def sign_up(anyone, name, email):
    anyone.post("/players", {"username": name, "password": PASSWORD, "email": email}, expect=201)
    return Client(Player.objects.get(username=name))


def test_the_link_stands_whole_on_a_line_of_the_file(anyone, worker, settings, tmp_path):
    settings.EMAIL_BACKEND, settings.MAIL_DIR = "games.notifications.mail.eml.EmlBackend", tmp_path
    settings.BASE_URL = "https://a-rather-long-name-for-a-club.example.org"
    eve = sign_up(anyone, "eve", "eve@example.org")
    worker.run()
    (file,) = tmp_path.iterdir()
    (path,) = re.findall(rf"^{settings.BASE_URL}(/verify/\S+)$", file.read_text(), re.MULTILINE)
    assert file.suffix == ".eml"
    assert eve.http.get(path).status_code == 200
    assert not eve.get("/me")["email_verified"]
    assert eve.http.post(path).status_code == 200
    assert eve.get("/me")["email_verified"]


def test_a_second_try_leaves_one_file(anyone, worker, settings, tmp_path):
    settings.EMAIL_BACKEND, settings.MAIL_DIR = "games.notifications.mail.eml.EmlBackend", tmp_path
    sign_up(anyone, "eve", "eve/x@example.org")
    worker.run()
    assert Delivery.objects.update(state="pending", due_at=timezone.now()) == 1
    worker.sweep()
    assert len(list(tmp_path.iterdir())) == 1


def test_no_link_goes_to_an_address_that_was_replaced(anyone, worker, mailoutbox):
    eve = sign_up(anyone, "eve", "typo@example.org")
    eve.patch("/me", {"email": "eve@example.org"})
    worker.run()
    assert [mail.to for mail in mailoutbox] == [["eve@example.org"]]


def test_sign_up_cannot_flood_a_stranger(anyone, worker, mailoutbox):
    for number in range(8):
        latest = sign_up(anyone, f"eve{number}", "Victim@example.org" if number % 2 else "victim@example.org")
        worker.run()
    assert len(mailoutbox) == 3
    assert [entry["title"] for entry in latest.every("/me/inbox")] == ["No link was sent"]
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        services.ask_to_verify(latest.player)
        worker.sweep()
    assert len(mailoutbox) == 4


def test_other_spellings_and_deleted_accounts_do_not_refill_the_allowance(anyone, worker, mailoutbox):
    for number in range(10):
        eve = sign_up(anyone, f"eve{number}", f"vic{'.' * (number % 2)}tim+{number}@example.org")
        worker.run()
        user_data.erase_all(eve.player)
    assert len(mailoutbox) == 6


def test_changing_the_address_back_and_forth_cannot_flood(ada, worker, mailoutbox):
    for _ in range(6):
        for address in ("victim@example.org", ""):
            ada.patch("/me", {"email": address})
            worker.run()
    assert sorted(mail.to[0] for mail in mailoutbox) == ["ada@example.org", *["victim@example.org"] * 3]


def test_a_reset_link_works_and_is_rationed_whatever_the_settings(ada, worker, mailoutbox):
    ada.patch("/me/notifications", {"mail": False})
    for _ in range(5):
        services.ask_for_reset(email="ada@example.org", address="192.0.2.1")
        worker.run()
    assert len(mailoutbox) == 3
    (token,) = re.findall(r"^http://testserver/reset/(\S+)$", mailoutbox[0].body, re.MULTILINE)
    assert services.reset_password(token=token, password="another nine marbles") == ada.player
