"""Mines the public games that have finished on the site, oldest first."""

import logging
import time
from datetime import timedelta

from django.utils import timezone

from games.engine import RulesError
from games.play.models import Game
from puzzles.catalog import curation
from puzzles.models import Ledger, Puzzle

logger = logging.getLogger(__name__)

# A game is stamped before it is committed, so the newest stamps may still get company.
SETTLING = timedelta(minutes=1)


def next_game(ledger: Ledger) -> Game | None:
    ended = (ledger.mined_until, timezone.now() - SETTLING)
    games = Game.objects.filter(status=Game.Status.FINISHED, ended_at__range=ended, private=False)
    later = games.exclude(ended_at=ledger.mined_until, pk__lte=ledger.mined_game)
    return later.order_by("ended_at", "pk").first()


def mine_next() -> bool:
    """Mine for a slice of time. Returns whether there was anything to do."""
    ledger = Ledger.current()
    game = next_game(ledger)
    if game is None:
        return False
    place = _mine(game, ledger.mined_place)
    if place is None:
        Ledger.objects.update(mined_until=game.ended_at, mined_game=game.pk, mined_place=0)
    else:
        Ledger.objects.update(mined_place=place)
    return True


def _mine(game: Game, place: int) -> int | None:
    """Returns the place to go on from, if the game has more."""
    from puzzles.mining import finder
    from puzzles.proofs.worker import SLICE_SECONDS, shared_prover

    try:
        positions = [before.position for before, _ in game.replay().line]
    except RulesError as error:
        logger.warning("Game %s cannot be mined: %s", game.pk, error)
        return None
    deadline = time.monotonic() + SLICE_SECONDS
    while place < len(positions):
        found = finder.find(shared_prover(), positions[place])
        # Every game has a dozen one-movers, which would bury the curators.
        if found and found.goal.within > 1:
            curation.add_candidates([found], source=Puzzle.Source.GAME, game_id=game.pk)
        place = finder.next_place(place, found)
        if time.monotonic() >= deadline:
            return place
    return None
