"""Reading server-sent events."""

import http.client
import json
import time

PATIENCE = 60


def events_in(text):
    """(name, data) for each event."""
    blocks = (dict(line.split(": ", 1) for line in block.splitlines()) for block in text.split("\n\n"))
    return [(block["event"], json.loads(block["data"])) for block in blocks if "event" in block]


class Listener:
    """An open stream. `path` is under /api/v1."""

    def __init__(self, port, path, token=None, **headers):
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        self._connection.request("GET", f"/api/v1{path}", headers={"Host": "localhost", **headers})
        self.response = self._connection.getresponse()
        self.seen = []

    def block(self):
        """The text up to an empty line, or "" at the end of the stream."""
        lines = []
        while line := self.response.readline().strip():
            lines.append(line.decode())
        return "\n".join(lines)

    def until(self, name, **fields):
        """The data of the next event with this name and these fields."""
        end = time.monotonic() + PATIENCE
        while time.monotonic() < end and (block := self.block()):
            for found, data in events_in(block):
                self.seen.append((found, data))
                if found == name and fields.items() <= data.items():
                    return data
        raise AssertionError(f"no {name} with {fields} among {self.seen}")

    def rest(self):
        """The events up to the end of the stream."""
        events, end = [], time.monotonic() + PATIENCE
        while block := self.block():
            assert time.monotonic() < end, "the stream does not end"
            events += events_in(block)
        return events

    def close(self):
        self._connection.close()
