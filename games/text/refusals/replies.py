"""Why a reply by mail played no move. These are stored in notices."""

from games.text.sentences import Wording

NO_MOVE = Wording(
    "reply.no_move", "there is no move in what you wrote: put it alone on the first line, outside the quote"
)
SEVERAL_MOVES = Wording("reply.several_moves", "your reply names %(moves)s: send one move")
UNCLEAR = Wording(
    "reply.unclear", "it is not clear that you mean to play %(move)s: put your move alone on the first line"
)
WRONG_SENDER = Wording(
    "reply.wrong_sender", "a reply came from %(sender)s, and moves count only from %(address)s"
)
NO_SENDER = Wording(
    "reply.no_sender", "a reply came from no single sender, and moves count only from %(address)s"
)
TOO_LARGE = Wording(
    "reply.too_large", "the mail is larger than %(megabytes)s MB: send it without attachments"
)
UNREADABLE = Wording(
    "reply.unreadable", "the mail has too many parts or lines, or is broken: send it as plain text"
)
GAME_CHANGED = Wording(
    "reply.late.changed", "%(move)s came too late: the game has changed since the mail that you answered"
)
TIMED_OUT = Wording("reply.late.timed_out", "%(move)s came too late: your time had run out")
ALREADY_PLAYED = Wording(
    "reply.late.played", "%(move)s came too late: you had already played %(played)s in that turn"
)
NOT_PLAYED = Wording("reply.not_played", "your reply played no move")
