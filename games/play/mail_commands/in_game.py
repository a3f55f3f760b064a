"""Decides what a reply to a mail about a game means there."""

from games.notifications.mail import quotas
from games.play.chat import chat_messages
from games.play.game import leaving
from games.play.game.state import GameState
from games.play.lobby import creation
from games.play.mail_commands import answering, moving, offers
from games.play.mail_commands.game_reply import GameReply
from games.play.mail_commands.registry import Reply
from games.play.mail_commands.vocabulary import Command
from games.play.models import Game
from games.play.notices import questions, reply_tokens
from games.play.notices.answers import Show
from games.play.notices.questions import Action, Question
from games.play.selectors import no_such_game
from games.service.problems import Conflict, Invalid
from games.text import replies as texts
from games.text.refusals import replies as refusals

# Two vacation responders that do not own up would otherwise chat with each other for ever.
MOST_CHAT_A_DAY = 50

_AGREES = {Command.ACCEPT: True, Command.YES: True, Command.DECLINE: False, Command.NO: False}


def handle(reply: Reply) -> None:
    mail, reading, code = _in_its_game(reply), reply.reading, reply.token.code
    command = reading.command
    if code == reply_tokens.CHAT:
        _chat_reply(mail)
    elif offers.is_challenged(mail) and command in _AGREES:
        offers.answer_challenge(mail, accepts=_AGREES[command])
    elif not mail.player.email_verified:
        raise Invalid(refusals.ACCEPT_OR_DECLINE if offers.is_challenged(mail) else refusals.NO_OFFER)
    elif command in _AGREES and code == reply_tokens.QUESTION:
        _answer_question(mail, agrees=_AGREES[command])
    elif command:
        _obey(mail, command)
    elif reading.move:
        moving.play(mail, str(reading.move))
    elif reading.placements:
        moving.place(mail, reading.placements)
    elif offers.is_challenged(mail):
        raise Invalid(refusals.ACCEPT_OR_DECLINE)
    elif code not in (reply_tokens.DRAW, reply_tokens.TAKEBACK) or not offers.ask_about_standing(mail):
        moving.refuse_or_ask(mail, reading.error or moving.why_unclear(mail))


def _in_its_game(reply: Reply) -> GameReply:
    """The game stays locked, so that what is decided here still holds when it is done."""
    games = Game.objects.filter(pk=reply_tokens.game_of(reply.token))
    # A rematch locks its players first.
    game = (
        games if reply.reading.command is Command.REMATCH else games.select_for_update(no_key=True)
    ).first()
    if game is None:
        raise no_such_game()
    state = GameState(game)
    return GameReply(reply, state, state.seat_of(reply.player), reply.numbers[1], reply.reading.remark)


def _obey(mail: GameReply, command: Command) -> None:
    match command:
        case Command.ACCEPT | Command.DECLINE:
            offers.answer(mail, accepts=command is Command.ACCEPT)
        case Command.YES | Command.NO:
            is_offer = mail.reply.token.code in (reply_tokens.DRAW, reply_tokens.TAKEBACK)
            # "OK" may only say that the mail was read.
            if not (is_offer and offers.ask_about_standing(mail)):
                raise Invalid(refusals.OFFER_GONE if is_offer else refusals.NO_QUESTION)
        case Command.SAY:
            _say(mail, mail.reply.reading.message)
        case Command.DRAW:
            offers.draw(mail)
        case Command.RESIGN:
            mail.state.contender(mail.player)
            aborts = leaving.would_abort(mail.state)
            mail.ask(Action.RESIGN, texts.RESIGNING_ABORTS if aborts else texts.RESIGNING_IS_FINAL)
        case Command.REMATCH:
            game = creation.rematch(game_id=mail.game.pk, player=mail.player)[0].game
            done = texts.REMATCH_OFFERED if game.status == Game.Status.WAITING else texts.REMATCH_BEGUN
            answering.tell(mail.reply, done, game_id=game.pk)
        case Command.BOARD:
            answering.tell(mail.reply, show=Show.BOARD)
        case _:
            raise Invalid(refusals.NO_COMMAND)


def _answer_question(mail: GameReply, *, agrees: bool) -> None:
    notice = mail.player.notices.filter(pk=mail.reply.numbers[2]).first()
    if notice is None or (question := Question.from_notice(notice)) is None:
        raise Conflict(refusals.QUESTION_CLOSED)
    if not question.holds(mail.game):
        raise Conflict(refusals.QUESTION_LAPSED)
    questions.close(notice)
    mail.remark = "\n".join(filter(None, [question.remark if agrees else "", mail.remark]))
    match question.action:
        case Action.ACCEPT_DRAW | Action.ACCEPT_TAKEBACK:
            offers.settle(mail, question.action, question.offer, accepts=agrees)
        case _ if not agrees:
            mail.confirm(texts.LEFT_UNDONE, is_needed=question.action is not Action.CHAT)
        case Action.MOVE:
            moving.play(mail, question.text)
        case Action.PLACEMENTS:
            moving.place(mail, question.text.split())
        case Action.OFFER_DRAW:
            offers.agree_to_draw(mail)
        case Action.RESIGN:
            locked = leaving.resign(game_id=mail.game.pk, player=mail.player)
            mail.confirm(texts.RESIGNED, is_needed=locked.game.status != Game.Status.FINISHED)
        case Action.CHAT:
            _say(mail, question.text)
            mail.confirm(texts.POSTED, is_needed=False)


def _chat_reply(mail: GameReply) -> None:
    _say(mail, mail.reply.reading.message)
    # Its sender may believe that they have moved.
    if mail.reply.reading.move and mail.game.to_move_id == mail.player.pk:
        mail.remark = ""
        moving.refuse_or_ask(mail, texts.ONLY_CHAT)


def _say(mail: GameReply, text: str) -> None:
    if not text:
        raise Invalid(refusals.NOTHING_TO_SAY)
    if len(text) > chat_messages.MAX_MESSAGE_LENGTH:
        raise Invalid(refusals.MESSAGE_TOO_LONG(count=chat_messages.MAX_MESSAGE_LENGTH))
    if not quotas.take(f"chat by mail {mail.seat.pk}", most=MOST_CHAT_A_DAY):
        raise Invalid(refusals.TOO_MUCH_CHAT)
    chat_messages.say(game_id=mail.game.pk, player=mail.player, text=text)
