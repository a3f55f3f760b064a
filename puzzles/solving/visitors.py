"""The results of somebody without an account. They are kept in the session, until an account takes them."""

from collections.abc import MutableMapping
from dataclasses import dataclass
from datetime import date, tzinfo
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Model
from django.http import HttpRequest

from games.players.authentication import viewer
from games.players.models import Player
from games.players.zones import browser_zone
from games.service.api.routes import API_PREFIX
from puzzles.models import Attempt, Puzzle, Solver

MOST_ATTEMPTS = 200

_ATTEMPTS, _SOLVER, _RUN = "puzzle_attempts", "puzzle_solver", "puzzle_run"
_ATTEMPT_FIELDS = ("result", "at", "misses", "hints", "solved_at", "revealed_at", "is_copied", "failed_at")
_SOLVER_FIELDS = ("last_day", "days", "days_until", "best_days", "best_run")


def _packed(row: Model, names: tuple[str, ...]) -> dict[str, Any]:
    values = {name: getattr(row, name) for name in names}
    return {name: value.isoformat() if isinstance(value, date) else value for name, value in values.items()}


def _unpacked(model: type[Model], stored: dict[str, Any]) -> dict[str, Any]:
    fields = (field for field in model._meta.concrete_fields if field.name in stored)
    return {field.name: field.to_python(stored[field.name]) for field in fields}


@dataclass(frozen=True)
class Visitor:
    """Its attempts and its solver are unsaved rows, so that the same rules apply as to a player's."""

    session: SessionBase | MutableMapping[str, Any]
    zone: tzinfo

    @property
    def is_remembered(self) -> bool:
        return isinstance(self.session, SessionBase)

    @property
    def tried(self) -> list[str]:
        return list(self.session.get(_ATTEMPTS, {}))

    def attempt_of(self, puzzle: Puzzle) -> Attempt | None:
        if stored := self.session.get(_ATTEMPTS, {}).get(puzzle.pk):
            return Attempt(puzzle=puzzle, is_rated=False, **_unpacked(Attempt, stored))
        return None

    def keep_attempt(self, attempt: Attempt) -> None:
        kept = self.session.get(_ATTEMPTS, {}) | {attempt.puzzle_id: _packed(attempt, _ATTEMPT_FIELDS)}
        self.session[_ATTEMPTS] = dict(list(kept.items())[-MOST_ATTEMPTS:])

    def solver(self) -> Solver:
        return Solver(**_unpacked(Solver, self.session.get(_SOLVER, {})))

    def keep_solver(self, solver: Solver) -> None:
        self.session[_SOLVER] = _packed(solver, _SOLVER_FIELDS)

    @property
    def run_id(self) -> str:
        return str(self.session.get(_RUN, ""))

    def keep_run(self, run_id: str) -> None:
        self.session[_RUN] = run_id

    def forget(self) -> None:
        for key in (_ATTEMPTS, _SOLVER, _RUN):
            self.session.pop(key, None)


Reader = Player | Visitor


def reader_of(request: HttpRequest, zone: tzinfo | None = None) -> Reader:
    """`zone` is a visitor's, if the request names one."""
    if player := viewer(request):
        return player
    # A program keeps no cookies, and would leave a session behind with every request.
    is_browser = settings.CSRF_COOKIE_NAME in request.COOKIES or not request.path_info.startswith(API_PREFIX)
    return Visitor(request.session if is_browser else {}, zone or browser_zone(request))


def account_of(reader: Reader | None) -> Player | None:
    return reader if isinstance(reader, Player) else None
