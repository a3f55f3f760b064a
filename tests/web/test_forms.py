"""The account, settings and report forms, as a browser without scripts sends them."""

import html
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.notifications import endpoints
from games.players.accounts import FAILURES_BY_NAME, set_password
from games.players.models import Player, Report
from tests.support.clients import PASSWORD
from triapon_site.web.views.settings import FORMS

NEW_PASSWORD = "a longer new password"
ADDRESS = {"form": "address", "email": "ada@example.org", "time_zone": "UTC"}


def field_errors(response):
    """Each refused input's name, and the error that its aria-describedby points to."""
    found = {}
    for tag in re.findall(r'<\w+ [^>]*aria-invalid="true"[^>]*>', response.text):
        error_id = re.search(r'aria-describedby="[^"]*?([\w-]+_error)"', tag)[1]
        text = re.search(rf'id="{error_id}"[^>]*>([^<]+)', response.text)[1]
        found[re.search(r' name="(\w+)"', tag)[1]] = html.unescape(text)
    return found


def save(browser, form, **values):
    response = browser.post("/settings", {"form": form, **values}, follow=True)
    assert response.redirect_chain, field_errors(response)
    return response


@pytest.mark.parametrize(
    ("path", "sent", "field", "words"),
    [
        ("/sign-up", {"username": "ADA", "password": PASSWORD}, "username", "is taken"),
        ("/sign-up", {"username": "me", "password": PASSWORD}, "username", "is reserved"),
        ("/sign-up", {"username": "eve", "password": "long " * 60}, "password", "at most 256"),
        ("/sign-in", {"username": "ada", "password": "not hers"}, "password", "is wrong"),
        ("/sign-in", {"password": PASSWORD}, "username", "required"),
        ("/reset", {"email": "ada"}, "email", "not an email address"),
        ("/settings", ADDRESS | {"time_zone": "Mars"}, "time_zone", "not a time zone"),
        ("/settings", ADDRESS | {"email": "ada@"}, "email", "not an email address"),
        ("/settings", ADDRESS | {"email": "new@example.org"}, "password", "Enter your password"),
        ("/settings", ADDRESS | {"email": "new@example.org", "password": "not hers"}, "password", "not it"),
        ("/settings", {"form": "notices", "quiet_from": "22:30"}, "quiet_until", "a start and an end"),
        ("/settings", {"form": "notices", "quiet_until": "07:00"}, "quiet_from", "a start and an end"),
        (
            "/settings",
            {"form": "notices", "quiet_from": "07:00", "quiet_until": "07:00"},
            "quiet_until",
            "when they begin",
        ),
        ("/settings", {"form": "notices", "reminders": "2h, soon"}, "reminders", "soon"),
        ("/settings", {"form": "notices", "reminders": "1h,2h,3h,4h,5h,6h"}, "reminders", "up to five"),
        ("/settings", {"form": "notices", "turn_wait_seconds": "-1"}, "turn_wait_seconds", "0"),
        ("/settings", {"form": "start_vacation", "until": "2001-01-01"}, "until", "has passed"),
        ("/settings", {"form": "token", "name": "my bot", "password": "not hers"}, "password", "not it"),
        ("/settings", {"form": "webhook", "url": "example"}, "url", "whole address"),
        (
            "/settings",
            {"form": "password", "old_password": "not hers", "password": NEW_PASSWORD},
            "old_password",
            "not it",
        ),
        (
            "/settings",
            {"form": "password", "old_password": PASSWORD, "password": "qz7"},
            "password",
            "too short",
        ),
        ("/settings", {"form": "delete_account", "password": "not hers"}, "password", "not it"),
    ],
)
def test_an_error_stands_at_its_field_and_all_but_passwords_is_kept(ada, pages, path, sent, field, words):
    response = pages(ada if path == "/settings" else None).post(path, sent)
    errors = field_errors(response)
    assert response.status_code in (400, 403)
    assert list(errors) == [field]
    assert words in errors[field]
    assert "_" not in errors[field]
    for name, value in sent.items():
        assert (f'value="{value}"' in response.text) == ("password" not in name), name


