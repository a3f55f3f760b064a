import re
from datetime import timedelta

import pytest
from django.core.mail.message import sanitize_address
from django.test import Client as Browser
from hypothesis import given
from hypothesis import strategies as st

from games.notifications.mail.mailboxes import ascii_address
from games.notifications.models import Endpoint
from games.players import accounts
from games.players.addresses import mailbox, read_email
from games.players.models import FormerAddress, Player
from games.service.problems import Invalid, Unauthenticated
from tests.support.clients import PASSWORD, Client
from triapon_site.accounts import services

OLD, NEW, THIRD = "ada@example.org", "new@example.org", "third@example.org"
OTHER_PASSWORD = "ten other marbles"


@pytest.fixture
def links(worker, mailoutbox):
    """The links of one kind that were mailed since the last look, as {address: link}."""

    def look(kind):
        worker.sweep()
        found = [
            (mail, re.search(rf"^http://testserver/{kind}/\S+$", mail.body, re.M)) for mail in mailoutbox
        ]
        mailoutbox[:] = [mail for mail, link in found if not link]
        return {mail.to[0]: link[0] for mail, link in found if link}

    return look


@pytest.fixture
def move_to(links):
    """Change the address, and verify the new one."""

    def change(client, address, **more):
        assert not client.patch("/me", {"email": address} | more)["email_verified"]
        if address:
            assert Browser().post(links("verify")[address]).status_code == 200

    return change


@pytest.fixture
def resets(anyone, links):
    def ask(*addresses):
        for address in addresses:
            anyone.post("/password-resets", {"email": address}, expect=202)
        return links("reset")

    return ask


def browser_of(player):
    browser = Browser()
    browser.force_login(player)
    return browser


def sign_in(password, *, expect=201):
    Client().post("/tokens", {"username": "ada", "password": password}, expect=expect)


@pytest.mark.parametrize(("email", "is_verified"), [(OLD, True), (NEW, False), ("", False)])
def test_a_guest_stays_verified_only_for_the_same_address(links, move_to, email, is_verified):
    guest = Client(accounts.create_guest())
    move_to(guest, OLD)
    made = guest.post("/players", {"username": "ada", "password": PASSWORD, "email": email}, expect=201)
    assert made["email_verified"] == guest.get("/me")["email_verified"] == is_verified
    assert list(links("verify")) == ([NEW] if email == NEW else [])
    assert list(links("undo-address")) == ([] if is_verified else [OLD])


@pytest.mark.parametrize("new", [NEW, ""])
def test_the_old_address_can_undo_the_change_which_ends_sessions_and_tokens(ada, ben, links, move_to, new):
    tab, bens_tab = browser_of(ada.player), browser_of(ben.player)
    feed = ada.get("/me/calendar")["url"]
    Endpoint.objects.create(player=ada.player, channel="push", url="https://push.invalid/", is_active=False)
    move_to(ada, new)
    ((address, link),) = links("undo-address").items()
    owner = Browser(enforce_csrf_checks=True)
    assert (address, owner.get(link).status_code, owner.post(link + "x").status_code) == (OLD, 200, 400)
    assert (ada.get("/me")["email"], tab.get("/api/v1/me").status_code) == (new, 200)

    assert owner.post(link).status_code == 200
    ada.get("/me", expect=401)
    assert [each.get("/api/v1/me").status_code for each in (tab, bens_tab)] == [401, 200]
    assert Player.objects.filter(username="ada", email=OLD, email_verified=True).exists()
    assert (owner.get(feed).status_code, Endpoint.objects.count()) == (404, 0)
    assert owner.post(link).status_code == 400
    assert owner.get("/sign-in").status_code == 200
    again = Browser()
    again.post("/sign-in", {"username": "ada", "password": PASSWORD})
    assert again.get("/api/v1/me").status_code == 200


def test_a_request_in_flight_cannot_change_the_address_after_the_undo(ada, links):
    ada.patch("/me", {"email": NEW})
    in_flight = Player.objects.get()
    Browser().post(links("undo-address")[OLD])
    with pytest.raises(Unauthenticated):
        services.change_settings(player=in_flight, changes={"email": THIRD})


@pytest.mark.parametrize("chain", [[NEW], [NEW, THIRD], ["", THIRD], [NEW, ""], [NEW, OLD, THIRD]])
def test_without_the_password_resets_go_only_to_the_old_address(ada, move_to, resets, time, chain):
    for address in chain:
        move_to(ada, address)
    time.shift(timedelta(days=7, seconds=-1))
    assert list(resets(OLD)) == [OLD]
    assert set(resets(NEW, THIRD)) <= {OLD}
    time.shift(1)
    assert list(resets(OLD, NEW, THIRD)) == list(filter(None, chain[-1:]))
    assert not FormerAddress.objects.exists()


