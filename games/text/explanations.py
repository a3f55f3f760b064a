"""Why a puzzle's moves work or fail. Each sentence is a claim about a position, which a test checks.

A `move` or a `step` is in notation, as in "e3-e4xg2" and "e3-e4". A `triad` is one of `TRIADS`.
"""

from games.text.sentences import Plural, Wording

# By size. They stand as names, after "the Triad".
TRIADS = (
    Wording("why.triad.short", "%(holes)s"),
    Wording("why.triad.medium", "%(holes)s (medium)"),
    Wording("why.triad.long", "%(holes)s (long)"),
)

# What a move does

PLAYS = Wording("why.plays", "%(mover)s plays %(move)s.")
PASSES = Wording("why.passes", "%(mover)s has no move, and passes.")
CAPTURES = Wording(
    "why.captures",
    "With %(move)s, %(mover)s makes the Triad %(triad)s and takes %(taken)s from %(victim)s.",
)
PLACES_TRIAD = Wording(
    "why.places_triad",
    "With %(move)s, %(mover)s makes the Triad %(triad)s, though a placement takes nothing.",
)
TRIAD_IN_VAIN = Wording(
    "why.triad_in_vain",
    "With %(move)s, %(mover)s makes the Triad %(triad)s but takes nothing, "
    "because all the opponents' marbles are protected.",
)
BLOCKS = Wording(
    "why.blocks", "With %(move)s, %(mover)s blocks %(hole)s, where %(attacker)s would capture with %(step)s."
)
OPENS = Wording(
    "why.opens", "With %(move)s, %(mover)s steps out of the Triad %(triad)s, so as to close it again."
)
LINES_UP = Wording(
    "why.lines_up",
    "With %(move)s, %(mover)s puts a marble on %(hole)s for the Triad %(triad)s, which %(later)s completes.",
)
APPROACHES = Wording(
    "why.approaches", "With %(move)s, %(mover)s gets ready to play %(later)s and make the Triad %(triad)s."
)
CLEARS = Wording(
    "why.clears", "With %(move)s, %(mover)s clears %(hole)s, so that %(other)s can make the Triad %(triad)s."
)
GUARDS = Wording("why.guards", "With %(move)s, %(mover)s gets ready to block %(hole)s with %(later)s.")
FORESTALLS = Wording(
    "why.forestalls",
    "With %(move)s, %(mover)s occupies %(hole)s in good time, "
    "so that %(other)s cannot make the Triad %(triad)s.",
)
INTERCEPTS = Wording("why.intercepts", "With %(move)s, %(mover)s occupies %(hole)s before %(other)s can.")
UNCOVERS = Wording(
    "why.uncovers",
    "%(mover)s has to move, and %(move)s breaks up the Triad %(triad)s, which then protects nothing.",
)
CONFINES = Wording(
    "why.confines",
    "With %(move)s, %(mover)s fills %(hole)s, so that %(other)s cannot slide the Triad %(triad)s that way.",
)
SPOILS = Wording(
    "why.spoils", "With %(move)s, %(mover)s fills %(hole)s, which %(other)s needs for the Triad %(triad)s."
)
PAIRS = Wording(
    "why.pairs", "With %(move)s, %(mover)s has two marbles of the Triad %(triad)s, and needs only %(hole)s."
)
WAITS = Wording("why.waits", "With %(move)s, %(mover)s waits, and keeps the threat %(step)s.")

# What follows from it

