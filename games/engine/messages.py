"""Why the engine refuses something, as a code with values. `games.text` translates these."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.engine.board import Colour


class Message(str):
    """The English sentence, which also keeps what it was made from."""

    phrase: "Phrase"
    values: Mapping[str, object]


@dataclass(frozen=True)
class Phrase:
    code: str
    english: str

    def __call__(self, **values: object) -> Message:
        message = Message(self.english % {name: _in_english(value) for name, value in values.items()})
        message.phrase, message.values = self, values
        return message


def _in_english(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_in_english, value))
    return value.label if isinstance(value, Colour) else str(value)


# Notation

NOT_PLAYABLE = Phrase(
    "rules.not_playable",
    "%(entry)s cannot be played as a move: write e3 to place, e3-e4 to step, e3-e4xg2 to capture",
)
NO_HOLE_IN_ROW = Phrase("rules.no_hole_in_row", "there is no hole %(text)s: row %(row)s ends at %(last)s")
NO_ROW = Phrase("rules.no_row", "there is no hole %(text)s: the rows run from a to i")
MOVE_TOO_LONG = Phrase(
    "rules.move_too_long",
    "%(text)s is too long for a move: write e3 to place, e3-e4 to step, e3-e4xg2 to capture",
)
NOT_A_MOVE = Phrase(
    "rules.not_a_move", "%(text)s is not a move: write e3 to place, e3-e4 to step, e3-e4xg2 to capture"
)

# Moves

GAME_OVER = Phrase("rules.game_over", "the game is over")
NO_PASS = Phrase("rules.no_pass", "you may pass only when you have no move")
ALL_PLACED = Phrase(
    "rules.all_placed", "all your marbles are placed: name the marble and where it goes, as in e3-e4"
)
STILL_PLACING = Phrase("rules.still_placing", "you still have %(count)s to place: name one empty hole")
PLACEMENT_CAPTURES = Phrase("rules.placement_captures", "a placement captures nothing: name the hole alone")
NOT_EMPTY = Phrase("rules.not_empty", "%(contents)s: choose an empty hole")
NOT_YOURS = Phrase("rules.not_yours", "%(contents)s: move one of %(colour)s's marbles")
NOT_ADJACENT = Phrase(
    "rules.not_adjacent", "%(to)s is not adjacent to %(origin)s, and only a player with three marbles may fly"
)
NO_TRIAD = Phrase("rules.no_triad", "%(step)s makes no new Triad, so it captures nothing")
NO_BLOCKER = Phrase("rules.no_blocker", "a blocker is put down only after a capture, in the blockers variant")
BLOCKER_NEEDED = Phrase(
    "rules.blocker_needed", "%(move)s needs an empty hole for the blocker, as in %(example)s"
)
BLOCKER_NOT_EMPTY = Phrase(
    "rules.blocker_not_empty", "%(hole)s is not empty after the step: put the blocker elsewhere"
)
HOLE_EMPTY = Phrase("rules.hole_empty", "%(hole)s is empty")
HOLDS_BLOCKER = Phrase("rules.holds_blocker", "%(hole)s holds a blocker")
HOLDS_MARBLE = Phrase("rules.holds_marble", "%(hole)s holds a marble of %(colour)s's")
MUST_CAPTURE = Phrase("rules.must_capture", "%(step)s makes a Triad: capture one of %(holes)s")
CAPTURE_ANOTHER = Phrase("rules.capture_another", "%(reason)s: capture one of %(holes)s")
CAPTURE_NOTHING = Phrase("rules.capture_nothing", "%(reason)s: play %(step)s alone")
OWN_MARBLE = Phrase("rules.own_marble", "%(hole)s is your own marble")
PROTECTED = Phrase("rules.protected", "%(hole)s is protected by %(run)s")
TAKE_FROM_LEADER = Phrase(
    "rules.take_from_leader", "you must take from %(leader)s, who has more marbles than %(colour)s"
)

# Games

ALREADY_OUT = Phrase("rules.already_out", "%(colour)s is already out")
TAKEBACK_OF_OUT = Phrase("rules.takeback_of_out", "a takeback cannot bring back a player who is out")
NO_TAKEBACK = Phrase("rules.no_takeback", "%(colour)s has no move to take back")
AT_MOVE = Phrase("rules.at_move", "move %(number)s: %(reason)s")

# Positions

POSITION_TOO_LONG = Phrase("rules.position_too_long", "a position has at most %(most)s characters")
FIVE_PARTS = Phrase(
    "rules.five_parts", "a position has five parts, BOARD TURN HANDS QUIET VARIANT, and this has %(count)s"
)
BAD_TURN = Phrase("rules.bad_turn", "the colour to move is r, y or b, not %(text)s")
BAD_HANDS = Phrase("rules.bad_hands", "the hands are three numbers such as 9,9,9, not %(text)s")
BAD_QUIET = Phrase("rules.bad_quiet", "the count of quiet moves is a number such as 0, not %(text)s")
BAD_VARIANT = Phrase("rules.bad_variant", "the variant is standard or blockers, not %(text)s")
NINE_ROWS = Phrase("rules.nine_rows", "the board has nine rows joined by /, and this has %(count)s")
STRAY_SIGN = Phrase("rules.stray_sign", "row %(row)s holds %(text)s: write r, y, b, # or a dot")
ROW_LENGTH = Phrase("rules.row_length", "row %(row)s has a length of %(length)s, not %(count)s")
OVER_NINE = Phrase("rules.over_nine", "%(colour)s has %(count)s marbles, on the board and in hand: over nine")
UNDER_THREE = Phrase(
    "rules.under_three", "%(colour)s has only %(count)s: a colour with under three marbles is out"
)
MOVER_OUT = Phrase("rules.mover_out", "%(colour)s is to move, but is out")
HANDS_OUT_OF_ORDER = Phrase(
    "rules.hands_out_of_order",
    "the hands do not fit the order of play: with %(mover)s to move and holding "
    "%(held)s, %(colour)s would hold %(expected)s, not %(count)s",
)
STANDARD_WITH_BLOCKERS = Phrase("rules.standard_with_blockers", "a standard game has no blockers")
NO_ROOM = Phrase("rules.no_room", "there are more marbles in hand than empty holes")

# Records

RECORD_TOO_LONG = Phrase("rules.record_too_long", "a record has at most %(most)s characters")
RECORD_EMPTY = Phrase("rules.record_empty", "the record is empty")
TOO_MANY_MOVES = Phrase("rules.too_many_moves", "a record has at most %(most)s moves")
AT_LINE_AND_MOVE = Phrase("rules.at_line_and_move", "line %(line)s, move %(number)s (%(text)s): %(reason)s")
SECOND_HEADER = Phrase(
    "rules.second_header", "line %(line)s: a second %(name)s header; a record holds one game"
)
OPEN_COMMENT = Phrase("rules.open_comment", "line %(line)s: a comment opens with { and is never closed")
RECORD_VARIANT = Phrase("rules.record_variant", "line %(line)s: the variant is standard or blockers")
AT_LINE = Phrase("rules.at_line", "line %(line)s: %(reason)s")
OTHER_VARIANT = Phrase("rules.other_variant", "line %(line)s: the position is of the %(variant)s variant")
RECORD_ENDING = Phrase("rules.record_ending", "line %(line)s: the ending is draw or captures")
RECORD_CARETAKER = Phrase("rules.record_caretaker", "line %(line)s: write a caretaker as 'resign:y after 34'")
AT_LINE_IN_VARIATION = Phrase(
    "rules.at_line_in_variation", "line %(line)s, move %(number)s of a variation (%(text)s): %(reason)s"
)
BAD_HEADER = Phrase(
    "rules.bad_header", 'line %(line)s: %(text)s is no header: write a name and a value, as in [Red "ada"]'
)
WRONG_ROUND = Phrase(
    "rules.wrong_round",
    "line %(line)s: '%(text)s' stands before %(colour)s's move of round %(number)s: "
    "a move is missing or extra, or the number is wrong",
)
WRONG_PLY = Phrase(
    "rules.wrong_ply",
    "line %(line)s: '%(text)s' stands before move %(number)s: moves are missing, or the number is wrong",
)
NUMBERS_RESTART = Phrase(
    "rules.numbers_restart", "line %(line)s: the numbers start again at 1; a record holds one game"
)
SECOND_GAME = Phrase("rules.second_game", "line %(line)s: a second game begins; a record holds one game")
MANY_GAMES = Phrase(
    "rules.many_games", "line %(line)s: a second game begins; choose one of the %(count)s in this file"
)
NO_SUCH_GAME = Phrase("rules.no_such_game", "there is no game %(number)s: the last in this file is %(count)s")
OTHER_RESULT = Phrase(
    "rules.other_result",
    "line %(line)s: the result is given as %(text)s, but the moves place Red, Yellow and Blue %(ranks)s",
)
VARIATION_TOO_EARLY = Phrase(
    "rules.variation_too_early", "line %(line)s: a variation has to follow the move that it replaces"
)
VARIATION_TOO_DEEP = Phrase(
    "rules.variation_too_deep", "line %(line)s: variations stand at most %(most)s deep within each other"
)
OPEN_VARIATION = Phrase("rules.open_variation", "line %(line)s: a variation opens with ( and is never closed")
NO_VARIATION = Phrase("rules.no_variation", "line %(line)s: a ) closes no variation")
