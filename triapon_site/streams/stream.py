"""One client's stream: what it covers, on whose authority, and what it has been told."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

from games.players.models import Player
from games.service import changes


class GameMark(NamedTuple):
    version: int
    ply: int
    to_move_id: int | None


class InboxMark(NamedTuple):
    unread: int = 0
    newest: int = 0


@dataclass(eq=False, slots=True)
class Stream:
    """It covers one game, or the lobby, or else its player's games."""

    names: frozenset[str]
    address: str
    language: str
    player: Player | None = None
    token_id: int | None = None
    session_key: str | None = None
    game_id: str | None = None
    is_lobby: bool = False
    # Sees a private game without a seat, as its club's members do. That can end with no change to the game.
    is_onlooker: bool = False

    games: dict[str, GameMark] = field(default_factory=dict)
    # Ids rise in the order of their commits only within one game's chat, and not at all in an inbox.
    chat_before: int = 0
    last_chat: dict[str, int] = field(default_factory=dict)
    notices_before: int = 0
    told_notices: set[int] = field(default_factory=set)
    inbox: InboxMark | None = None
    badges_for: object = None

    unsent: list[str] = field(default_factory=list)
    has_ended: bool = False

    @property
    def is_own(self) -> bool:
        return self.game_id is None and not self.is_lobby

    @property
    def follows_player(self) -> bool:
        return self.player is not None and (self.is_own or not self.names.isdisjoint(("notice", "badges")))

    def topics(self) -> list[str]:
        topics = [changes.player_topic(self.player.pk)] if self.player and self.follows_player else []
        topics += [changes.game_topic(self.game_id)] if self.game_id else []
        return [*topics, changes.LOBBY] if self.is_lobby else topics

    def tell(self, name: str, data: object) -> None:
        self.unsent.append(f"event: {name}\ndata: {json.dumps(data)}\n\n")

    def take_unsent(self) -> bytes:
        text, self.unsent = "".join(self.unsent), []
        return text.encode()
