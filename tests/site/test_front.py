"""The web server, in this process, with a pool of two threads."""

import http.client
import json
import socket
import threading
import time
from contextlib import ExitStack

import pytest
from django.http import FileResponse, HttpResponse, JsonResponse, StreamingHttpResponse
from django.urls import path

from tests.site.wire import answer, ask, chunked, connect, head
from tests.support.servers import wait_for
from triapon_site import urls
from triapon_site.front import bodies, server
from triapon_site.front.pool import Pool
from triapon_site.front.router import Router
from triapon_site.front.screening import django_application

pytestmark = [pytest.mark.urls(__name__), pytest.mark.once]

CHUNKED = "Transfer-Encoding: chunked"
LIMIT = 256 * 1024
seen = []
go_on = threading.Event()


def echo(request):
    seen.append(request.body)
    return HttpResponse(request.body)


def meta(request):
    names = ("REMOTE_ADDR", "HTTP_X_FORWARDED_FOR", "wsgi.url_scheme")
    response = JsonResponse({"meta": [request.META.get(name) for name in names], "cookies": request.COOKIES})
    response.set_cookie("a", "1")
    response.set_cookie("b", "2")
    return response


def streamed(request, name):
    def steps():
        seen.append(threading.get_ident())
        yield b"first"
        go_on.wait(60)
        seen.append(threading.get_ident())
        yield b"second"

    def large():
        yield from (bytes([number]) * 100_000 for number in range(200))
        seen.append("made")

    def endless():
        try:
            while True:
                yield b"more"
                time.sleep(0.01)
        finally:
            seen.append("closed")

    def failing():
        yield b"first"
        go_on.wait(60)
        raise RuntimeError("half way")

    return StreamingHttpResponse({each.__name__: each for each in (steps, large, endless, failing)}[name]())


urlpatterns = [
    path("api/echo", echo),
    path("api/meta", meta),
    path("api/streamed/<name>", streamed),
    path("api/file", lambda request: FileResponse(open(__file__, "rb"))),  # noqa: SIM115
    *urls.urlpatterns,
]


@pytest.fixture
def front(settings):
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "Csrf" not in name]
    seen.clear()
    go_on.clear()
    pool = Pool(django_application(), 2)
    running = server.make_server(Router(pool))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        running.port, running.pool = listener.getsockname()[1], pool
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        yield running
        go_on.set()
        running.should_exit = True
        thread.join()


@pytest.fixture
def port(front):
    return front.port


def test_clients_that_stall_hold_no_thread_and_their_halves_reach_no_view(port):
    stalls = [
        b"",
        b"POST /api/echo HT",
        head("POST", "/api/echo", "Content-Length: 100") + b"{",
        head("POST", "/api/echo", CHUNKED) + b"5\r\n{",
    ]
    with ExitStack() as clients:
        for data in stalls * 10:
            clients.enter_context(connect(port, data))
        assert ask(port, head("POST", "/api/echo", "Content-Length: 2") + b"ok") == (200, b"ok")
    assert seen == [b"ok"]


def test_a_stalled_body_is_refused_and_a_stalled_head_is_dropped(port, monkeypatch):
    monkeypatch.setattr(bodies, "BODY_SECONDS", 0.2)
    status, body = ask(port, head("POST", "/api/echo", "Content-Length: 100") + b"{")
    assert (status, json.loads(body)["code"]) == (408, "too_slow")
    with connect(port, head("GET", "/api/streamed/steps")) as used:
        response = answer(used)
        monkeypatch.setattr(server, "IDLE_SECONDS", 0.5)
        go_on.set()
        response.read()
        used.sendall(b"GET /")
        with connect(port) as silent, connect(port, b"GET / HTTP/1.1\r\nHo") as halting:
            assert [client.recv(1) for client in (used, silent, halting)] == [b""] * 3


def test_a_slow_but_steady_body_earns_more_time(port, monkeypatch):
    monkeypatch.setattr(bodies, "BODY_SECONDS", 0.5)
    with connect(port, head("POST", "/api/echo", "Content-Length: 100001") + b"x" * 100_000) as client:
        time.sleep(0.7)
        client.sendall(b"x")
        assert len(answer(client).read()) == 100_001


@pytest.mark.parametrize("extra", [(), ("Connection: Upgrade", "Upgrade: h2c"), ("Expect: 100-continue",)])
def test_a_chunked_body_is_read_whole(port, extra):
    assert ask(port, head("PUT", "/api/echo", CHUNKED, *extra) + chunked(b"one ", b"two")) == (
        200,
        b"one two",
    )


