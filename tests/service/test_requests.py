import pytest
from django.db import OperationalError
from django.test import RequestFactory

from games.service import limits
from games.service.breaker import Breaker
from tests.support.servers import free_port


def post_raw(client, body, content_type="application/json"):
    return client.send("POST", "/positions", body, content_type=content_type)


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        (b"{", 400, "not JSON"),
        (b"\xff\xfe\xfd", 400, "not JSON"),
        (b"[]", 400, "JSON object"),
        (b'{"position": "a\\u0000"}', 400, "NUL"),
        (b'{"a\\ud800": 1}', 400, "surrogate"),
        (b'{"a": NaN}', 400, "NaN"),
        (b'{"a": 1e999}', 400, "too large"),
        (b'{"a": 99999999999999999999}', 400, "too large"),
        (b'{"a": ' + b"9" * 5000 + b"}", 400, "too large"),
        (b'{"a":' + b"[" * 70 + b"]" * 70 + b"}", 400, "nest 64 deep"),
        (b"[" * 100_000, 400, "nest 64 deep"),
        (b'{"moves": [' + b'"e3",' * 3000 + b'"e3"]}', 400, "3000 entries"),
        (b" " * 300_000, 413, "262144 bytes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_body_gets_a_problem_that_names_the_cause(anyone, body, status, reason):
    response = post_raw(anyone, body)
    assert (response.status_code, response["Content-Type"]) == (status, "application/problem+json")
    assert response.json()["code"] == {400: "invalid", 413: "too_large"}[status]
    assert reason in response.json()["detail"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_whatever_curl_or_an_editor_made_of_it(anyone, encoding):
    response = post_raw(anyone, '{"moves": ["e3"]}'.encode(encoding), "application/x-www-form-urlencoded")
    assert len(response.json()["legal_moves"]) == 44


@pytest.mark.parametrize(
    ("method", "path", "status", "code"),
    [
        ("GET", "/nothing", 404, "not_found"),
        ("GET", "/games/nothing/", 404, "not_found"),
        ("GET", "/games/a%00", 400, "invalid"),
        ("GET", "/games?player=a%00", 400, "invalid"),
        ("GET", "/games?limit=99999999999999999999", 400, "invalid"),
        ("GET", "/players/%ED%A0%80", 404, "not_found"),
        ("DELETE", "/tokens/99999999999999999999999", 404, "not_found"),
        ("PUT", "/games", 405, "method_not_allowed"),
    ],
)
def test_a_bad_address_gets_a_problem(ada, method, path, status, code):
    assert ada.ask(method, path, expect=status)["code"] == code


def test_a_fault_of_ours_is_a_problem_too_and_shows_nothing(anyone, monkeypatch):
    monkeypatch.setattr("games.play.selectors.lobby", lambda **filters: 1 / 0)
    anyone.http.raise_request_exception = False
    assert "division" not in str(anyone.get("/lobby", expect=500))


def test_a_database_that_is_down_means_try_again(anyone, monkeypatch):
    def fail(**filters):
        raise OperationalError

    monkeypatch.setattr("games.play.selectors.lobby", fail)
    response = anyone.send("GET", "/lobby")
    assert (response.status_code, response["Retry-After"]) == (503, "2")


def test_a_session_needs_its_csrf_token(ada):
    browser = type(ada.http)(enforce_csrf_checks=True)
    browser.force_login(ada.player)
    assert browser.get("/api/v1/me").status_code == 200
    assert browser.post("/api/v1/me/vacation").json()["code"] == "forbidden"


def test_requests_are_limited_for_each_asker_until_the_window_ends(ada, ben, rate_limits, time, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", limits.Limit("requests", 2, 60))
    time.shift(15)
    ada.get("/me")
    ada.get("/me")
    refused = ada.send("GET", "/me")
    assert (refused.status_code, refused.json()["code"], refused["Retry-After"]) == (
        429,
        "rate_limited",
        "45",
    )
    ben.get("/me")
    time.shift(45)
    ada.get("/me")


def test_limits_fail_open_when_redis_is_down(ada, rate_limits, settings, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", limits.Limit("requests", 0, 60))
    monkeypatch.setattr(limits, "_breaker", Breaker("rate limits"))
    ada.get("/me", expect=429)
    nowhere = f"redis://127.0.0.1:{free_port()}"
    settings.CACHES = {
        "default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": nowhere}
    }
    ada.get("/me")


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.66, 192.0.2.1", "192.0.2.1"),
        (2, "192.0.2.66, 192.0.2.1, 10.0.0.1", "192.0.2.1"),
        (1, "", "127.0.0.1"),
        (1, "nonsense", "127.0.0.1"),
        (1, "2001:db8::5", "2001:db8::/64"),
    ],
)
def test_only_our_own_proxies_are_believed(settings, proxies, forwarded, address):
    settings.PROXY_COUNT = proxies
    assert limits.client_address(RequestFactory().get("/", HTTP_X_FORWARDED_FOR=forwarded)) == address
