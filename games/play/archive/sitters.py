"""Whoever can have a seat, by name: a player or one of the site's bots."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q
from django.db.models.functions import Lower

from games.play.archive.counting import sitter_key
from games.play.models import Seat
from games.players.models import Player
from games.search.levels import LEVELS
from games.service.problems import Unauthenticated
from games.text.refusals import searches as refusals


class Sitter(NamedTuple):
    """`key` is as in a `Placing`, and `name` as a seat's. Nobody has the key 0."""

    key: int
    name: str

    @classmethod
    def of_player(cls, player: Player) -> "Sitter":
        return cls(player.pk, player.username)

    @classmethod
    def of_seat(cls, seat: Seat) -> "Sitter":
        return cls(sitter_key(seat.player_id, seat.bot_level), seat.name or "")

    @property
    def is_player(self) -> bool:
        return self.key > 0

    @property
    def seats(self) -> Q:
        return Q(player=self.key) if self.is_player else Q(player=None, bot_level=-self.key)


_BOTS = {f"bot:{level}": Sitter(-level, f"bot:{level}") for level in LEVELS}


def split_names(texts: Sequence[str]) -> list[str]:
    """As people type several: "ben, cy"."""
    return [name.strip() for text in texts for name in text.split(",") if name.strip()]


def _plain(name: str) -> str:
    """Pages call a bot "Bot 1", and no username has a space."""
    return ":".join(name.lower().removeprefix("@").replace(":", " ").split())


def find(names: Sequence[str], viewer: Player | None) -> list[Sitter]:
    """One for each name, with the key 0 if it is nobody's. Raises Unauthenticated for `me`."""
    known, wanted = dict(_BOTS), [_plain(name) for name in names]
    if viewer:
        known["me"] = known[viewer.username.lower()] = Sitter.of_player(viewer)
    elif "me" in wanted:
        raise Unauthenticated(refusals.ME_WITHOUT_ACCOUNT)
    players = Player.objects.alias(lower=Lower("username")).filter(lower__in=set(wanted) - set(known))
    known |= {name.lower(): Sitter(pk, name) for pk, name in players.values_list("pk", "username")}
    return [known.get(plain, Sitter(0, name)) for plain, name in zip(wanted, names, strict=True)]
