"""The API as a client sees it, inside the test's own process."""

from rest_framework.test import APIClient

from games.players.accounts import create_account
from games.players.tokens import issue_token
from tests.support.site import PASSWORD


class Client:
    """Paths are under /api/v1. `expect` is the status that the answer must have."""

    def __init__(self, player=None):
        self.player = player
        self.http = APIClient()
        if player:
            self.name = player.username
            self.token = issue_token(player=player)[1]
            self.http.credentials(HTTP_AUTHORIZATION=f"Bearer {self.token}")

    @classmethod
    def for_new_player(cls, name, **fields):
        player = create_account(username=name, password=PASSWORD, email=f"{name}@example.org")
        for field, value in ({"email_verified": True} | fields).items():
            setattr(player, field, value)
        player.save()
        return cls(player)

    def send(self, method, path, body=None, **options):
        """The whole response, whatever its status."""
        url = path if path.startswith("http") else f"/api/v1{path}"
        return getattr(self.http, method.lower())(url, body, **options)

    def ask(self, method, path, body=None, *, expect):
        response = self.send(method, path, body)
        assert response.status_code == expect, f"{method} {path}: {response.status_code} {response.content}"
        return response.json() if response.content else None

    def get(self, path, *, expect=200):
        return self.ask("GET", path, expect=expect)

    def post(self, path, body=None, *, expect=200):
        return self.ask("POST", path, body, expect=expect)

    def put(self, path, body=None, *, expect=200):
        return self.ask("PUT", path, body, expect=expect)

    def patch(self, path, body=None, *, expect=200):
        return self.ask("PATCH", path, body, expect=expect)

    def delete(self, path, body=None, *, expect=200):
        return self.ask("DELETE", path, body, expect=expect)

    def every(self, path):
        """All pages of a list."""
        found = []
        while path:
            page = self.get(path)
            found += page["results"]
            path = page["next"]
        return found
