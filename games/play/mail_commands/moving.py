"""A move or a placing list by reply, and the question when the words only suggest one."""

from collections.abc import Sequence

from games.engine import IllegalMove, read_hole
from games.play.game.moves import submit_move
from games.play.mail_commands import answering, suggestions
from games.play.mail_commands.game_reply import GameReply
from games.play.notices.questions import Action, Question
from games.play.plans import following, saving
from games.play.problems import StalePly
from games.service.problems import Conflict, Invalid
from games.text import Text, all_of, comma_list
from games.text import replies as texts
from games.text.refusals import plans as plan_refusals
from games.text.refusals import replies as refusals

_MOST_NAMED = 6


def play(mail: GameReply, move: str) -> None:
    try:
        locked = submit_move(game_id=mail.game.pk, player=mail.player, text=move, seen_ply=mail.ply)
    except StalePly:
        raise Conflict(_why_late(mail, move)) from None
    except IllegalMove as error:
        refuse_or_ask(mail, error)
        return
    mail.reply.has_played = True
    mail.confirm(texts.PLAYED(move=locked.game.moves[mail.ply]), is_needed=False)


def place(mail: GameReply, holes: Sequence[str]) -> None:
    """Save the list as the player's plan. A mail from before their last move has to be confirmed."""
    mail.state.contender(mail.player)
    position, colour = mail.state.position, mail.seat.colour
    if not position.hands[colour]:
        raise Invalid(plan_refusals.NOTHING_TO_PLACE)
    if not (free := [name for name in holes if read_hole(name) in position.empty]):
        raise Invalid(refusals.ALL_TAKEN)
    since = mail.game.move_rows.filter(ply__gte=mail.ply)
    if since.filter(letter=colour.letter).exists() or since.filter(text__startswith="takeback").exists():
        mail.ask(Action.PLACEMENTS, texts.MOVED_ON, text=" ".join(free))
        return
    conditions = following.plan_of(mail.seat)["conditions"]
    locked = saving.save_plan(
        game_id=mail.game.pk, player=mail.player, placements=free, conditions=conditions
    )
    own = [row.text for row in locked.played if row.letter == colour.letter]
    done = [texts.PLAYED(move=all_of(own))] if own else []
    if left := following.plan_of(locked.seat_of(mail.player))["placements"]:
        done.append(texts.LIST_SAVED(holes=comma_list(left)))
    mail.reply.has_played = bool(own)
    mail.confirm(*done)


def suggested(mail: GameReply) -> Question | None:
    move = suggestions.suggest(mail.reply.words, mail.state.position) if mail.is_same_turn else None
    return Question(Action.MOVE, mail.ply, str(move), remark=mail.remark) if move else None


def refuse_or_ask(mail: GameReply, reason: Text) -> None:
    answering.refuse(mail.reply, reason, question=suggested(mail))


def why_unclear(mail: GameReply) -> Text:
    if mail.reply.reading.is_corrected:
        return refusals.CORRECTED
    named = suggestions.mentioned(mail.reply.words)
    if not named:
        return refusals.NO_MOVE if mail.game.to_move_id == mail.player.pk else refusals.NO_COMMAND
    if question := suggested(mail):
        return refusals.UNCLEAR(move=question.text)
    if len(named) > 1:
        return refusals.SEVERAL_MOVES(moves=all_of(named[:_MOST_NAMED]))
    return refusals.UNCLEAR(move=named[0])


def _why_late(mail: GameReply, move: str) -> Text:
    row = mail.game.move_rows.filter(ply=mail.ply, letter=mail.seat.colour.letter).first()
    if row is None or row.text.startswith(("resign", "takeback")):
        return refusals.GAME_CHANGED(move=move)
    if row.text.startswith("timeout"):
        return refusals.TIMED_OUT(move=move)
    return refusals.ALREADY_PLAYED(move=move, played=row.text)