def test_signing_up_names_every_fault_at_once_and_focuses_the_first(pages):
    response = pages().post("/sign-up", {"username": "<é>", "password": "short", "email": "<b>"})
    assert list(field_errors(response)) == ["username", "password", "email"]
    assert re.findall(r'<input[^>]* name="(\w+)"[^>]* autofocus', response.text) == ["username"]
    assert "<b>" not in response.text


def test_a_rate_limit_is_blamed_on_no_field(ada, pages, rate_limits, time_machine):
    time_machine.move_to("2027-01-04T09:00:00Z", tick=False)
    for _ in range(FAILURES_BY_NAME.most):
        FAILURES_BY_NAME.spend(ada.player.pk)
    response = pages(ada).post("/settings", {"form": "token", "password": PASSWORD})
    assert (response.status_code, field_errors(response)) == (429, {})
    assert 'class="notice error"' in response.text.partition('id="programs"')[2].partition("</section>")[0]


@pytest.mark.parametrize("junk", ["", "9" * 30, "\0é\u202e", "9999-12-31"])
def test_junk_in_any_settings_form_is_never_a_server_error(ada, pages, junk):
    browser = pages(ada)
    for key, form in FORMS.items():
        sent = dict.fromkeys(form.base_fields, junk) | {"form": key}
        assert browser.post("/settings", sent).status_code < 500, key
    assert browser.post("/settings", {"form": junk}).status_code == 400


def test_a_visitor_is_asked_to_sign_in_for_all_but_the_look(ada, pages):
    browser = pages()
    for key in FORMS.keys() - {"display"}:
        assert browser.post("/settings", {"form": key})["Location"].startswith("/sign-in"), key
    assert browser.post("/players/ada", {"form": "block"})["Location"].startswith("/sign-in")


def test_notices_are_saved_and_shown_again(ada, pages):
    sent = {"mail": "on", "kinds.chat.push": "on", "reminders": "25 %; 2 Hours,", "digest_hour": "0"}
    response = save(pages(ada), "notices", **sent, quiet_from="22:30", quiet_until="07:00")
    assert response.redirect_chain == [("/settings#choices", 302)]
    assert response.text.count(">Saved.<") == 1
    assert all(text in response.text for text in ('value="25%, 2h"', 'value="22:30"', 'value="0" selected'))
    assert re.findall(r'name="(kinds[^"]+)"[^>]* checked', response.text) == ["kinds.chat.push"]


def test_a_vacation_ends_at_noon_in_the_players_zone(ada, pages, time_machine):
    time_machine.move_to("2027-01-04T09:00:00Z", tick=False)
    browser = pages(ada)
    save(browser, **ADDRESS | {"time_zone": "europe/zurich"})
    browser.cookies["zone"] = "Asia%2FTokyo"
    assert "device is set to Asia/Tokyo" in save(browser, "start_vacation", until="2027-01-05").text
    assert Player.objects.get(username="ada").away_until == datetime(2027, 1, 5, 11, tzinfo=UTC)
    save(browser, "end_vacation")
    save(browser, "automation", auto_only_move="on")
    player = Player.objects.get(username="ada")
    assert (player.away_until, player.auto_only_move, player.auto_vacation) == (None, True, False)


def test_a_secret_is_shown_once_and_never_cached(ada, pages):
    browser = pages(ada)
    response = browser.post("/settings", {"form": "token", "name": "my bot", "password": PASSWORD})
    secret = re.search(r'id="secret"[^>]* value="([^"]+)"', response.text)[1]
    assert "no-store" in response["Cache-Control"]
    assert secret not in browser.get("/settings").text
    program = pages(headers={"Authorization": f"Bearer {secret}"})
    assert program.get("/api/v1/me").json()["username"] == "ada"
    save(browser, "revoke_token", id=ada.player.tokens.get(name="my bot").pk)
    assert program.get("/api/v1/me").status_code == 401


