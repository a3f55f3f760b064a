"""What only the pages refuse."""

from games.text.sentences import Wording

WRONG_METHOD = Wording("pages.wrong_method", "this address cannot be opened that way")
RATED_NEEDS_ACCOUNT = Wording("pages.rated_needs_account", "a rated game needs an account")
TAKEBACK_IS_NO_MOVE = Wording("pages.takeback_is_no_move", "a takeback is not a move")
REVIEW_UNFINISHED = Wording("pages.review_unfinished", "only a finished game can be reviewed")
PROGRAMS_NEED_ACCOUNT = Wording("pages.programs_need_account", "this game needs a bot account")
SIGNED_OUT_MEANWHILE = Wording(
    "pages.signed_out_meanwhile", "you have been signed out: sign in again, or go on as a guest"
)
JSON_LINES = Wording(
    "pages.json_lines", "this file holds JSON lines: download the games as records, and import that file"
)
NO_SUCH_FINDING = Wording("pages.no_such_finding", "the review finds no fault with that move")
