"""A stand-in for Mailgun on loopback, after its manual: sending, routes in raw MIME, and `failed` events."""

import base64
import email
import email.policy
import hashlib
import hmac
import json
import secrets
import threading
import time
from email.message import EmailMessage
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

API_KEY, SIGNING_KEY, DOMAIN = "key-for-tests", "signing-key-for-tests", "example.org"


class Mailgun(ThreadingHTTPServer):
    """Keeps in `messages` the mails that it would have sent. `refusal` is a status with its words."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Api)
        self.messages, self.refusal = [], None
        self.env = {
            "TRIAPON_MAIL_PROVIDER": "mailgun",
            "TRIAPON_REPLY_ADDRESS": f"play@{DOMAIN}",
            "ANYMAIL_MAILGUN_API_KEY": API_KEY,
            "ANYMAIL_MAILGUN_WEBHOOK_SIGNING_KEY": SIGNING_KEY,
            "ANYMAIL_MAILGUN_API_URL": f"http://127.0.0.1:{self.server_port}/v3",
        }

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Api(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.headers["Authorization"] != "Basic " + base64.b64encode(f"api:{API_KEY}".encode()).decode():
            self._answer(401, {"message": "Forbidden"})
        elif self.path != f"/v3/{DOMAIN}/messages":
            self._answer(404, {"message": "Domain not found"})
        elif self.server.refusal:
            self._answer(self.server.refusal[0], {"message": self.server.refusal[1]})
        else:
            self.server.messages.append(mail := _composed(*_form(self.headers["Content-Type"], body)))
            self._answer(200, {"id": mail["Message-ID"], "message": "Queued. Thank you."})

    def _answer(self, status, content):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *arguments):
        pass


def _form(content_type, body):
    """The fields, and the inline files."""
    if not content_type.startswith("multipart/"):
        return dict(parse_qsl(body.decode())), []
    form = email.message_from_bytes(f"Content-Type: {content_type}\n\n".encode() + body).get_payload()
    named = [(part.get_param("name", header="Content-Disposition"), part) for part in form]
    fields = {name: part.get_payload(decode=True).decode() for name, part in named if name != "inline"}
    return fields, [part for name, part in named if name == "inline"]


def _composed(fields, inline):
    mail = EmailMessage(email.policy.default.clone(max_line_length=900))
    for name, value in fields.items():
        if name in ("from", "to", "subject") or name.startswith("h:"):
            mail[name.removeprefix("h:")] = value
    variables = {name[2:]: value for name, value in fields.items() if name.startswith("v:")}
    mail["X-Mailgun-Variables"] = json.dumps(variables)
    mail.set_content(fields["text"])
    mail.add_alternative(fields["html"], "html")
    for file in inline:
        kind, cid = file.get_content_type().split("/"), f"<{file.get_filename()}>"
        mail.get_body("html").add_related(file.get_payload(decode=True), *kind, cid=cid)
    return mail


def signature(key=SIGNING_KEY):
    stamp, token = str(int(time.time())), secrets.token_hex(25)
    signed = hmac.new(key.encode(), (stamp + token).encode(), hashlib.sha256).hexdigest()
    return {"timestamp": stamp, "token": token, "signature": signed}


def forwarded(reply, key=SIGNING_KEY):
    """The form that a route posts to an address that ends in `mime`."""
    envelope = {"recipient": str(reply["To"]), "sender": reply["From"].addresses[0].addr_spec}
    return envelope | {"body-mime": reply.as_bytes().decode()} | signature(key)


def failed(mail, code, words, *, severity="permanent", key=SIGNING_KEY):
    """The JSON of a `failed` event."""
    event = {
        "event": "failed",
        "severity": severity,
        "reason": "bounce",
        "timestamp": time.time(),
        "recipient": str(mail["To"]),
        "message": {"headers": {"message-id": mail["Message-ID"].strip("<>")}},
        "user-variables": json.loads(str(mail["X-Mailgun-Variables"])),
        "delivery-status": {"code": code, "message": words, "description": ""},
    }
    return {"signature": signature(key), "event-data": event}
