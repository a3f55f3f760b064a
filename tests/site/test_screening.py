"""Text that no database stores, and charsets that make it, wherever a request can carry them."""

from encodings.aliases import aliases
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client, RequestFactory
from drf_spectacular.generators import SchemaGenerator

from games.service.api import schema_view
from triapon_site.front.bodies import with_whole_bodies
from triapon_site.front.screening import django_application

pytestmark = pytest.mark.django_db

CODECS = sorted(({*aliases.values()} - {"mbcs"}) | {"idna", "punycode", "unicode_escape", "undefined"})
SURROGATES = "+2AA-\\ud800"


def post_form(address, value, charset="utf-8", disposition='name="username"'):
    body = f"--x\r\nContent-Disposition: form-data; {disposition}\r\n\r\n".encode() + value
    body += b'\r\n--x\r\nContent-Disposition: form-data; name="password"\r\n\r\nsecret\r\n--x--\r\n'
    return Client().generic("POST", address, body, f"multipart/form-data; boundary=x; charset={charset}")


@pytest.mark.parametrize("address", ["/sign-in", "/admin/login/"])
def test_a_form_in_a_strange_charset_or_with_a_nul_is_refused_by_name(address):
    for value, charset, reason in ((b"+2AA-", "utf-7", "not utf-7"), (b"a\0", "utf-8", "NUL")):
        response = post_form(address, value, charset)
        assert (response.status_code, reason in response.text) == (400, True)
    response = Client().post(address, "username=a%00&password=b", "application/x-www-form-urlencoded")
    assert (response.status_code, "NUL" in response.text) == (400, True)


def test_a_form_in_latin_1_is_read():
    assert post_form("/sign-in", b"Ren\xe9", "ISO-8859-1").wsgi_request.POST["username"] == "René"


@pytest.mark.django_db(transaction=True)
def test_no_charset_is_a_server_error():
    site = django_application()
    body = b'--x\r\nContent-Disposition: form-data; name="a"\r\n\r\n+2AA-\\ud800\xff\r\n--x--\r\n'

    def status(method, address, content_type):
        request = RequestFactory().generic(method, address, body)
        return site(request.environ | {"CONTENT_TYPE": content_type}, lambda *start: None).status_code

    for codec in CODECS:
        # 403 is for the missing CSRF token, and so says that the form was read.
        expected = 403 if codec in ("utf_8", "ascii", "latin_1", "cp1252") else 400
        assert status("POST", "/sign-in?a=b", f"multipart/form-data; boundary=x; charset={codec}") == expected
        assert status("GET", f"/api/v1/players/nobody?a={SURROGATES}", f"text/plain; charset={codec}") == 404
    assert status("GET", "/api/v1/games?" + "a&" * 2000, "text/plain; charset=utf-8") == 400


@pytest.mark.parametrize("codec", ["utf-7", "hex", "idna", "undefined", "nonsense", "unicode_escape"])
def test_no_charset_in_a_parts_header_is_a_server_error(codec):
    for disposition in (f"name*={codec}''%2B2AA-%00", f"name=file; filename*={codec}''%2B2AA-%00"):
        assert post_form("/analysis", b"e3", disposition=disposition).status_code < 500


@pytest.mark.parametrize("value", ['"aaaaaaaa\\000aaaa"', "aaaaaaaa\0aaaa"])
def test_a_cookie_with_a_nul_counts_as_not_sent(client, value):
    for address, status in (("/", 200), ("/admin/login/", 200), ("/api/v1/me", 401)):
        response = client.get(address, HTTP_COOKIE=f"sessionid={value}; other=1")
        assert (response.status_code, response.wsgi_request.COOKIES) == (status, {"other": "1"})


@pytest.mark.parametrize(
    "environ",
    [
        {"HTTP_AUTHORIZATION": "Bearer a\0"},
        {"QUERY_STRING": "player=a\0"},
        {"QUERY_STRING": "a%00=1"},
        {"QUERY_STRING": "a&" * 2000},
        {"CONTENT_LENGTH": "-1"},
        {"CONTENT_LENGTH": "9" * 5000},
    ],
    ids=lambda environ: repr(environ)[:30],
)
def test_a_bad_head_is_refused_on_pages_and_in_the_api(client, environ):
    assert client.get("/api/v1/games", **environ).json()["code"] == "invalid"
    assert "That did not work" in client.get("/leaderboard", **environ).text


def test_only_the_import_of_puzzles_takes_a_large_file(client):
    def status(address, size):
        return client.post(address, {"file": SimpleUploadedFile("p.csv", b"x" * size)}).status_code

    assert status("/admin/login/", 300_000) == 413
    assert status("/admin/puzzles/puzzle/import/", 5_000_000) == 302
    assert status("/admin/puzzles/puzzle/import/", 5_300_000) == 413


@pytest.mark.django_db(transaction=True)
def test_a_server_that_cannot_decode_chunks_gets_a_refusal_not_an_empty_body():
    environ = RequestFactory().generic("POST", "/api/v1/positions", HTTP_TRANSFER_ENCODING="chunked").environ
    environ["wsgi.input"] = BytesIO(b"2\r\n{}\r\n0\r\n\r\n")
    response = with_whole_bodies(django_application())(environ, lambda status, headers: None)
    assert (response.status_code, b"length_required" in response.content) == (411, True)


def test_the_schema_is_built_once_and_not_sent_twice(client, monkeypatch):
    builds, build = [], SchemaGenerator.get_schema
    monkeypatch.setattr(SchemaGenerator, "get_schema", lambda *a, **k: builds.append(1) or build(*a, **k))
    schema_view._document.cache_clear()
    first = client.get("/api/v1/schema")
    assert "/api/v1/games" in first.json()["paths"]
    assert client.get("/api/v1/schema?lang=de&version=2").content == first.content
    assert client.get("/api/v1/schema", headers={"If-None-Match": first["ETag"]}).status_code == 304
    assert builds == [1]