WINS = Wording("why.wins", "Left with two marbles, %(victim)s is out, and %(mover)s wins.")
KNOCKS_OUT = Wording("why.knocks_out", "Left with two marbles, %(victim)s is out.")
FLIES = Wording("why.flies", "Down to three marbles, %(victim)s can now fly to any hole.")
SACRIFICE = Wording(
    "why.sacrifice", "The point is to lose %(taken)s: down to three marbles, %(victim)s can fly to any hole."
)
CROSSED = Wording(
    "why.crossed", "The Triad %(triad)s does not protect %(taken)s, because the longer %(longer)s crosses it."
)
SPARE = Wording(
    "why.spare", "The run %(triad)s does not protect %(taken)s, because the rest is a Triad without it."
)
LEADER_IS_SAFE = Wording(
    "why.leader_is_safe",
    "%(leader)s has more marbles than %(victim)s, but all are protected, so %(victim)s loses one.",
)
LEADER_PAYS = Wording(
    "why.leader_pays",
    "%(victim)s had more marbles than %(solver)s, so the capture had to come from %(victim)s.",
)
LEAD_ENDS = Wording(
    "why.lead_ends",
    "%(victim)s and %(solver)s now have equally many marbles, so %(attacker)s may next take from either.",
)
ALSO_BLOCKS = Wording(
    "why.also_blocks", "The move also blocks %(hole)s, where %(attacker)s would capture with %(step)s."
)
BLOCKER_BLOCKS = Wording(
    "why.blocker_blocks", "The blocker fills %(hole)s, where %(attacker)s would capture with %(step)s."
)
DISARMS = Wording("why.disarms", "Without %(taken)s, %(attacker)s can no longer capture on %(holes)s.")
EMPTIES = Wording("why.empties", "Taking %(taken)s also empties the hole that %(mover)s needs for %(later)s.")
REMOVES_GUARD = Wording(
    "why.removes_guard", "Taking %(taken)s removes a marble that could have blocked %(hole)s."
)
REMOVES_ATTACKER = Wording(
    "why.removes_attacker", "Taking %(taken)s removes a marble that %(other)s needs for the Triad %(triad)s."
)
SHELTERS = Wording(
    "why.shelters",
    "All of %(colour)s's marbles now stand in Triads, so %(attacker)s's threat %(step)s cannot take one.",
)
SHELTERS_ALL = Wording(
    "why.shelters_all", "All of %(colour)s's marbles now stand in Triads, so none of them can be taken."
)
DEFLECTS = Wording(
    "why.deflects",
    "%(leader)s now has more marbles than %(colour)s, "
    "so %(attacker)s's threat %(step)s would hit %(leader)s.",
)

# Threats

# Each is a pair: for one threat, and for several.
THREATENS = (
    Wording("why.threatens", "%(attacker)s threatens to capture with %(step)s, making the Triad %(triad)s."),
    Plural(
        "why.threatens.several",
        "%(attacker)s has %(count)s threat to capture: %(threats)s.",
        "%(attacker)s has %(count)s separate threats to capture: %(threats)s.",
    ),
)
NOW_THREATENS = (
    Wording(
        "why.now_threatens",
        "%(attacker)s now threatens to capture with %(step)s, making the Triad %(triad)s.",
    ),
    Plural(
        "why.now_threatens.several",
        "%(attacker)s now has %(count)s threat to capture: %(threats)s.",
        "%(attacker)s now has %(count)s separate threats to capture: %(threats)s.",
    ),
)
WOULD_THREATEN = (
    Wording(
        "why.would_threaten",
        "%(attacker)s would then threaten to capture with %(step)s, making the Triad %(triad)s.",
    ),
    Plural(
        "why.would_threaten.several",
        "%(attacker)s would then have %(count)s threat to capture: %(threats)s.",
        "%(attacker)s would then have %(count)s separate threats to capture: %(threats)s.",
    ),
)
MOVE_THREATENS = (
    Wording(
        "why.move_threatens",
        "With %(move)s, %(attacker)s threatens to capture with %(step)s, making the Triad %(triad)s.",
    ),
    Plural(
        "why.move_threatens.several",
        "With %(move)s, %(attacker)s has %(count)s threat to capture: %(threats)s.",
        "With %(move)s, %(attacker)s has %(count)s separate threats to capture: %(threats)s.",
    ),
)
LIES_IN_WAIT = Wording(
    "why.lies_in_wait",
    "Every target is protected for now, but %(attacker)s can capture with %(steps)s as soon as one is not.",
)
# One of `threats`, where they are few.
THREAT = Wording("why.threat", "%(step)s for the Triad %(triad)s")
DANGER_COMES = Wording(
    "why.danger_comes", "The danger is that a move such as %(move)s is met by %(replies)s."
)
NO_WAY_OUT = Wording(
    "why.no_way_out",
    "No move then saves all of %(solver)s's marbles: %(move)s, for one, loses %(taken)s after %(line)s.",
)
DANGER = Wording(
    "why.danger",
    "The danger is that a move such as %(move)s leads to %(line)s, where %(attacker)s makes the Triad "
    "%(triad)s and takes %(taken)s.",
)

# A solution

