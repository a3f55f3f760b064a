"""A puzzle that is solved by mail."""

from games.text.sentences import Plural, Wording

TITLE = Wording("puzzle.mail.title", "Triapon puzzle")
FORCED = Wording("puzzle.mail.forced", "It has to work whatever the other two play.")
RATING = Wording("puzzle.mail.rating", "It is rated %(rating)s.")
DAYS_AHEAD = Plural(
    "puzzle.mail.days_ahead",
    "Solve it today to make %(count)s day in a row.",
    "Solve it today to make %(count)s days in a row.",
)
REPLACES = Wording("puzzle.mail.replaces", "It takes the place of today's earlier puzzle.")
RETIRED = Wording("puzzle.mail.retired", "This puzzle has been withdrawn, and is not rated.")
OPEN = Wording("puzzle.mail.open", "Open the puzzle")
HOW_TO_REPLY = Wording(
    "puzzle.mail.how_to_reply",
    "Or reply with your move, written as e3-e4, or as e3-e4xg2 for a capture. "
    "Reply “hint” for a hint, or “solution” to give up.",
)

CORRECT = Wording("puzzle.mail.correct", "%(move)s is right")
WRONG = Wording("puzzle.mail.wrong", "%(move)s does not work")
SOLVED = Wording("puzzle.mail.solved", "Solved")
HINT = Wording("puzzle.mail.hint", "A hint")
SOLUTION = Wording("puzzle.mail.solution", "The solution")
BOARD = Wording("puzzle.mail.board", "The board")
QUESTION = Wording("puzzle.mail.question", "Play %(move)s?")
NOT_TRIED = Wording("puzzle.mail.not_tried", "No move was tried")

STILL_TO_DO = Wording("puzzle.mail.still_to_do", "Your task: %(task)s.")
TRY_AGAIN = Wording("puzzle.mail.try_again", "The board stands as before, so try another move.")
HINT_AGAIN = Wording("puzzle.mail.hint_again", "Reply “hint” again for the whole move.")
LINE = Wording("puzzle.mail.line", "From the start, with the others’ replies: %(moves)s.")
CONFIRM = Wording("puzzle.mail.confirm", "Reply “yes” to try it, or send another move.")
MUST_PASS = Wording("puzzle.mail.must_pass", "You cannot move: reply “yes” to pass.")
NO_MOVE = Wording("puzzle.mail.no_move", "Write your move alone on the first line.")
OLD_MAIL = Wording(
    "puzzle.mail.old_mail", "You answered an earlier mail, and the puzzle has moved on. Reply to this one."
)
NEW_RATING = Wording("puzzle.mail.new_rating", "Your puzzle rating is now %(rating)s (%(change)s).")
DAYS = Plural("puzzle.mail.days", "That makes %(count)s day in a row.", "That makes %(count)s days in a row.")

OVER = Wording("puzzle.mail.over", "You have finished this puzzle. There are more at %(url)s")
GONE = Wording("puzzle.mail.gone", "This puzzle can no longer be solved by mail. There are more at %(url)s")