def test_a_reset_link_outlives_further_changes_and_an_undo_keeps_its_password(ada, move_to, resets, links):
    move_to(ada, NEW)
    link = resets(OLD)[OLD]
    move_to(ada, THIRD)
    undo = links("undo-address")
    assert Browser().post(link, {"password": OTHER_PASSWORD}).status_code == 302
    assert [Browser().post(undo[address]).status_code for address in (NEW, OLD)] == [400, 200]
    sign_in(OTHER_PASSWORD)


def test_with_the_password_resets_go_to_the_new_address_at_once(ada, move_to, resets, links):
    assert ada.patch("/me", {"email": NEW, "password": "wrong", "theme": "matterhorn"}, expect=403)
    assert ada.patch("/me", {"email": OLD, "password": "not needed"})["theme"] == "classic"
    move_to(ada, NEW, password=PASSWORD)
    assert list(resets(OLD, NEW)) == [NEW]
    assert list(links("undo-address")) == [OLD]


def test_an_address_that_was_never_verified_is_not_told_and_opens_no_gap(ada, move_to, resets, links):
    ada.patch("/me", {"email": NEW, "password": PASSWORD})
    move_to(ada, THIRD)
    assert list(links("undo-address")) == list(resets(OLD, NEW, THIRD)) == [OLD]


def test_an_intruders_own_undo_link_gains_nothing(ada, move_to, resets, links):
    move_to(ada, NEW)
    move_to(ada, THIRD)
    undo = links("undo-address")
    assert Browser().post(undo[NEW]).status_code == 200
    assert list(resets(OLD, NEW)) == [OLD]
    assert Browser().post(undo[OLD]).status_code == 200
    assert Player.objects.get().email == OLD


@pytest.mark.parametrize("by_link", [True, False])
def test_the_owners_answer_ends_the_intruders_undo_link(ada, move_to, links, by_link):
    move_to(ada, NEW)
    move_to(ada, THIRD)
    undo = links("undo-address")
    if by_link:
        Browser().post(undo[OLD])
    else:
        ada.patch("/me", {"email": OLD, "password": PASSWORD})
    later = links("undo-address")
    assert all(Browser().post(link).status_code == 400 for link in (undo[NEW], *later.values()))


def test_an_undo_also_ends_a_password_that_was_set_since(ada, move_to, resets, links):
    move_to(ada, NEW, password=PASSWORD)
    ada.post("/me/password", {"old_password": PASSWORD, "password": OTHER_PASSWORD}, expect=204)
    intruders = resets(NEW)[NEW]
    Browser().post(links("undo-address")[OLD])
    sign_in(OTHER_PASSWORD, expect=401)
    assert Browser().post(intruders, {"password": OTHER_PASSWORD}).status_code == 400
    assert Browser().post(links("reset")[OLD], {"password": PASSWORD}).status_code == 302
    sign_in(PASSWORD)


@pytest.mark.parametrize(
    "address",
    [
        "=?utf-8?q?ben?=@example.org",
        "=?utf-8?b?YmVu?=@example.org",
        "=?utf-8?q?a=00?=@example.org",
        "a.=?utf-8?q?=0D=0A?=@example.org",
        '"=?utf-8?q?ben?="@example.org',
        '"b\\en"@example.org',
        '"ben\x01"@example.org',
        '"ben@example.org"@example.net',
        "benſ@example.org",
        "ben@[192.0.2.1]",
        "ben@ex\u2028ample.org",
        "example.org",
    ],
)
def test_an_address_that_could_reach_another_mailbox_is_refused(ada, anyone, address):
    refusals = [
        ada.patch("/me", {"email": address}, expect=400),
        anyone.post("/players", {"username": "eve", "password": PASSWORD, "email": address}, expect=400),
        anyone.post("/password-resets", {"email": address}, expect=400),
    ]
    assert all("not an email address" in refusal["detail"] for refusal in refusals)


@pytest.mark.parametrize("address", ["o'brien+a=b?c@example.org", "ben@straße.de", "root@localhost"])
def test_unusual_addresses_are_accepted(address):
    assert read_email(f" {address} ") == address


@given(st.lists(st.sampled_from(["=?utf-8?q?", "?=", "=00", "ben", *'."\\@(),<%+ \t\x01ſ']), max_size=5))
def test_an_accepted_address_goes_over_the_wire_as_it_is(pieces):
    try:
        address = read_email(f"{''.join(pieces)}@example.org")
    except Invalid:
        return
    assert sanitize_address(ascii_address(address), "utf-8").replace('"', "") == address.replace('"', "")


def test_the_spellings_of_a_mailbox_share_its_allowance():
    spellings = ['"ben"@straße.de', "B.en+1@xn--strae-oqa.de", "ben%x@ｓtraße.de", "x!ben@stra\xadße.de"]
    assert {mailbox(read_email(each)) for each in spellings} == {"ben@xn--strae-oqa.de"}


def test_a_stored_address_that_is_now_refused_blocks_no_other_setting(db):
    ada = Client.for_new_player("ada", email="=?utf-8?q?ben?=@example.org", email_verified=False)
    ada.patch("/me", {"email": ada.player.email, "time_zone": "Europe/Zurich"})
    ada.post("/me/verification", expect=400)
