"""A player's results, and how two players have fared at one table. Both count what the viewer may see."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Sum, When

from games.engine import Colour, Variant
from games.engine.errors import quoted
from games.play.archive import placings
from games.play.archive.sitters import Sitter
from games.play.models import Game
from games.players.models import Player, RatingChange
from games.service.problems import Invalid, NotFound
from games.text.refusals import players as player_refusals
from games.text.refusals import searches as refusals

_SIDES = ("next", "previous")


@dataclass
class Statistics:
    """Each list holds first, second and third places. `wins` are the first places that were not shared."""

    places: list[int] = field(default_factory=lambda: [0, 0, 0])
    by_colour: dict[str, list[int]] = field(default_factory=lambda: {c.letter: [0, 0, 0] for c in Colour})
    by_variant: dict[str, list[int]] = field(default_factory=lambda: {v.value: [0, 0, 0] for v in Variant})
    wins: int = 0
    rated_games: int = 0
    made: int = 0
    suffered: int = 0
    moves: int = 0
    seconds: float = 0

    @property
    def games(self) -> int:
        return sum(self.places)

    @property
    def seconds_a_move(self) -> float | None:
        return self.seconds / self.moves if self.moves else None


@dataclass
class HeadToHead:
    """As `one` sees it: `made` are their captures from `other`."""

    one: Sitter
    other: Sitter
    ahead: int = 0
    level: int = 0
    behind: int = 0
    made: int = 0
    suffered: int = 0

    @property
    def games(self) -> int:
        """A game against two bots of one level counts for each."""
        return self.ahead + self.level + self.behind


def statistics_of(player: Player, viewer: Player | None) -> Statistics:
    """In one query."""
    groups = (
        placings.of(player.pk, viewer)
        .values_list("colour", "variant", "place", "rated")
        .annotate(
            Count("sitter"),
            Sum("suffered"),
            Sum("moves"),
            Sum("seconds"),
            made=Sum(F("next_made") + F("previous_made")),
            wins=Count("sitter", filter=Q(next_place__gt=1, previous_place__gt=1)),
        )
    )
    found = Statistics()
    for colour, variant, place, is_rated, games, suffered, moves, seconds, made, wins in groups:
        for places in (found.places, found.by_colour[Colour(colour).letter], found.by_variant[variant]):
            places[place - 1] += games
        found.rated_games += games if is_rated else 0
        found.wins += wins
        found.made += made
        found.suffered += suffered
        found.moves += moves
        found.seconds += seconds
    return found


def rating_changes_of(player: Player, viewer: Player | None) -> QuerySet[RatingChange]:
    """A rating is public, but a change names its game and the place in it."""
    shown = placings.of(player.pk, viewer).filter(game=OuterRef("game_id"))
    return player.rating_changes.filter(Exists(shown))


def head_to_heads(sitters: Sequence[Sitter], viewer: Player | None) -> list[HeadToHead]:
    """Of each two, in one query. Two bots are left out, and a player comes before a bot."""
    ordered = sorted(dict.fromkeys(each for each in sitters if each.key), key=lambda each: not each.is_player)
    pairs = {
        (one.key, other.key): HeadToHead(one, other)
        for one, other in combinations(ordered, 2)
        if one.is_player
    }
    ones, others = {one for one, _ in pairs}, {other for _, other in pairs}
    rows = placings.visible(viewer).filter(
        Q(next_sitter__in=others) | Q(previous_sitter__in=others), sitter__in=ones
    )
    # Whoever else sat there is of no interest, and would make a group for each.
    rivals = (Case(When(**{f"{side}_sitter__in": others}, then=f"{side}_sitter")) for side in _SIDES)
    groups = rows.values_list("sitter", "place", "next_place", "previous_place", *rivals).annotate(
        Count("sitter"), *(Sum(f"{side}_{count}") for count in ("made", "suffered") for side in _SIDES)
    )
    for sitter, place, *sides, games, next_made, previous_made, next_suffered, previous_suffered in groups:
        captures = (next_made, next_suffered), (previous_made, previous_suffered)
        for rival_place, rival, (made, suffered) in zip(sides[:2], sides[2:], captures, strict=True):
            if pair := pairs.get((sitter, rival)):
                pair.ahead += games * (place < rival_place)
                pair.level += games * (place == rival_place)
                pair.behind += games * (place > rival_place)
                pair.made += made
                pair.suffered += suffered
    return list(pairs.values())


def head_to_head(player: Player, other: Sitter, viewer: Player | None) -> HeadToHead:
    """Raises NotFound or Invalid."""
    if not other.key:
        raise NotFound(player_refusals.UNKNOWN(name=quoted(other.name)))
    if other.key == player.pk:
        raise Invalid(refusals.AGAINST_SELF)
    return head_to_heads([Sitter.of_player(player), other], viewer)[0]


def rivalries_in(game: Game, viewer: Player | None) -> list[HeadToHead]:
    """Of its seats, over all their finished games."""
    return head_to_heads([Sitter.of_seat(seat) for seat in game.seats.all()], viewer)
