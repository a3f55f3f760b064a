"""The parts of a game's page that change, and which of them a page that is open lacks."""

from collections.abc import Collection
from hashlib import sha256

from django.http import HttpRequest
from django.template.loader import render_to_string

from games.engine import Takeback, read_entry
from triapon_site.web.presenters.game import GamePresenter

# Replaced whole, by their ids. Moves and chat only grow, and are sent from where the page has got to.
_PARTS = ("seats", "offers", "news", "actions", "options")


def parts(request: HttpRequest, presenter: GamePresenter) -> dict[str, str]:
    values = {"presenter": presenter, "game": presenter.game}
    return {name: render_to_string(f"web/game/{name}.html", values, request) for name in _PARTS}


def digests(rendered: dict[str, str]) -> dict[str, str]:
    return {name: sha256(f"{name} {html}".encode()).hexdigest()[:10] for name, html in rendered.items()}


def changed_parts(request: HttpRequest, presenter: GamePresenter, had: Collection[str]) -> dict[str, object]:
    """`had` holds the digests of the parts that the page shows."""
    rendered = parts(request, presenter)
    present = digests(rendered)
    return {
        "digests": list(present.values()),
        "parts": {name: html for name, html in rendered.items() if present[name] not in had},
    }


def moves_since(presenter: GamePresenter, ply: int) -> dict[str, object] | None:
    """The rows of the move list that replace those from `row` on, for a page that shows `ply` entries."""
    entries = presenter.game.moves[ply:]
    if not entries:
        return None
    # Each entry adds one step at most, so this many are as the page has them, whatever was taken back.
    kept = len(presenter.steps) - len(entries)
    rounds, row = presenter.rounds, 0
    while kept > len(rounds[row] if rounds else ()):
        kept, row = kept - len(rounds[row]), row + 1
    takebacks = [at for at, text in enumerate(entries, 1) if isinstance(read_entry(text), Takeback)]
    return {
        "row": row,
        "html": render_to_string("web/parts/moves.html", {"rounds": rounds[row:], "rows_before": row}),
        "played": len(entries) - max(takebacks, default=0),
        "is_taken_back": bool(takebacks),
    }
