"""Posts the one answer that a reply gets."""

from games.play.mail_commands.registry import Reply
from games.play.notices import answers, refused_replies, reply_tokens
from games.play.notices.answers import Show
from games.play.notices.questions import Question
from games.text import Text, to_json


def tell(
    reply: Reply,
    *texts: Text,
    show: Show | None = None,
    question: Question | None = None,
    game_id: str | None = None,
) -> None:
    """The answer is about the game of the mail that was answered, unless `game_id` names another."""
    token = reply.token
    reply.answer(
        (answers.KIND if reply.player.email_verified else answers.TO_INVITEE).name,
        reply_tokens.game_of(token) if game_id is None else game_id,
        texts=[to_json(text) for text in texts],
        show=show,
        question=question and question.to_json(),
        address=[token.code, *token.numbers],
    )


def refuse(reply: Reply, reason: Text, *, question: Question | None = None) -> None:
    """In a game this also goes to the inbox, and holds a timeout while our own trouble keeps it back."""
    game_id = reply_tokens.game_of(reply.token)
    if not (game_id and reply.player.email_verified):
        tell(reply, reason)
        return
    is_command = reply.reading.command or reply.token.code not in (reply_tokens.GAME, reply_tokens.QUESTION)
    reply.answer(
        refused_replies.KIND.name,
        game_id,
        reason=to_json(reason),
        question=question and question.to_json(),
        is_command=bool(is_command),
    )
