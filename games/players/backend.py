"""Puts the admin's sign-in form under the same limits on guessing as the API and the pages."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from games.players import accounts
from games.players.models import Player
from games.service.limits import client_address
from games.service.problems import Problem


class LimitedBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **more: Any,
    ) -> Player | None:
        address = client_address(request) if request else ""
        try:
            return accounts.authenticate(username=username or "", password=password or "", address=address)
        except Problem:
            return None
