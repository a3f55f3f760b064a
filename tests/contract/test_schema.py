"""The OpenAPI schema: that the site keeps to it, and that it keeps what earlier releases promised."""

import copy
import json
import re
from pathlib import Path

import pytest
import schemathesis
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.contract import world as worlds
from tests.contract.promises import broken_promises

# To promise what has been added: `triapon spectacular --format openapi-json --file` this path.
RELEASED = json.loads((Path(__file__).parents[1] / "data" / "openapi.json").read_text())
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.mark.once
def test_the_schema_is_valid_and_breaks_no_promise(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", format="openapi-json", file=tmp_path / "now")
    assert broken_promises(RELEASED, json.loads((tmp_path / "now").read_text())) == []


@pytest.mark.once
@pytest.mark.parametrize(
    "damage",
    [
        lambda schema: schema["paths"].pop("/api/v1/lobby"),
        lambda schema: schema["paths"]["/api/v1/games"]["get"]["parameters"].pop(),
        lambda schema: schema["paths"]["/api/v1/games/{id}/moves"]["post"]["responses"].pop("201"),
        lambda schema: schema["components"]["schemas"]["Seat"]["properties"].pop("player"),
        lambda schema: schema["components"]["schemas"]["Game"]["properties"]["ply"].update(type="string"),
        lambda schema: schema["components"]["schemas"]["Game"]["properties"]["ply"].update(nullable=True),
        lambda schema: schema["components"]["schemas"]["MoveRequest"]["required"].append("ply"),
        lambda schema: schema["components"]["schemas"]["NewGameRequest"]["properties"]["on_leave"][
            "enum"
        ].pop(),
        lambda schema: schema["components"]["schemas"]["NoteRequest"]["properties"]["text"].update(
            maxLength=9
        ),
    ],
)
def test_a_breaking_change_is_noticed(damage):
    changed = copy.deepcopy(RELEASED)
    damage(changed)
    assert broken_promises(RELEASED, changed)


@pytest.mark.once
def test_the_browsable_page_needs_nothing_from_another_host(anyone):
    links = re.findall(r'(?:src|href)="([^"]+)"', anyone.send("GET", "/docs").text)
    assert len(links) >= 3
    assert all(link.startswith("/") and anyone.http.get(link).status_code == 200 for link in links)


@pytest.fixture
def world(worker):
    return worlds.build(worker, size=1)


@pytest.fixture
def wsgi_app(world):
    """Called directly, it would close the connection that holds the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield get_wsgi_application()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


# On PostgreSQL, which refuses more values than SQLite does.
@pytest.mark.services
@pytest.mark.slow
def test_schemathesis_finds_no_500_and_no_mismatch(world, wsgi_app, monkeypatch, pytestconfig):
    # Made-up webhook addresses are never looked up.
    monkeypatch.setattr("socket.getaddrinfo", lambda *arguments, **options: [])
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema", wsgi_app)
    headers = {"Authorization": f"Bearer {world.clients['owner'].token}"}
    known = {
        "games": [world.ids[name] for name in ("game", "private", "waiting", "finished")],
        "puzzles": [world.ids[name] for name in ("puzzle", "tried", "streak")],
        "players": ["opponent"],
        "invitations": [world.ids["invitation"]],
    }
    tried = set()

    def try_operation(operation):
        cases = st.one_of(
            [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]
        )
        real_ids = st.sampled_from([*known.get(operation.path.split("/")[3], []), None])
        # A stream's schema is that of its events' data, which Schemathesis would hold whole events to.
        skipped = [checks.response_schema_conformance] if operation.path.endswith("/events") else []

        @settings(max_examples=pytestconfig.getoption("fuzz"), phases=[Phase.generate])
        @given(cases, real_ids)
        def check(case, real_id):
            if real_id and case.path_parameters:
                case.path_parameters = dict.fromkeys(case.path_parameters, real_id)
            with transaction.atomic():
                case.call_and_validate(headers=headers, checks=CHECKS, excluded_checks=skipped)
                transaction.set_rollback(True)
            tried.add(operation.label)

        check()

    for operation in schema.get_all_operations():
        try_operation(operation.ok())
    assert len(tried) >= sum(map(len, RELEASED["paths"].values()))
