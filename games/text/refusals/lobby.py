"""Why a game cannot be made or joined."""

from games.text.sentences import Wording

NO_SUCH_BOT = Wording(
    "lobby.no_such_bot",
    "there is no %(text)s: the bots are bot:1 to bot:%(most)s",
    for_players=Wording("lobby.no_such_bot.players", "there is no such bot: the levels are 1 to %(most)s"),
)
NO_SUCH_PLAYER = Wording(
    "lobby.no_such_player",
    "there is no player called %(text)s: a seat is a username, bot:LEVEL or open",
    for_players=Wording("lobby.no_such_player.players", "there is no player called %(text)s"),
)
THREE_SEATS = Wording(
    "lobby.three_seats",
    "seats has three entries, for red, yellow and blue",
    for_players=Wording("lobby.three_seats.players", "a game has three seats"),
)
OWN_SEAT = Wording("lobby.own_seat", "one of the seats must be your own")
ONE_SEAT_EACH = Wording("lobby.one_seat_each", "a player can have only one seat")
RATED_WITH_BOT = Wording("lobby.rated_with_bot", "a game with a bot cannot be rated")
BLOCKED = Wording("lobby.blocked", "one of these players does not want to play with another")
REMATCH_TOO_SOON = Wording("lobby.rematch_too_soon", "a rematch can be asked for once the game is over")
ACCOUNT_CLOSED = Wording("lobby.account_closed", "one of the players has closed their account")
PROGRAMS_ONLY = Wording(
    "lobby.programs_only", "%(name)s is not a bot account, and this game is only for programs"
)
CLOCK_SECONDS = Wording(
    "lobby.clock_seconds",
    "a clock has from %(least)s to %(most)s seconds (14 days), not %(seconds)s",
    for_players=Wording("lobby.clock_seconds.players", "a clock has from %(shortest)s to 14 days"),
)
PER_MOVE_WITH_INCREMENT = Wording(
    "lobby.per_move_with_increment",
    "a per_move clock has no increment or max: choose the kind fischer",
    for_players=Wording(
        "lobby.per_move_with_increment.players",
        "a clock that is reset for each move has no increment or maximum",
    ),
)
CLOCK_MAX = Wording(
    "lobby.clock_max",
    "a clock's max is from its starting seconds up to %(most)s (14 days)",
    for_players=Wording(
        "lobby.clock_max.players", "this cannot be less than the time that you start with, or over 14 days"
    ),
)
CLOCK_INCREMENT = Wording(
    "lobby.clock_increment",
    "a clock's increment is from 0 to %(most)s seconds (14 days)",
    for_players=Wording("lobby.clock_increment.players", "a clock gains at most 14 days a move"),
)
OTHER_VARIANT = Wording(
    "lobby.other_variant",
    "the position is of the %(found)s variant, not %(chosen)s",
    for_players=Wording(
        "lobby.other_variant.players", "the position is of another variant than the one you chose"
    ),
)
POSITION_IS_OVER = Wording(
    "lobby.position_is_over", "a game cannot start from a position that is already over"
)
RATED_FROM_POSITION = Wording("lobby.rated_from_position", "a game from a given position cannot be rated")
RATED_BOT_MAY_FILL = Wording("lobby.rated_bot_may_fill", "a game that a bot may fill cannot be rated")
RATINGS_REVERSED = Wording(
    "lobby.ratings_reversed",
    "min_rating is above max_rating",
    for_players=Wording("lobby.ratings_reversed.players", "the highest rating cannot be below the lowest"),
)
RATED_GUEST = Wording("lobby.rated_guest", "a guest cannot play a rated game: sign up first")
RATED_BOT_ACCOUNT = Wording(
    "lobby.rated_bot_account", "%(name)s is a bot, and a game of people with a bot cannot be rated"
)
RATING_TOO_LOW = Wording(
    "lobby.rating_too_low", "this game asks for a rating of at least %(least)s, and yours is %(rating)s"
)
RATING_TOO_HIGH = Wording(
    "lobby.rating_too_high", "this game asks for a rating of at most %(most)s, and yours is %(rating)s"
)
UNRELIABLE = Wording("lobby.unreliable", "this game asks for %(least)s%% reliability, and yours is %(own)s%%")
TOO_MANY_GAMES = Wording("lobby.too_many_games", "you have %(most)s unfinished games, which is the limit")
FULL = Wording("lobby.full", "every seat in this game is taken")
SEATED_ACCOUNT_CLOSED = Wording(
    "lobby.seated_account_closed", "a player at this table has closed their account"
)
BLOCKED_AT_TABLE = Wording(
    "lobby.blocked_at_table", "one of the players at this table does not want to play with another"
)
NOT_WAITING = {
    "active": Wording(
        "lobby.is_active",
        "the game is active, not waiting",
        for_players=Wording("lobby.is_active.players", "the game has begun"),
    ),
    "finished": Wording("lobby.is_finished", "the game is finished, not waiting"),
    "aborted": Wording("lobby.is_aborted", "the game is aborted, not waiting"),
}
DEALT_AND_GIVEN = Wording(
    "lobby.dealt_and_given", "a game with a quick opening is dealt its position, so it cannot be given one"
)
SEAT_RESERVED = Wording(
    "lobby.seat_reserved", "the free seat is kept for a friend who has the invitation link"
)
INVITATION_FULL = Wording("invitation.full", "every seat in this game was taken before you came")
INVITATION_EXPIRED = Wording("invitation.expired", "the game never began: its seats were not taken in time")
INVITATION_CANCELLED = Wording("invitation.cancelled", "this game was called off")
OPEN_BUT_PRIVATE = Wording(
    "lobby.open_but_private",
    "a private game is not listed in the lobby: make it public, or choose a friend in place of “Anyone”",
)


def invitation_closed(status: str, reason: str) -> Wording:
    """Why the link of a game that no longer waits seats nobody."""
    if status != "aborted":
        return INVITATION_FULL
    return INVITATION_EXPIRED if reason == "expired" else INVITATION_CANCELLED
