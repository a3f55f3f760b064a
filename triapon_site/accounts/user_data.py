"""All of a player's data: to download, or to erase."""

from collections.abc import Iterator

from django.http import StreamingHttpResponse
from rest_framework.renderers import JSONRenderer

import games.clubs.user_data
import games.notifications.user_data
import games.play.user_data
import games.players.user_data
import games.tournaments.user_data
import puzzles.user_data
from games.players.accounts import confirm_password
from games.players.models import Player
from games.service.limits import Limit
from triapon_site.accounts import deletion

EXPORTS = Limit("downloads of your data", 10, 3600)
# With more games than these, the download is sent while it is made.
MOST_GAMES_UNSTREAMED = 50
DOWNLOAD_HEADERS = {"Content-Disposition": 'attachment; filename="triapon.json"'}

_APPS = (
    games.players.user_data,
    games.notifications.user_data,
    games.play.user_data,
    games.clubs.user_data,
    games.tournaments.user_data,
    puzzles.user_data,
)


def _parts(player: Player) -> Iterator[tuple[str, object]]:
    """A long list comes as an iterator."""
    for app in _APPS:
        yield from app.export(player).items()


def export_all(player: Player) -> dict[str, object]:
    """Raises RateLimited."""
    EXPORTS.spend(player.pk)
    return {name: list(part) if isinstance(part, Iterator) else part for name, part in _parts(player)}


def is_export_long(player: Player) -> bool:
    return player.seats.order_by()[MOST_GAMES_UNSTREAMED:].exists()


def stream_export(player: Player) -> Iterator[bytes]:
    """`export_all` as JSON, a piece at a time. Raises RateLimited, before the first."""
    EXPORTS.spend(player.pk)
    return _as_json(_parts(player))


def streamed_download(player: Player) -> StreamingHttpResponse:
    """Also for a POST, since a streamed answer is not stored for its repeats. Raises RateLimited."""
    pieces = stream_export(player)
    return StreamingHttpResponse(pieces, content_type="application/json", headers=DOWNLOAD_HEADERS)


def _as_json(parts: Iterator[tuple[str, object]]) -> Iterator[bytes]:
    render = JSONRenderer().render
    yield b"{"
    for number, (name, part) in enumerate(parts):
        yield (b"," if number else b"") + render(name) + b":"
        if isinstance(part, Iterator):
            yield b"["
            yield from ((b"," if at else b"") + render(item) for at, item in enumerate(part))
            yield b"]"
        else:
            yield render(part)
    yield b"}"


def delete_account(*, player: Player, password: str) -> None:
    """Leaves every game, and erases all but the moves. Raises Forbidden or RateLimited."""
    if player.has_usable_password():
        confirm_password(player=player, password=password)
    erase_all(player)


def erase_all(player: Player) -> None:
    """With many running games, a worker finishes it."""
    deletion.delete(player)
