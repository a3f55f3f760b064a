"""Doing what a mail's link allows. Each checks, under the lock that guards it, that the link still holds."""

from django.db import transaction

from games.engine import Colour
from games.play.game import draws, moves, takebacks
from games.play.game.locked_game import lock_game
from games.play.game.offers import Intent
from games.play.lobby import by_address, creation, seating
from games.play.notices.links import Action, Grant
from games.play.notices.perspective import Perspective
from games.players.locks import lock_players
from games.service.problems import Conflict
from games.text.refusals import invitations as refusals


def _standing(grant: Grant) -> Perspective:
    if (view := grant.view()) is None:
        raise Conflict(refusals.LINK_ENDED)
    return view


def move(grant: Grant, text: str) -> None:
    """Raises as `submit_move`."""
    assert grant.action is Action.MOVE
    moves.submit_move(game_id=grant.game_id, player=grant.player, text=text, seen_ply=grant.number)


@transaction.atomic
def answer(grant: Grant, *, accepts: bool, seen_ply: int | None = None) -> Perspective:
    """Gives the game afterwards, which for a rematch is the new one. Raises Conflict, or as the service."""
    if grant.action in (Action.DRAW, Action.TAKEBACK):
        with lock_game(grant.game_id):
            _answer_offer(_standing(grant), grant.action, accepts=accepts, seen_ply=seen_ply)
        game_id, player = grant.game_id, grant.player
    elif grant.action is Action.CHALLENGE:
        game_id, player = grant.game_id, grant.player
        if accepts:
            _standing(grant)
            player = by_address.accept(game_id=game_id, player=player)
        else:
            _decline(grant, game_id)
    else:
        game_id, player = _answer_rematch(grant, accepts=accepts), grant.player
    after = Perspective.of(game_id, player)
    assert after is not None
    return after


def _answer_offer(view: Perspective, action: Action, *, accepts: bool, seen_ply: int | None) -> None:
    game_id, player = view.game.pk, view.player
    if action is Action.DRAW and accepts:
        draws.agree_to_draw(game_id=game_id, player=player, intent=Intent.ACCEPT, seen_ply=seen_ply)
    elif action is Action.DRAW:
        draws.decline_draw(game_id=game_id, player=player)
    elif accepts:
        asker = Colour.from_letter(view.game.takeback_for)
        takebacks.agree_to_takeback(
            game_id=game_id, player=player, intent=Intent.ACCEPT, seen_ply=seen_ply, asker=asker
        )
    else:
        takebacks.decline_takeback(game_id=game_id, player=player)


def _decline(grant: Grant, game_id: str) -> None:
    # Joining takes this lock too, so a seat just accepted is not given up.
    lock_players(grant.player)
    _standing(grant)
    seating.withdraw(game_id=game_id, player=grant.player)


def _answer_rematch(grant: Grant, *, accepts: bool) -> str:
    asked = _standing(grant).game.rematch_id
    if accepts:
        return creation.rematch(game_id=grant.game_id, player=grant.player)[0].game.pk
    if asked is None:
        raise Conflict(refusals.NO_REMATCH)
    _decline(grant, asked)
    return asked
