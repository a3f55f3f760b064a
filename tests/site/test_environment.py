from urllib.parse import unquote, urlsplit

import pytest
from django.core.exceptions import ImproperlyConfigured
from kombu import Connection
from redis.connection import parse_url

from triapon_site import environment

PASSWORDS = [
    "pa/ss",
    "pa#ss",
    "pa?ss",
    "123/ss",
    "12#",
    "9?x",
    "p@ss/wo#rd",
    "[pa]ss",
    "a;b",
    "a+b c",
    "pä:ss",
]


@pytest.mark.parametrize(
    ("url", "port", "starttls", "tls"),
    [
        ("smtp://mail", 25, False, False),
        ("smtp+tls://mail", 587, True, False),
        ("smtp+ssl://mail", 465, False, True),
        ("SMTPS://mail", 465, False, True),
        ("smtps://mail:465", 465, False, True),
        ("smtp+tls://mail:465", 465, False, True),
        ("smtps://mail:587", 587, True, False),
        ("smtp+ssl://mail:1465", 1465, False, True),
    ],
)
def test_a_mail_url_gives_the_port_and_the_kind_of_tls(monkeypatch, url, port, starttls, tls):
    monkeypatch.setenv("EMAIL_URL", url)
    found = environment.mail_server()
    assert found["EMAIL_PORT"] == port
    assert (found.get("EMAIL_USE_TLS", False), found.get("EMAIL_USE_SSL", False)) == (starttls, tls)


@pytest.mark.parametrize("user", ["ada", "ada@example.org"])
@pytest.mark.parametrize("password", PASSWORDS)
def test_a_password_works_as_it_was_pasted(monkeypatch, user, password):
    login = f"{user}:{password}@host"
    monkeypatch.setenv("EMAIL_URL", f"smtp+tls://{login}:587")
    monkeypatch.setenv("DATABASE_URL", f"postgres://{login}/triapon?sslmode=require&pgbouncer=true")
    monkeypatch.setenv("REDIS_URL", f"redis://{login}/1")
    mail, database, redis = environment.mail_server(), environment.database(""), environment.redis()
    broker, cache = Connection(redis), parse_url(redis)
    assert {
        (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"], mail["EMAIL_HOST"]),
        (database["USER"], database["PASSWORD"], database["HOST"]),
        (broker.userid, broker.password, broker.hostname),
        (cache["username"], cache["password"], cache["host"]),
    } == {(user, password, "host")}
    assert (database["NAME"], database["OPTIONS"]["sslmode"]) == ("triapon", "require")
    assert "pgbouncer" not in database["OPTIONS"]


@pytest.mark.parametrize(
    ("url", "password", "path"),
    [
        ("imaps://ada:se%2Fcret@host/Shared/play@example.org", "se/cret", "/Shared/play@example.org"),
        ("imaps://ada@example.org:se/cret@host/Replies", "se/cret", "/Replies"),
        ("postgres://host:5432/triapon?user=ada@host", "", "/triapon"),
    ],
)
def test_an_at_sign_after_the_host_stays_there(monkeypatch, url, password, path):
    monkeypatch.setenv("URL", url)
    parts = urlsplit(environment.url("URL", "imaps", "postgres"))
    assert (parts.hostname, unquote(parts.password or ""), parts.path) == ("host", password, path)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("smtp://ada:hunter2@host:many", "bad host or port"),
        ("smtp://ada:hunter2", "bad host or port"),
        ("smtp://ada:hunter2@", "names no host"),
        ("ada:hunter2@host", "starts with smtp://"),
    ],
)
def test_a_bad_url_names_its_fault_and_not_its_password(monkeypatch, url, cause):
    monkeypatch.setenv("EMAIL_URL", url)
    with pytest.raises(ImproperlyConfigured, match=cause) as refusal:
        environment.mail_server()
    assert "hunter2" not in str(refusal.value)