KEY = Wording("why.key", "The key is %(move)s.")
UNSTOPPABLE = Wording("why.unstoppable", "Whatever the replies, %(solver)s will have a capture left.")
NOTHING_BETTER = Wording("why.nothing_better", "%(mover)s has nothing better than %(move)s.")
NOTHING_BETTER_BOTH = Wording("why.nothing_better.both", "The others have nothing better than %(replies)s.")
GOES_ON = Wording("why.goes_on", "Play goes on with %(line)s.")
KEPT = Wording("why.kept", "%(solver)s has kept every marble.")
HOLDS = Wording("why.holds", "Now no reply can take a marble from %(solver)s.")
HOLDS_LONGER = Plural(
    "why.holds_longer",
    "Whatever the others do, %(solver)s can keep every marble for %(count)s move.",
    "Whatever the others do, %(solver)s can keep every marble for %(count)s moves.",
)

# A wrong move. In the plurals of `GOAL_MISSED`, `count` is the number of moves that are left.

NO_TRIAD = Wording(
    "why.no_triad", "%(move)s makes no new Triad, so it captures nothing, and it was your last move."
)
PLACEMENT = Wording("why.placement", "A placement never captures, and %(move)s was your last move.")
ONLY_EXTENDS = Wording(
    "why.only_extends", "It extends the Triad %(triad)s, and a longer run is no new Triad."
)
LAST_MOVE = Wording("why.last_move", "That is not enough, and it was your last move.")
STILL_IN = Plural(
    "why.still_in", "%(victim)s still has %(count)s marble.", "%(victim)s still has %(count)s marbles."
)
TOO_SLOW = Wording(
    "why.too_slow", "After %(move)s, which captures nothing, you have too few moves left for your captures."
)
LOSES_MARBLE = Wording("why.loses_marble", "After %(move)s, you lose a marble.")
GOES_OUT = Wording("why.goes_out", "After %(move)s, you are knocked out.")
IGNORES = Wording("why.ignores", "Your move does not stop %(attacker)s's threat to capture on %(hole)s.")
VACATES = Wording(
    "why.vacates", "Your move leaves %(hole)s empty, which is the hole that %(attacker)s needs."
)
BREAKS = Wording("why.breaks", "Your move breaks up the Triad %(triad)s, which protected %(taken)s.")
NO_THREAT = Wording("why.no_threat", "Your move threatens no capture.")
NO_FURTHER_THREAT = Wording("why.no_further_threat", "Your move threatens no further capture.")
NO_STRIKE = Wording("why.no_strike", "You then have no move that makes a new Triad.")
ALL_PROTECTED = Wording(
    "why.all_protected",
    "You can still make a Triad with %(step)s, but every target is then protected, so it takes nothing.",
)
WRONG_VICTIM = Plural(
    "why.wrong_victim",
    "You can still capture, but only from %(victim)s, who has %(count)s marble.",
    "You can still capture, but only from %(victim)s, who has %(count)s marbles.",
)
NO_FOLLOW_UP = Wording(
    "why.no_follow_up", "You can still capture with %(step)s, but the others can then stop the rest."
)
GOAL_MISSED = {
    "capture": Plural(
        "why.missed.capture",
        "After %(move)s comes %(replies)s, and your last move cannot capture.",
        "After %(move)s comes %(replies)s, and you cannot force enough captures in %(count)s more moves.",
    ),
    "defend": Wording(
        "why.missed.defend", "After %(move)s comes %(replies)s, and you can no longer keep all your marbles."
    ),
    "eliminate": Plural(
        "why.missed.eliminate",
        "After %(move)s comes %(replies)s, and your last move cannot knock anybody out.",
        "After %(move)s comes %(replies)s, and you cannot force an opponent out in %(count)s more moves.",
    ),
    "win": Plural(
        "why.missed.win",
        "After %(move)s comes %(replies)s, and your last move cannot win.",
        "After %(move)s comes %(replies)s, and you cannot force a win in %(count)s more moves.",
    ),
}

# A duel, by the endgame table

DUEL_DRAWN = Wording("why.duel_drawn", "With best play the duel is now a draw.")
DUEL_WON = Plural(
    "why.duel_won",
    "With best play you now win in %(count)s more move.",
    "With best play you now win in %(count)s more moves.",
)
DUEL_LOST = Plural(
    "why.duel_lost",
    "With best play %(winner)s now wins in %(count)s move.",
    "With best play %(winner)s now wins in %(count)s moves.",
)

# The titles of the lines to step through

SOLUTION_LINE = Wording("why.line.solution", "The solution")
DEFENCE_LINE = Wording("why.line.defence", "If %(mover)s plays %(move)s")
LATER_DEFENCE_LINE = Wording("why.line.later_defence", "If %(mover)s answers %(own)s with %(move)s")
DANGER_LINE = Wording("why.line.danger", "The danger, after %(move)s")
