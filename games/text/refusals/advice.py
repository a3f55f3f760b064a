"""Why a hint or a review is refused."""

from games.text.sentences import Wording

NOT_FINISHED = Wording("analysis.not_finished", "only a finished game can be reviewed")
NO_MOVE_TO_SUGGEST = Wording(
    "analysis.no_move_to_suggest", "the game is over in this position, so there is no move to suggest"
)
HINT_IN_RATED_GAME = Wording(
    "analysis.hint_in_rated_game", "this is the position of one of your running rated games, or close to it"
)
BOT_IN_RATED_POSITION = Wording(
    "analysis.bot_in_rated_position",
    "a game in which a bot may play cannot start from the position of one of your running rated "
    "games, or close to it",
)
REVIEW_OF_RATED_POSITION = Wording(
    "analysis.review_of_rated_position",
    "this game passes the position of one of your running rated games: review it later",
)
IMPOSSIBLE_CAPTURES = Wording(
    "advice.impossible_captures", "more captures are listed than marbles are missing from the position"
)
NOBODY_IN = Wording("advice.nobody_in", "at least one colour has to be in the game")
