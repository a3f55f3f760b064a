"""Why a plan is refused, or has lapsed."""

from games.text.sentences import Wording

LAPSED_PLAYER_LEFT = Wording("plan.lapsed_player_left", "%(colour)s's marbles have left the board")
LAPSED_TAKEBACK = Wording("plan.lapsed_takeback", "a move was taken back")
PAST_THE_END = Wording("plan.past_the_end", "the plan goes on after the game is over")
NOTHING_TO_PLACE = Wording("plan.nothing_to_place", "you have no marbles left to place")
HOLE_TAKEN = Wording("plan.hole_taken", "%(hole)s is not empty: take it off the list")
NO_LIST = Wording("plan.no_list", "%(path)s must be a list of branches")
TOO_LARGE = Wording(
    "plan.too_large", "a plan has at most %(branches)s branches, and is at most %(depth)s moves deep"
)
NO_BRANCH = Wording("plan.no_branch", '%(path)s must look like {"if": ["e3-e4", "any"], "then": "c1-c2"}')
LAPSED_NOT_COVERED = Wording("plan.lapsed_not_covered", "%(colour)s played %(move)s, which it does not cover")
LAPSED_TURN_TOO_SOON = Wording("plan.lapsed_turn_too_soon", "your turn came sooner than it foresaw")
LAPSED_HOLES_TAKEN = Wording("plan.lapsed_holes_taken", "every hole on your list is taken")
LAPSED_ILLEGAL = Wording("plan.lapsed_illegal", "%(move)s cannot be played now: %(reason)s")
TOO_FEW_MOVES = Wording(
    "plan.too_few_moves",
    "a branch has too few moves under `if`: one for each opponent before your turn",
    for_players=Wording(
        "plan.too_few_moves.players", "a branch needs one move for each opponent before your turn"
    ),
)
TOO_MANY_MOVES = Wording(
    "plan.too_many_moves",
    "a branch has too many moves under `if`: one for each opponent before your turn",
    for_players=Wording(
        "plan.too_many_moves.players", "a branch has more moves than your opponents make before your turn"
    ),
)
ILLEGAL = Wording("plan.illegal", "%(move)s cannot be played: %(reason)s")
ILLEGAL_AFTER = Wording("plan.illegal_after", "%(move)s cannot be played after %(moves)s: %(reason)s")
TWO_BRANCHES = Wording(
    "plan.two_branches",
    "%(path)s has two branches for %(moves)s",
    for_players=Wording("plan.two_branches.players", "the plan has two answers to %(moves)s"),
)
TWO_BRANCHES_NOW = Wording(
    "plan.two_branches_now",
    "%(path)s has two branches for this turn",
    for_players=Wording("plan.two_branches_now.players", "the plan has two moves for this turn"),
)
