import contextlib
import ssl
import time
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from games.notifications.channels import Undelivered, safe_http
from games.service.problems import Invalid

PRIVATE = (
    "127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 255.255.255.255 "
    "192.0.0.100 :: ::1 fe80::1 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 "
    "64:ff9b::a00:1 2002:a00:1::"
)


def test_which_addresses_are_public():
    public = ["11.0.0.1", "172.32.0.1", "2a00::1", "::ffff:11.0.0.1", "64:ff9b::b00:1"]
    assert list(filter(safe_http.is_public, PRIVATE.split() + public)) == public


@pytest.mark.parametrize(
    "host",
    ["127.0.0.1", "LOCALHOST.", "a.localhost", "[::1]", "2130706433", "0x7f.1", "0177.0.0.1", "10.0.0.1"],
)
def test_a_private_address_is_refused_however_it_is_spelled(host):
    with pytest.raises(Invalid, match="private address"):
        safe_http.read_url(f"http://{host}/")


@pytest.mark.parametrize(
    "url",
    ["", "hooks.test", "ftp://hooks.test", "http://", "http://a:b@hooks.test", "http://hooks.test:99999",
     "http://hooks.test/a\r\nb", "http://hooks.test/a b", "http://[x]/", f"http://{'a' * 70}.test", "http://a\\b"],
)  # fmt: skip
def test_what_is_no_web_address_is_refused(url):
    with pytest.raises(Invalid):
        safe_http.read_url(url)


@pytest.mark.parametrize("found", [["127.0.0.1"], ["127.0.0.1", "11.0.0.1"]])
def test_a_name_that_leads_to_loopback_is_not_contacted(receiver, names, settings, found):
    settings.ALLOW_PRIVATE_WEBHOOKS, names["hooks.test"] = False, found
    with pytest.raises(Undelivered, match="leads to a private address"):
        safe_http.post(receiver.url, b"", {})
    assert receiver.requests == []


def test_it_connects_to_the_address_that_was_checked(receiver, settings, monkeypatch):
    settings.ALLOW_PRIVATE_WEBHOOKS = False
    answers, checked = iter([["127.0.0.1"]]), []
    monkeypatch.setattr(safe_http, "resolve", lambda host: next(answers))
    monkeypatch.setattr(safe_http, "is_public", lambda address: not checked.append(address))
    assert safe_http.post(f"{receiver.url}?who=zoë", b"body", {}) == 204
    (request,) = receiver.requests
    assert checked == ["127.0.0.1"]
    assert (request.headers["Host"], request.path) == (
        f"hooks.test:{receiver.server_port}",
        "/hook?who=zo%C3%AB",
    )


def test_no_redirect_is_followed(receiver):
    receiver.status = 307
    assert safe_http.post(receiver.url, b"", {}) == 307
    assert len(receiver.requests) == 1


def test_an_answer_that_trickles_is_cut_off(receiver, monkeypatch):
    def trickle(request):
        with contextlib.suppress(OSError):
            for byte in b"HTTP/1.1" + b" " * 1000 + b"204 Late\r\n\r\n":
                request.wfile.write(bytes([byte]))
                time.sleep(0.02)

    monkeypatch.setattr(safe_http, "TIMEOUT_SECONDS", 0.3)
    receiver.answer = trickle
    with pytest.raises(Undelivered):
        safe_http.post(receiver.url, b"", {})


def test_tls_checks_the_certificate_against_the_name(receiver, names, tmp_path, monkeypatch):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=hooks.test")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("hooks.test")]), critical=False)
    pem, file = serialization.Encoding.PEM, tmp_path / "hooks.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem) + secret)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)
    accept = receiver.get_request
    receiver.get_request = lambda: (context.wrap_socket(accept()[0], server_side=True), ("127.0.0.1", 0))
    url, names["other.test"] = receiver.url.replace("http:", "https:"), ["127.0.0.1"]

    with pytest.raises(Undelivered, match="certificate verify failed"):
        safe_http.post(url, b"", {})
    monkeypatch.setattr(safe_http, "_tls", lambda: ssl.create_default_context(cafile=file))
    with pytest.raises(Undelivered, match="mismatch"):
        safe_http.post(url.replace("hooks", "other"), b"", {})
    assert safe_http.post(url, b"", {}) == 204