def test_only_its_owner_removes_a_webhook(ada, ben, pages):
    webhook = endpoints.add_webhook(player=ada.player, url="https://example.org/hook")
    assert pages(ben).post("/settings", {"form": "remove_webhook", "id": webhook.pk}).status_code == 404
    save(pages(ada), "remove_webhook", id=webhook.pk)
    assert not endpoints.webhooks_of(ada.player)


def test_a_new_password_keeps_this_session_and_deleting_the_account_ends_it(ada, pages):
    browser = pages(ada)
    assert "is changed" in save(browser, "password", old_password=PASSWORD, password=NEW_PASSWORD).text
    assert "account is deleted" in save(browser, "delete_account", password=NEW_PASSWORD).text
    assert browser.get("/api/v1/me").status_code == 401
    assert browser.get("/players/ada").status_code == 404


def test_a_guest_deletes_the_account_without_a_password(pages):
    browser = pages()
    browser.post("/games/bots")
    save(browser, "delete_account")
    assert not Player.objects.filter(is_active=True).exists()


def test_reporting_blocking_and_unblocking(ada, ben, pages):
    browser = pages(ada)
    report = {"form": "report", "reason": "stalling", "game": "abcd1234"}
    assert list(field_errors(browser.post("/players/ben", report | {"text": "x" * 2001}))) == ["text"]
    assert "Thank you" in browser.post("/players/ben", report | {"text": "x\r\n" * 1000}, follow=True).text
    assert Report.objects.values_list("reported", "reason", "game_id").get() == (
        ben.player.pk,
        "stalling",
        "abcd1234",
    )
    browser.post("/players/ben", {"form": "block"})
    save(browser, "unblock", id=ada.player.blocks.get(blocked=ben.player).pk)
    assert not ada.player.blocks.exists()


def test_a_guest_who_has_set_a_password_changes_it_and_deletes_the_account(pages):
    browser = pages()
    browser.post("/games/bots")
    guest = Player.objects.get()
    set_password(player=guest, password=PASSWORD)
    browser.force_login(guest)
    shown = browser.get("/settings").text
    assert all(f'id="{field}"' in shown for field in ("delete_account-password", "password-old_password"))
    save(browser, "delete_account", password=PASSWORD)
    assert not Player.objects.filter(is_active=True).exists()


def test_a_vacation_that_is_cut_short_says_so(ada, pages, time_machine):
    time_machine.move_to("2027-01-04T09:00:00Z", tick=False)
    Player.objects.update(time_zone="Asia/Tokyo", allowance=timedelta(days=2), allowance_at=timezone.now())
    browser, end = pages(ada), "Wednesday 6 January, 18:00 (Asia/Tokyo)"
    assert f"lasts until {end} at most" in browser.get("/settings").text
    assert f"but only until {end}" in save(browser, "start_vacation", until="2027-02-01").text
    assert (
        "stopped until Tuesday 5 January, 12:00" in save(browser, "start_vacation", until="2027-01-05").text
    )


def test_a_new_password_says_what_became_of_the_tokens(ada, pages):
    browser = pages(ada)
    assert (
        "1 API token still works"
        in save(browser, "password", old_password=PASSWORD, password=NEW_PASSWORD).text
    )
    ada.get("/me")
    changed = save(browser, "password", old_password=NEW_PASSWORD, password=PASSWORD, revoke_tokens="on")
    assert "tokens are revoked" in changed.text
    ada.get("/me", expect=401)


def test_a_link_is_said_to_be_on_its_way_only_if_it_is(ada, pages, worker, mailoutbox):
    browser, address = pages(ada), "new@example.org"
    assert "verified already" in save(browser, "verify").text
    answers = [save(browser, **ADDRESS | {"email": address, "password": PASSWORD})]
    for _ in range(4):
        worker.sweep("default")
        answers.append(save(browser, "verify", next="/games"))
    worker.sweep("default")
    newcomer = {"username": "eve", "password": PASSWORD, "email": address}
    answers.append(pages().post("/sign-up", newcomer, follow=True))
    assert [re.search("on its way|No link was sent", each.text)[0] for each in answers] == [
        *["on its way"] * 3,
        *["No link was sent"] * 3,
    ]
    assert sum(mail.to == [address] for mail in mailoutbox) == 3
