"""Debian's Firefox, driven over its own WebDriver BiDi port: Playwright needs a build of its own."""

import itertools
import json
import os
import signal
import subprocess
from contextlib import closing, contextmanager

import websocket

from tests.support.servers import free_port, is_listening, wait_for

# It talks to the test's site, by its number, and to nobody else.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "browser.newtabpage.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
}


class BidiError(Exception):
    pass


class Firefox:
    """One tab, at a phone's size. Elements are named by CSS selectors; `faults` holds the page's errors."""

    def __init__(self, socket, url):
        self.socket, self.url, self.faults, self._ids = socket, url, [], itertools.count()
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.tab = self.send("browsingContext.getTree")["contexts"][0]["context"]
        self.send("browsingContext.setViewport", context=self.tab, viewport={"width": 360, "height": 740})

    def send(self, method, **params):
        number = next(self._ids)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv())).get("id") != number:
            if message["params"].get("level") == "error":
                self.faults.append(message["params"]["text"])
        if message["type"] == "error":
            raise BidiError(message["message"])
        return message["result"]

    def evaluate(self, script):
        """The value of an expression; None if it throws, or the page is being replaced."""
        try:
            answer = self.send(
                "script.evaluate", expression=script, target={"context": self.tab}, awaitPromise=True
            )
        except BidiError:
            return None
        found = answer.get("result", {})
        return found if found.get("type") == "node" else found.get("value")

    def until(self, script):
        return wait_for(lambda: self.evaluate(f"document.readyState === 'complete' && ({script})"), script)

    def open(self, path):
        self.send("browsingContext.navigate", context=self.tab, url=self.url + path, wait="complete")

    def go_back(self):
        self.send("browsingContext.traverseHistory", context=self.tab, delta=-1)

    def finds(self, text, within="main"):
        self.until(f"document.querySelector({within!r}).innerText.includes({json.dumps(text)})")

    def click(self, selector):
        find = (
            f"[...document.querySelectorAll({selector!r})].find(it => it.checkVisibility() && !it.disabled)"
        )
        node = self.until(f"(it => (it.scrollIntoView({{block: 'center'}}), it))({find})")
        origin = {"type": "element", "element": {"sharedId": node["sharedId"]}}
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
        self._act("pointer", [move, *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))])

    def type(self, selector, text):
        self.click(selector)
        self.press(text)

    def press(self, text):
        """A newline is the Enter key."""
        keys = text.replace("\n", "\ue007")
        self._act("key", [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")])

    def _act(self, device, actions):
        self.send(
            "input.performActions",
            context=self.tab,
            actions=[{"type": device, "id": device, "actions": actions}],
        )

    def check_width(self):
        if not self.evaluate("document.documentElement.scrollWidth <= innerWidth"):
            self.faults.append(f"{self.evaluate('location.pathname')} scrolls sideways")


@contextmanager
def launch(program, profile, url):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    port = free_port()
    command = [
        program,
        "--headless",
        "--no-remote",
        "--profile",
        profile,
        f"--remote-debugging-port={port}",
        "about:blank",
    ]
    # Without the second, a release build ignores `services.settings.server`.
    env = os.environ | {"HOME": str(profile), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with subprocess.Popen(command, env=env, start_new_session=True) as process:
        try:
            wait_for(lambda: is_listening(port), "Firefox")
            address = f"ws://127.0.0.1:{port}/session"
            options = {"timeout": 90, "suppress_origin": True, "http_no_proxy": ["127.0.0.1"]}
            with closing(websocket.create_connection(address, **options)) as socket:
                yield Firefox(socket, url)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
