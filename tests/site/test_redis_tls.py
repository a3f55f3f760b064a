import pytest
import redis
from kombu import Connection
from kombu.exceptions import OperationalError

from tests.support.servers import Redis, certificate
from triapon_site import environment

pytestmark = pytest.mark.services


def _cache_works(url):
    try:
        return redis.Redis.from_url(url).ping()
    except redis.ConnectionError:
        return False


def _broker_works(url):
    try:
        with Connection(url) as connection:
            return bool(connection.ensure_connection(max_retries=0).default_channel.client.ping())
    except OperationalError:
        return False


@pytest.mark.parametrize(
    ("host", "query", "works"),
    [
        ("127.0.0.1", "", False),
        ("127.0.0.1", "?ssl_ca_certs={file}", True),
        ("127.0.0.1", "?ssl_ca_certs={file}&ssl_cert_reqs=CERT_REQUIRED", True),
        ("127.0.0.2", "?ssl_ca_certs={file}", False),
        ("127.0.0.2", "?ssl_cert_reqs=CERT_NONE", True),
        ("127.0.0.2", "?ssl_cert_reqs=none", True),
    ],
)
def test_the_broker_and_the_cache_trust_the_same_certificates(monkeypatch, tmp_path, host, query, works):
    file = certificate(tmp_path, host)
    with Redis(file) as server:
        monkeypatch.setenv("REDIS_URL", server.url + query.format(file=file))
        assert (_broker_works(environment.redis()), _cache_works(environment.redis())) == (works, works)