def test_a_body_may_reach_its_limit_but_not_pass_it(port):
    start = head("POST", "/api/echo", CHUNKED)
    assert ask(port, start + chunked(b"x" * LIMIT)) == (200, b"x" * LIMIT)
    # The last of these sends far more than any buffer holds before it reads.
    for data in (chunked(b"x" * LIMIT, b"x"), chunked(b"x" * 20_000_000)):
        status, body = ask(port, start + data)
        assert (status, json.loads(body)["code"]) == (413, "too_large")
    assert ask(port, start + b"nonsense\r\n")[0] == 400
    assert len(seen) == 1


def test_a_declared_size_is_refused_before_any_of_it_is_sent(port):
    for address in ("/admin/login/", "/admin/puzzles/puzzle/import/", "/sign-in"):
        status, page = ask(port, head("POST", address, "Content-Length: 120000000"))
        assert (status, b"That is too large" in page) == (413, True)
    upload = head("POST", "/admin/puzzles/puzzle/import/", CHUNKED) + chunked(b"x" * 5_000_000)
    assert ask(port, upload)[0] in (302, 403)


def test_an_upload_that_cannot_be_stored_says_why(port, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "gone"))
    upload = head("POST", "/admin/puzzles/puzzle/import/", CHUNKED) + chunked(b"x" * 1_000_000)
    status, page = ask(port, upload)
    assert (status, b"upload cannot be stored" in page) == (503, True)


def test_the_heartbeats_check_waits_while_every_thread_is_stuck(front):
    with ExitStack() as stack:
        for _ in range(2):
            answer(stack.enter_context(connect(front.port, head("GET", "/api/streamed/steps"))))
        check = threading.Thread(target=front.pool.run, args=(lambda: None,))
        check.start()
        check.join(0.2)
        assert check.is_alive()
        go_on.set()
        check.join(60)
        assert not check.is_alive()


def test_a_head_has_limits_too(port):
    assert ask(port, head("GET", "/api/meta?" + "x" * 9000))[0] == 414
    assert ask(port, head("GET", "/api/meta", "X-Large: " + "x" * 65_540))[0] in (400, 431)
    for content_type in ("a/b; c*=nonsense''d", "a/b; charset*=utf-8''%00"):
        status, body = ask(port, head("GET", "/api/meta", f"Content-Type: {content_type}"))
        assert (status, b"Content-Type" in body) == (400, True)


def test_headers_arrive_as_a_wsgi_server_gives_them(port):
    forwarded = ["X-Forwarded-For: 192.0.2.1", "X_Forwarded_For: 192.0.2.66", "X-Forwarded-For: 192.0.2.2"]
    others = ["X-Forwarded-Proto: https", "Cookie: a=1", "Cookie: b=2"]
    with connect(port, head("GET", "http://localhost/api/%6deta", *forwarded, *others)) as client:
        response = answer(client)
        assert json.load(response) == {
            "meta": ["127.0.0.1", "192.0.2.1,192.0.2.2", "https"],
            "cookies": {"a": "1", "b": "2"},
        }
    assert len(response.headers.get_all("Set-Cookie")) == 2


def test_an_answer_streams_as_it_is_made_on_one_thread(port):
    with connect(port, head("GET", "/api/streamed/steps")) as client:
        response = answer(client)
        assert (response.read(5), len(seen)) == (b"first", 1)
        go_on.set()
        assert response.read() == b"second"
    assert seen[0] == seen[1]
    with open(__file__, "rb") as source:
        assert ask(port, head("GET", "/api/file")) == (200, source.read())


def test_clients_that_do_not_read_hold_no_thread_and_lose_nothing(port):
    with ExitStack() as stack:
        clients = [stack.enter_context(connect(port, head("GET", "/api/streamed/large"))) for _ in range(3)]
        wait_for(lambda: len(seen) == 3, "three answers from two threads")
        assert answer(clients[0]).read() == b"".join(bytes([number]) * 100_000 for number in range(200))


def test_a_client_that_never_reads_is_dropped(front, monkeypatch):
    monkeypatch.setattr(server, "IDLE_SECONDS", 0.5)
    with connect(front.port, head("GET", "/api/streamed/large")):
        wait_for(lambda: seen or front.server_state.connections, "the request")
        wait_for(lambda: not front.server_state.connections and not front.server_state.tasks, "the drop")


def test_a_stream_is_not_made_for_nobody(port):
    with connect(
        port, head("HEAD", "/api/streamed/endless") + head("GET", "/api/streamed/endless")
    ) as client:
        received = b""
        while b"more" not in received:
            received += client.recv(4096)
        assert received.count(b"200 OK") == 2
    wait_for(lambda: seen == ["closed"], "the generator's end")


def test_a_stream_that_fails_does_not_look_whole(port):
    with connect(port, head("GET", "/api/streamed/failing")) as client:
        response = answer(client)
        go_on.set()
        with pytest.raises(http.client.IncompleteRead):
            response.read()
