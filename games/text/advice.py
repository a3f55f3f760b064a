"""Why a move is good or bad, in hints and reviews. `games.play.analysis.reasons` chooses among these."""

from games.text.sentences import Plural, Wording

# What a move does. "It" is the move that the sentence before names.

WINS = Wording("advice.wins", "It wins the game.")
WINS_ON_CAPTURES = Wording("advice.wins_on_captures", "It stops play with %(who)s ahead on captures.")
WINS_DUEL = Plural(
    "advice.wins_duel",
    "It wins the duel: against any defence, %(who)s needs at most %(count)s more move.",
    "It wins the duel: against any defence, %(who)s needs at most %(count)s more moves.",
)
KEEPS_LEAD = Wording("advice.keeps_lead", "It holds the duel, which %(who)s then wins on captures.")
HOLDS_DUEL = Wording("advice.holds_duel", "It holds the duel to a draw.")
LOST_DUEL = Wording("advice.lost_duel", "The duel is lost against best play, whatever %(who)s does.")
ONLY_MOVE = Wording("advice.only_move", "It is the only move.")
KNOCKS_OUT = Wording("advice.knocks_out", "It makes the Triad %(triad)s and knocks %(victim)s out.")
CAPTURES = Wording("advice.captures", "It makes the Triad %(triad)s and captures %(victim)s’s %(hole)s.")
TAKES_LEAD = Wording("advice.takes_lead", "That puts %(who)s ahead on captures.")
DISARMS = Wording("advice.disarms", "That stops %(rival)s’s %(step)s, which would make a Triad.")
BLOCKS = Wording("advice.blocks", "It blocks %(rival)s’s %(step)s, which would make a Triad.")
THREATENS = Wording("advice.threatens", "It prepares %(step)s, which would make the Triad %(triad)s.")
THREATENS_TWICE = Wording(
    "advice.threatens_twice", "It prepares two Triads at once, with %(step)s and with %(other)s."
)
PROTECTS = Wording("advice.protects", "It protects %(holes)s from capture.")
WINS_LATER = Wording("advice.wins_later", "In the line found, %(who)s goes on to win.")
CAPTURES_LATER = Wording("advice.captures_later", "In the line found, %(who)s then captures with %(move)s.")
DENIES = Wording("advice.denies", "It takes the hole that %(rival)s needs for the Triad %(triad)s.")
LINES_UP = Wording("advice.lines_up", "It lines up with %(hole)s, towards the Triad %(triad)s.")
CENTRAL = Plural(
    "advice.central",
    "From there, the marble could be part of %(count)s Triad that nobody has blocked.",
    "From there, the marble could be part of %(count)s Triads that nobody has blocked.",
)
RUNS_CLOCK = Plural(
    "advice.runs_clock",
    "It waits: %(who)s leads on captures, and play stops after %(count)s more quiet move.",
    "It waits: %(who)s leads on captures, and play stops after %(count)s more quiet moves.",
)
QUIET = Wording("advice.quiet", "It is a quiet move, with no threat of its own.")

# What is wrong with a move.

LOSES_DUEL = Plural(
    "advice.loses_duel",
    "After %(move)s, %(rival)s wins in %(count)s with best play.",
    "After %(move)s, %(rival)s wins in %(count)s with best play.",
)
SPOILS_DUEL = Wording("advice.spoils_duel", "%(move)s gives up a forced win.")
STOPS_BEHIND = Wording("advice.stops_behind", "%(move)s lets play stop with %(rival)s ahead on captures.")
STOPS_DRAWN = Wording("advice.stops_drawn", "%(move)s lets play stop in a draw.")
ALLOWS_KNOCKOUT = Wording(
    "advice.allows_knockout", "%(move)s lets %(rival)s knock %(who)s out with %(reply)s."
)
LEADS_TO_KNOCKOUT = Wording(
    "advice.leads_to_knockout",
    "In the line found after %(move)s, %(rival)s knocks %(who)s out with %(reply)s.",
)
MISSES_WIN = Wording("advice.misses_win", "%(move)s misses a win.")
MISSES_CAPTURE = Wording("advice.misses_capture", "%(move)s misses a capture.")
ALLOWS_CAPTURE = Wording(
    "advice.allows_capture", "%(move)s lets %(rival)s capture %(victim)s’s %(hole)s with %(reply)s."
)
LEADS_TO_CAPTURE = Wording(
    "advice.leads_to_capture",
    "In the line found after %(move)s, %(rival)s captures %(victim)s’s %(hole)s with %(reply)s.",
)
WRONG_TARGET = Wording("advice.wrong_target", "%(move)s captures the wrong marble.")
WRONG_BLOCKER = Wording("advice.wrong_blocker", "%(move)s puts the blocker on the wrong hole.")
MISSES_LATER_CAPTURE = Wording("advice.misses_later_capture", "%(move)s misses a chance to set up a capture.")
WEAKER_CAPTURE = Wording(
    "advice.weaker_capture", "%(move)s captures, but wins fewer marbles in the line found."
)
OPENS_TRIAD = Wording(
    "advice.opens_triad", "%(move)s opens the way for %(rival)s’s %(step)s, which makes a Triad."
)
LEAVES_TRIAD = Wording("advice.leaves_triad", "%(move)s leaves %(rival)s free to make a Triad with %(step)s.")
GIVES_UP_THREAT = Wording("advice.gives_up_threat", "%(move)s gives up %(step)s, which would make a Triad.")
MISSES_THREAT = Wording("advice.misses_threat", "%(move)s misses a chance to prepare a Triad.")
UNPROTECTS = Wording("advice.unprotects", "%(move)s leaves %(holes)s unprotected.")
FEWER_TRIADS = Wording(
    "advice.fewer_triads",
    "%(move)s has less room for Triads: %(count)s still open through that hole, against %(other)s.",
)
SLOWER = Wording(
    "advice.slower", "%(move)s has no fault that shows at once, but the search finds worse chances after it."
)

BETTER_WAS = Wording("advice.better_was", "Better was %(move)s.")
WOULD_PLAY = Wording("advice.would_play", "The bot would play %(move)s.")

# A second try at a move.

FOUND_BEST = Wording("advice.found_best", "Yes, %(move)s is the review’s choice.")
FOUND_GOOD = Wording(
    "advice.found_good", "Yes, %(move)s is about as good as the review’s choice, %(better)s."
)
SAME_AGAIN = Wording("advice.same_again", "%(move)s is the move that was played. Look for a better one.")
NOT_BEST = Wording("advice.not_best", "The review found something better than %(move)s.")
TRY_AGAIN = Wording("advice.try_again", "Try again.")
