"""What a reply by mail has done, and what we ask before we do more. These are stored in notices."""

from games.text.sentences import Wording

JOINED = Wording("reply.joined", "You have accepted. The game begins once all three have.")
BEGUN = Wording("reply.begun", "You have accepted, and the game has begun.")
DECLINED = Wording("reply.declined", "You have declined.")
DRAW_AGREED = Wording(
    "reply.draw_agreed", "You agree to a draw. It needs everybody who is still in the game."
)
DRAW_REFUSED = Wording("reply.draw_refused", "Your offer of a draw was declined.")
TAKEBACK_AGREED = Wording("reply.takeback_agreed", "You have agreed to the takeback.")
RESIGNED = Wording("reply.resigned", "You have resigned.")
REMATCH_OFFERED = Wording("reply.rematch_offered", "You have asked for a rematch. It begins once all accept.")
REMATCH_BEGUN = Wording("reply.rematch_begun", "The rematch has begun.")
PLAYED = Wording("reply.played", "You have played %(move)s.")
LIST_SAVED = Wording(
    "reply.list_saved",
    "In each of your next turns, the first free hole of these is played for you: %(holes)s.",
)
POSTED = Wording("reply.posted", "Your words are in the chat.")
ONLY_CHAT = Wording("reply.only_chat", "A reply to a chat mail goes to the chat, and plays no move.")
LEFT_UNDONE = Wording("reply.left_undone", "Nothing was done.")
AWAY = Wording("reply.away", "You are on vacation until %(until)s. Reply back to end it sooner.")
AWAY_SHORTER = Wording(
    "reply.away_shorter",
    "You are on vacation until %(until)s, when your allowance ends. Reply back to end it sooner.",
)
BACK = Wording("reply.back", "Your vacation is over, and your clocks run again.")

MOVED_ON = Wording("reply.moved_on", "The game has moved on since the mail that you answered.")
NOT_PASSED_ON = Wording("reply.not_passed_on", "These words of yours were not passed on: “%(words)s”")
RESIGNING_IS_FINAL = Wording("reply.resigning_is_final", "Resigning cannot be undone.")
RESIGNING_ABORTS = Wording("reply.resigning_aborts", "Not everybody has moved yet, so this aborts the game.")
DRAW_IS_OFFERED = Wording("reply.draw_is_offered", "A draw is offered.")
TAKEBACK_IS_ASKED = Wording("reply.takeback_is_asked", "%(colour)s asks to take a move back.")
