"""Challenges, draws and takebacks by reply. `accept` and `decline` act only on what their mail told of."""

from games.engine import Colour
from games.play.game import draws, takebacks
from games.play.game.offers import Intent
from games.play.lobby import by_address, seating
from games.play.mail_commands import answering
from games.play.mail_commands.game_reply import GameReply
from games.play.models import Game, Seat
from games.play.notices import reply_tokens
from games.play.notices.questions import Action
from games.service.problems import Conflict
from games.text import Text
from games.text import replies as texts
from games.text.refusals import replies as refusals

_OFFERS = {reply_tokens.DRAW: Action.ACCEPT_DRAW, reply_tokens.TAKEBACK: Action.ACCEPT_TAKEBACK}


def is_challenged(mail: GameReply) -> bool:
    return mail.game.status == Game.Status.WAITING and mail.seat.status == Seat.Status.INVITED


def answer_challenge(mail: GameReply, *, accepts: bool) -> None:
    if not accepts:
        seating.withdraw(game_id=mail.game.pk, player=mail.player)
        answering.tell(mail.reply, texts.DECLINED)
        return
    # An invitation may turn out to be for an account that has this address.
    player = by_address.accept(game_id=mail.game.pk, player=mail.player)
    player.refresh_from_db()
    mail.reply.token = mail.reply.token._replace(player=player)
    is_waiting = Game.objects.filter(pk=mail.game.pk, status=Game.Status.WAITING).exists()
    mail.confirm(texts.JOINED if is_waiting else texts.BEGUN)


def _standing(mail: GameReply) -> dict[Action, int]:
    """The offers that wait for this player, each with its number."""
    game, seat, found = mail.game, mail.seat, {}
    if game.status == Game.Status.ACTIVE and seat.status == Seat.Status.PLAYING:
        if not seat.agrees_to_draw and any(other.agrees_to_draw for other in mail.state.contenders):
            found[Action.ACCEPT_DRAW] = game.draw_offers
        if game.takeback_for and not seat.agrees_to_takeback:
            found[Action.ACCEPT_TAKEBACK] = game.takeback_requests
    return found


def answer(mail: GameReply, *, accepts: bool) -> None:
    """`accept` or `decline`."""
    code = mail.reply.token.code
    if code not in _OFFERS:
        if code == reply_tokens.CHALLENGE or not ask_about_standing(mail):
            if mail.game.is_over:
                mail.state.require_active()
            raise Conflict(refusals.NO_OFFER)
        return
    action, number = _OFFERS[code], mail.reply.numbers[2]
    # Once a player has gone out, a draw shares other places than it did.
    has_shrunk = any((seat.left_at_ply or 0) > mail.ply for seat in mail.state.seats)
    if accepts and has_shrunk and _standing(mail).get(action) == number:
        ask_about_standing(mail, texts.MOVED_ON)
    else:
        settle(mail, action, number, accepts=accepts)


def ask_about_standing(mail: GameReply, *reasons: Text, only: Action | None = None) -> bool:
    """False if no offer stands."""
    standing = _standing(mail)
    action = only or _OFFERS.get(mail.reply.token.code) or next(iter(standing), None)
    if action is None or action not in standing:
        return False
    what: Text = texts.DRAW_IS_OFFERED
    if action is Action.ACCEPT_TAKEBACK:
        what = texts.TAKEBACK_IS_ASKED(colour=Colour.from_letter(mail.game.takeback_for))
    mail.ask(action, *reasons, what, offer=standing[action])
    return True


def settle(mail: GameReply, action: Action, number: int, *, accepts: bool) -> None:
    mail.state.contender(mail.player)
    game_id, player = mail.game.pk, mail.player
    if _standing(mail).get(action) != number:
        if not ask_about_standing(mail, refusals.OFFER_GONE, only=action):
            raise Conflict(refusals.OFFER_GONE)
    elif not accepts:
        decline = draws.decline_draw if action is Action.ACCEPT_DRAW else takebacks.decline_takeback
        decline(game_id=game_id, player=player)
        mail.confirm(texts.DECLINED)
    elif action is Action.ACCEPT_DRAW:
        agree_to_draw(mail)
    else:
        takebacks.agree_to_takeback(game_id=game_id, player=player, intent=Intent.ACCEPT)
        mail.confirm(texts.TAKEBACK_AGREED)


def draw(mail: GameReply) -> None:
    """The command, which offers or accepts."""
    mail.state.contender(mail.player)
    if mail.reply.token.code == reply_tokens.DRAW and Action.ACCEPT_DRAW in _standing(mail):
        answer(mail, accepts=True)
    elif mail.is_recent or mail.seat.agrees_to_draw:
        agree_to_draw(mail)
    elif not ask_about_standing(mail, texts.MOVED_ON, only=Action.ACCEPT_DRAW):
        mail.ask(Action.OFFER_DRAW, texts.MOVED_ON)


def agree_to_draw(mail: GameReply) -> None:
    locked = draws.agree_to_draw(game_id=mail.game.pk, player=mail.player)
    is_refused = not locked.game.is_over and not locked.seat_of(mail.player).agrees_to_draw
    # The result and a bot's refusal have mails of their own.
    is_news = not (locked.game.is_over or is_refused)
    mail.confirm(texts.DRAW_REFUSED if is_refused else texts.DRAW_AGREED, is_needed=is_news)
