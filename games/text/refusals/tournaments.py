"""Making, entering and directing a tournament."""

from games.text import Wording

NO_SUCH_TOURNAMENT = Wording("tournament.not_found", "there is no such tournament")
NO_SUCH_CLUB = Wording("tournament.no_such_club", "there is no such club")
NO_ABORT = Wording(
    "tournament.no_abort", "a tournament's game cannot be aborted: if you resign, a bot takes your seat"
)

GUEST = Wording("tournament.guest", "tournaments are for players with an account: sign up first")
ORGANISERS_ONLY = Wording("tournament.organisers_only", "only its organisers can hold a club's tournament")
NO_NAME = Wording("tournament.no_name", "a tournament needs a name")
GAMES_EACH = Wording("tournament.games_each", "each player has 3, 6 or 9 games")
ROUNDS_IN_ALL_PLAY_ALL = Wording(
    "tournament.rounds_in_all_play_all", "in all play all every game starts at once, so it has one round"
)
GAMES_EACH_IN_SWISS = Wording(
    "tournament.games_each_in_swiss", "a Swiss tournament has a number of rounds, not of games for each"
)
START_HAS_PASSED = Wording("tournament.start_has_passed", "the start has already passed")
END_HAS_PASSED = Wording("tournament.end_has_passed", "the end date has already passed")
END_BEFORE_START = Wording("tournament.end_before_start", "the end must be after the start")
TOO_FAR_AHEAD = Wording("tournament.too_far_ahead", "a tournament must start and end within %(days)s days")
MONTHLY_WITHOUT_START = Wording(
    "tournament.monthly_without_start", "a tournament that repeats monthly needs a time to start"
)
RATED_WITH_BOTS = Wording("tournament.rated_with_bots", "bots can fill only an unrated tournament")
POSITION_FOR_TWO = Wording(
    "tournament.position_for_two", "a tournament's position needs all three colours in the game"
)

MEMBERS_ONLY = Wording("tournament.members_only", "this tournament is for the members of %(club)s")
FULL = Wording("tournament.full", "this tournament is full with %(most)s players, but you can be a reserve")
RESERVES_FULL = Wording("tournament.reserves_full", "this tournament has its %(most)s reserves")
NOT_ENTERED = Wording("tournament.not_entered", "you have not entered this tournament")
HAS_LEFT = Wording("tournament.has_left", "you have left this tournament, and cannot enter it again")
IS = {
    "open": Wording("tournament.is_open", "this tournament has not started"),
    "running": Wording("tournament.is_running", "this tournament has already started"),
    "finished": Wording("tournament.is_finished", "this tournament is over"),
    "cancelled": Wording("tournament.is_cancelled", "this tournament was cancelled"),
}

DIRECTOR_ONLY = Wording("tournament.director_only", "only the tournament's director can do that")
TOO_FEW = Wording("tournament.too_few", "a tournament needs three players, and this one has %(entered)s")
NOT_ITS_GAME = Wording("tournament.not_its_game", "that is not a game of this tournament")
NO_CLOCK = Wording("tournament.no_clock", "%(colour)s is out of that game or is a bot, and has no clock")
NOT_FINISHED = Wording("tournament.not_finished", "only a finished game has a result to correct")
RANKS = Wording(
    "tournament.ranks", "the places must be 1, 2 and 3, or shared as in 1, 1, 3 or 1, 2, 2 or 1, 1, 1"
)
NOT_PLAYING = Wording("tournament.not_playing", "%(name)s has no seat in a running game of this tournament")
HAS_MOVED = Wording("tournament.has_moved", "%(name)s has already moved, and can no longer be replaced")
NOT_A_RESERVE = Wording("tournament.not_a_reserve", "%(name)s has to enter as a reserve first")

ABOUT_NO_TOURNAMENT = Wording(
    "tournament.reply.about_none",
    "send that in reply to a mail about a tournament, or about one of its games",
)
NO_COMMAND = Wording(
    "tournament.reply.no_command",
    "nothing was done: this mail takes standings or withdraw, and a move goes in reply to its game's mail",
)
QUESTION_CLOSED = Wording("tournament.reply.question_closed", "that question is closed, so nothing was done")
