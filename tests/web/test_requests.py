"""What holds for every page: the policy, CSRF protection, compression, and refusing bad input."""

import gzip
import json
import re

import pytest
from django.db import OperationalError

from tests.support.games import Match
from tests.web.addresses import every_address
from triapon_site.web import assets

FIELDS = (
    "position move moves marks cursor date days theme kind rating run version next username password email"
    " ply seconds increment max kind_1 name_1 colour variant rated record min_seconds min_rating bot_after"
    " challenge"
)


@pytest.fixture
def addresses(ada, ben, puzzles):
    match = Match(ada, ben, "open")
    secret = match.state["invitation_url"].rpartition("/")[2]
    return every_address(game_id=match.id, secret=secret, name="ben", puzzle_id=puzzles[0].pk)


def test_every_page_has_a_strict_policy_and_nothing_that_it_would_block(ada, pages, addresses):
    browser = pages(ada)
    for address in addresses:
        response = browser.get(address)
        assert "default-src 'self'" in response["Content-Security-Policy"]
        assert "unsafe" not in response["Content-Security-Policy"]
        if "html" in response["Content-Type"]:
            assert not re.search(r'\s(style|on\w+)="|<style|<script>|(src|href)="(https?:)?//', response.text)


def test_no_settings_form_can_put_a_password_in_the_address(ada, pages):
    forms = re.findall(r'<form(?! method="dialog")[^>]*>', pages(ada).get("/settings").text)
    assert len(forms) > 5
    assert all('method="post"' in form for form in forms)


def test_no_form_is_accepted_without_its_token(ada, pages, addresses):
    browser = pages(ada, enforce_csrf_checks=True)
    # Behind a mail's link no cookie counts, so there is nothing to forge.
    for address in (each for each in addresses if not each.startswith(("/act/", "/refuse/"))):
        response = browser.post(address)
        assert (response.status_code, "form has expired" in response.text) == (403, True), address
    assert browser.post("/api/v1/me/vacation", content_type="application/json").status_code == 403


@pytest.mark.parametrize("junk", ["", "9" * 30, "\0é\u202e"])
def test_junk_in_any_field_is_never_a_server_error(ada, pages, addresses, junk):
    browser, fields = pages(ada), dict.fromkeys(FIELDS.split(), junk)
    for address in sorted(addresses, key=lambda address: address == "/sign-out"):
        assert browser.get(address, fields).status_code < 500
        assert browser.post(address, fields).status_code < 500


def test_junk_in_an_address_is_not_found(ada, pages):
    parts = dict.fromkeys(("game_id", "secret", "name", "puzzle_id", "token"), "é'%20")
    browser = pages(ada)
    for address in every_address(**parts, number=10):
        if "é" in address or "10" in address:
            expected = (403,) if address.startswith("/staff/") else (400, 404, 405)
            assert browser.get(address).status_code in expected, address


def test_the_error_page_needs_no_database(ada, pages, monkeypatch):
    def fail(*arguments):
        raise OperationalError("the database has gone")

    browser = pages(ada)
    monkeypatch.setattr("django.db.backends.utils.CursorWrapper.execute", fail)
    response = browser.get("/games")
    monkeypatch.undo()
    assert (response.status_code, response["Retry-After"]) == (503, "2")
    assert "Moves that were accepted are safe" in response.text


def test_a_request_for_another_host_gets_a_page_too(pages):
    response = pages().get("/", headers={"Host": "elsewhere.invalid"})
    assert (response.status_code, "That did not work" in response.text) == (400, True)


def test_pages_are_compressed_and_the_api_is_left_alone(pages):
    browser = pages(headers={"Accept-Encoding": "gzip"})
    assert b"Our ruling" in gzip.decompress(browser.get("/rules").content)
    assert not {"Content-Encoding", "Content-Security-Policy"} & set(browser.get("/api/v1/games").headers)


def test_assets_are_kept_for_good_only_under_their_own_version(client):
    response = client.get(assets.url("site.css"), headers={"Accept-Encoding": "gzip"})
    assert "immutable" in response["Cache-Control"]
    assert gzip.decompress(response.content) == client.get(assets.url("site.css")).content
    assert client.get("/assets/older/site.css")["Cache-Control"] == "no-store"
    assert client.get(assets.url("../assets.py")).status_code == 404


def test_every_import_and_picture_that_an_asset_names_exists():
    known = assets.sources()
    for name in (name for name in known if name.endswith(".js")):
        assert len(assets.imports(name)) >= known[name].count("\nimport ")
    assert set(re.findall(r"url\((.+?)\)", known["site.css"])) <= set(known)


def test_the_manifest_and_the_service_worker_name_what_is_served(client, db):
    icons = [icon["src"] for icon in client.get("/manifest.webmanifest").json()["icons"]]
    kept = json.loads(client.get("/service-worker.js").text.partition(" = ")[2].partition(";")[0])
    assert {client.get(address).status_code for address in icons + kept} == {200}
