"""The course: what to look for in each theme's puzzles."""

from games.text.sentences import Wording

IDEAS = {
    "short-triad": Wording(
        "course.short_triad",
        "Look for two of your marbles on one line, side by side or with one hole between them. "
        "Then look for a third that can step in.",
    ),
    "medium-triad": Wording(
        "course.medium_triad",
        "A medium line runs between the holes, square to an edge. "
        "Point at one of your marbles to see its lines, and find one with a second marble on it.",
    ),
    "long-triad": Wording(
        "course.long_triad",
        "Marbles that look scattered may share a long line. "
        "Check the slants through each of yours before you choose a move.",
    ),
    "block": Wording(
        "course.block",
        "First ask what each opponent would do next. "
        "If a hole would complete their Triad, a marble of yours on it stops the capture.",
    ),
    "double-threat": Wording(
        "course.double_threat",
        "One threat can be blocked. Look for a move that leaves you two holes on which to capture, "
        "and remember that both opponents may block.",
    ),
    "shuttle": Wording(
        "course.shuttle",
        "A Triad captures each time that it is made. "
        "Step out of yours where nobody can fill the gap, and then step back.",
    ),
    "end-of-run": Wording(
        "course.end_of_run",
        "In a row of four or five, the marbles at the two ends are not protected. "
        "Look there when everything seems safe.",
    ),
    "crossing": Wording(
        "course.crossing",
        "When a longer Triad of any colour cuts across a shorter one, the shorter one loses its protection.",
    ),
    "leader-rule": Wording(
        "course.leader_rule",
        "A capture takes from the opponent with more marbles, as long as one of them is unprotected. "
        "Count before you move: the rule can choose your target, or shield you.",
    ),
    "flying": Wording(
        "course.flying",
        "With three marbles you may move to any empty hole, so any two of them on a line are a threat. "
        "The same goes for an opponent with three.",
    ),
    "placing": Wording(
        "course.placing",
        "A Triad that is placed captures nothing. "
        "Use your last placements to prepare the first steps, or to spoil an opponent's.",
    ),
    "duel": Wording(
        "course.duel",
        "With three marbles a side, the next Triad wins. "
        "Make threats that must be blocked, until one move makes two.",
    ),
    "blockers": Wording(
        "course.blockers",
        "In this variant you put the captured marble on an empty hole, where it stays. "
        "Choose one that an opponent needs.",
    ),
}
