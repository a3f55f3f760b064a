"""Find me a game: the best open one, or a new one."""

from dataclasses import replace
from itertools import combinations

from django.db.models import QuerySet

from games.engine import Ending, Position, Variant
from games.play import selectors
from games.play.game import partners
from games.play.game.locked_game import LockedGame
from games.play.lobby import creation, seating
from games.play.lobby.options import Clock, Options
from games.play.models import Game, Seat
from games.play.problems import GameNotActive, SeatTaken
from games.players.models import Player
from games.players.ratings import level_ratings, standing_of
from games.search.openings import Opening
from games.service.locks import one_at_a_time
from games.service.problems import Forbidden

CANDIDATES = 100
PROGRAMS_WAIT_SECONDS = 60


def find_game(
    *,
    player: Player,
    variant: str,
    rated: bool,
    clock: Clock | None,
    ending: str = Ending.DRAW,
    opening: str = Opening.PLACED,
    bot_after: int | None = PROGRAMS_WAIT_SECONDS,
    bot_level: int | None = None,
) -> tuple[LockedGame, bool]:
    """A game, and whether it is new. Without `clock`, any will do. Raises as `creation.create_game`.

    A bot account meets only programs. `bot_after` and `bot_level` are for a table that it opens.
    """
    alike = selectors.lobby(
        variant=variant, rated=rated, ending=ending, opening=opening, programs=player.is_bot
    )
    if opening == Opening.PLACED:
        alike = alike.filter(start=str(Position.start(Variant(variant))))
    if clock:
        alike = alike.filter(**clock.columns())
    options = Options(
        variant=variant,
        ending=ending,
        opening=opening,
        rated=rated,
        clock=clock or Clock(),
        random_seats=True,
    )
    if player.is_bot:
        level = bot_level or _nearest_level(player)
        options = replace(options, programs=True, bot_after=bot_after, bot_level=level)
    # Or those who ask at the same moment would each find nothing, and each open a game.
    with one_at_a_time(f"find a game {variant} {rated}"):
        return _join_or_open(player, alike, options)


def _nearest_level(player: Player) -> int:
    rating = standing_of(player).rating
    return min(level_ratings(), key=lambda each: abs(each.rating - rating)).level


def _join_or_open(player: Player, alike: QuerySet[Game], options: Options) -> tuple[LockedGame, bool]:
    candidates = list(selectors.open_to(alike, player).order_by("created_at", "id")[:CANDIDATES])
    # Asking twice opens no second game: joining one's own changes nothing.
    for game in (*_best_first(candidates, player), *alike.filter(seats__player=player)[:1]):
        try:
            return seating.join(game_id=game.pk, player=player), False
        except (SeatTaken, GameNotActive, Forbidden):
            continue
    return creation.create_game(creator=player, seats=["me", "open", "open"], options=options), True


def _best_first(games: list[Game], player: Player) -> list[Game]:
    """Fullest first, then among strangers, then nearest in rating, then oldest."""
    seated = {game: [seat for seat in game.seats.all() if seat.player_id] for game in games}
    everyone = {seat.player_id for seats in seated.values() for seat in seats if seat.player_id}
    # Programs are few and play much, so they would all be regular partners, and a new one would meet none.
    regular = set() if player.is_bot else partners.regular_pairs(everyone | {player.pk})
    rating, ranked = standing_of(player).rating, []
    for age, (game, seats) in enumerate(seated.items()):
        ids = sorted([player.pk, *(seat.player_id for seat in seats if seat.player_id)])
        pairs = sum(pair in regular for pair in combinations(ids, 2))
        # With exactly one regular pair among three, the third would be a stranger to both.
        if not (len(ids) == 3 and pairs == 1):
            missing = sum(seat.status != Seat.Status.PLAYING for seat in game.seats.all())
            distance = max(abs((seat.rating or rating) - rating) for seat in seats)
            ranked.append((missing, pairs, distance, age))
    return [games[age] for *_, age in sorted(ranked)]
