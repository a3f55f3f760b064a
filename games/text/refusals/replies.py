"""Why a reply by mail did nothing. These are stored in notices."""

from games.text.sentences import Plural, Wording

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
CORRECTED = Wording(
    "reply.corrected", "what you wrote below the first line may take it back, so nothing was done"
)
FORGED = Wording(
    "reply.forged",
    "a reply in your name failed the check of its sender (DMARC): send it through your own mail provider",
)

ENCRYPTED = Wording("reply.encrypted", "your reply is encrypted, so we cannot open it: send it unencrypted")
WRAPPED_IN_SIGNATURE = Wording(
    "reply.wrapped", "your reply is wrapped in its S/MIME signature, so we cannot open it: send it unsigned"
)
OUTLOOK_RICH_TEXT = Wording(
    "reply.rich_text",
    "your reply is in Outlook's rich text (winmail.dat), which we cannot open: send it as plain text or HTML",
)
ONLY_ATTACHMENTS = Wording(
    "reply.only_attachments",
    "your reply holds only attachments, which we do not open: write in the mail itself",
)

NO_COMMAND = Wording("reply.no_command", "the first line of your reply is no command that fits this mail")
NO_GAME = Wording("reply.no_game", "the mail that you answered is about no game: reply to one that is")
ACCEPT_OR_DECLINE = Wording(
    "reply.accept_or_decline", "reply with accept or decline, alone on the first line"
)
NO_QUESTION = Wording("reply.no_question", "the mail that you answered asks no question")
QUESTION_LAPSED = Wording("reply.question_lapsed", "that question no longer holds: the game has moved on")
QUESTION_CLOSED = Wording("reply.question_closed", "that question is no longer open")
NO_OFFER = Wording("reply.no_offer", "no challenge or offer waits for your answer in this game")
OFFER_GONE = Wording("reply.offer_gone", "the offer that you answered no longer stands")
NOTHING_TO_SAY = Wording("reply.nothing_to_say", "your reply holds no words for the chat")
MESSAGE_TOO_LONG = Plural(
    "reply.message_too_long",
    "a chat message may have %(count)s character at most",
    "a chat message may have %(count)s characters at most",
)
TOO_MUCH_CHAT = Wording("reply.too_much_chat", "this game's chat takes no more mail from you today")
ALL_TAKEN = Wording("reply.all_taken", "every hole of your list is taken")
HOW_MANY_DAYS = Wording("reply.how_many_days", "say for how long, as in: vacation 7 days")
NOT_AWAY = Wording("reply.not_away", "you are not on vacation")
