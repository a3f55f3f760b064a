"""What a solver can be refused."""

from games.text.sentences import Wording

NO_SUCH_PUZZLE = Wording("puzzle.not_found", "there is no such puzzle")
NO_PUZZLES = Wording("puzzle.none_yet", "this site has no puzzle to offer yet")
ALL_TRIED = Wording(
    "puzzle.all_tried",
    "there is no puzzle of this sort that you have not tried",
    for_players=Wording("puzzle.all_tried.players", "You have tried every puzzle of this sort."),
)
NOTHING_TO_RETRY = Wording("puzzle.nothing_to_retry", "you have no failed puzzle to retry")
NOTHING_TO_RETRY_ON_THEME = Wording(
    "puzzle.nothing_to_retry_on_theme", "you have no failed puzzle to retry on this theme"
)
RETRIES_REST = Wording(
    "puzzle.retries_rest", "you have just retried what is left: it comes back within %(wait)s"
)
DAY_NOT_BEGUN = Wording("puzzle.day_not_begun", "%(date)s has not begun anywhere yet")
BEFORE_FIRST_DAY = Wording("puzzle.before_first_day", "the daily puzzles begin on %(date)s")
NO_SUCH_STREAK = Wording("puzzle.no_such_streak", "you have no such streak: start another")
NO_STREAK_TO_RESUME = Wording("puzzle.no_streak_to_resume", "you have no streak under way: start one")
REPORT_NEEDS_TEXT = Wording("puzzle.report_needs_text", "say in a few words what is wrong")
VOTE_BEFORE_ATTEMPT = Wording("puzzle.vote_before_attempt", "try the puzzle before you vote on it")
MOVE_AFTER_SOLVED = Wording(
    "puzzle.move_after_solved", "the puzzle is solved before %(move)s: send only your own moves up to there"
)
HINT_AFTER_SOLVED = Wording(
    "puzzle.hint_after_solved", "these moves solve the puzzle: there is nothing left to hint at"
)
HINT_AFTER_WRONG = Wording("puzzle.hint_after_wrong", "%(move)s is wrong: ask for a hint before it")
PROOF_PENDING = Wording(
    "puzzle.proof_pending",
    "the proof is being computed: repeat the request",
    for_players=Wording("puzzle.proof_pending.players", "We are still checking that move: send it again."),
)
NOT_A_DUEL = Wording(
    "puzzle.not_a_duel", "the trainer plays three marbles against three, in a standard game that is not over"
)
NO_TABLE = Wording("puzzle.no_table", "the endgame table cannot be read just now: try again later")
