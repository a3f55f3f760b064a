"""HTTP on a bare socket, to send what a polite client library would not."""

import http.client
import socket


def connect(port, data=b""):
    client = socket.create_connection(("127.0.0.1", port), timeout=60)
    client.sendall(data)
    return client


def head(method, path, *headers):
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode()


def answer(client):
    response = http.client.HTTPResponse(client)
    response.begin()
    return response


def ask(port, data):
    with connect(port, data) as client:
        response = answer(client)
        return response.status, response.read()


def chunked(*parts):
    return b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in (*parts, b""))
