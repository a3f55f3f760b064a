"""Why something cannot be done in a game."""

from games.text.sentences import Wording

NO_DRAW_OFFER = Wording("game.no_draw_offer", "the offer of a draw no longer stands")
DRAW_OFFERED_ALREADY = Wording(
    "game.draw_offered_already", "a draw has been offered already: accept or refuse that"
)
TOO_LATE_TO_ABORT = Wording(
    "game.too_late_to_abort", "all three have moved, so the game can no longer be aborted"
)
OUT = Wording("game.out", "you are out of this game")
NOT_YOUR_TURN = Wording("game.not_your_turn", "it is %(colour)s's turn (%(name)s)")
STALE_PLY = Wording(
    "game.stale_ply",
    "the game is at ply %(ply)s, not %(seen)s: look at the board again",
    for_players=Wording("game.stale_ply.players", "the game has moved on: look at the board again"),
)
NO_SEAT = Wording("game.no_seat", "you have no seat in this game")
NOT_BEGUN = Wording("game.not_begun", "the game has not begun: it waits for everyone to join")
NO_SUCH_GAME = Wording("game.no_such_game", "there is no such game")
NO_SUCH_INVITATION = Wording(
    "game.no_such_invitation", "there is no such invitation: check that the link is complete"
)
RATED_NO_GIFTS = Wording("game.rated_no_gifts", "a rated game has no gifts of time")
RATED_NO_TAKEBACKS = Wording("game.rated_no_takebacks", "a rated game has no takebacks")
GIFT_TO_NOBODY = Wording(
    "game.gift_to_nobody", "time can be given only to another person who is still playing"
)
NO_TAKEBACK_REQUEST = Wording("game.no_takeback_request", "that request for a takeback no longer stands")
TAKEBACK_ASKED_ALREADY = Wording(
    "game.takeback_asked_already", "%(colour)s has asked for a takeback already: allow or refuse that first"
)
IS_OVER = {
    "finished": Wording("game.is_finished", "the game is finished"),
    "aborted": Wording("game.is_aborted", "the game is aborted"),
}
