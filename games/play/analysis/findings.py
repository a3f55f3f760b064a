"""A review's findings and a hint with their reasons: as they are stored, shown, and tried again."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from games.engine import History, Move, Replay
from games.engine.record import Line
from games.play.analysis.reasons import Course, fault, merit, plain_fault
from games.play.models import Hint
from games.text import Sentence, advice, from_json, paragraph, to_json

if TYPE_CHECKING:
    from games.search.review import Review

Findings = dict[str, Any]
_LISTS = ("notes", "slips")


def to_store(review: "Review", replay: Replay) -> Findings:
    stored: Findings = asdict(review) | {"line": [str(entry) for _, entry in replay.line]}
    numbers = [now.number for _, _, now in Line.from_replay(replay).numbered()]
    for note in (note for name in _LISTS for note in stored[name]):
        before = replay.line[note["index"]][0]
        played, better = Course(before, note["played_line"]), Course(before, note["better_line"])
        note["number"] = numbers[note["index"]]
        note["fault"], note["merit"] = to_json(fault(played, better)), to_json(merit(better))
    return stored


def to_show(stored: Findings) -> Findings:
    """In the reader's language. An outdated review has no more to say than the better move."""
    return {"worst": {}} | stored | {name: list(map(_shown, stored.get(name, ()))) for name in _LISTS}


def _shown(stored: dict[str, Any]) -> dict[str, Any]:
    note = dict(stored)
    wrong, right = (from_json(note.pop(part)) if part in note else None for part in ("fault", "merit"))
    return note | {
        "number": note.get("number"),
        "reason": str(paragraph(wrong, advice.BETTER_WAS(move=note["better"]), right)),
        "played_line": note.get("played_line") or [note["played"]],
        "better_line": note.get("better_line") or [note["better"]],
        "good_moves": note.get("good_moves") or [note["better"].partition("@")[0]],
    }


def all_notes(shown: Findings) -> list[dict[str, Any]]:
    """Notes and slips, in the order of play."""
    return sorted((note for name in _LISTS for note in shown[name]), key=lambda note: note["index"])


def judge(note: dict[str, Any], before: History, move: Move) -> tuple[bool, Sentence]:
    """Whether `move` mends a note of `to_show`, and why. It names no better move unless it does.

    Raises IllegalMove.
    """
    tried = Course(before, [str(move)])
    text, better = str(tried.move), note["better"]
    if text == better:
        return True, paragraph(advice.FOUND_BEST(move=text), merit(Course(before, note["better_line"])))
    if text == note["played"]:
        return False, advice.SAME_AGAIN(move=text)
    if text.partition("@")[0] in note["good_moves"]:
        return True, advice.FOUND_GOOD(move=text, better=better)
    wrong = plain_fault(tried, Course(before, [better])) or advice.NOT_BEST(move=text)
    return False, paragraph(wrong, advice.TRY_AGAIN)


def hint_line(hint: Hint) -> list[str]:
    return f"{hint.move} {hint.sequel}".split()


def hint_reason(hint: Hint) -> Sentence | None:
    """None until the hint is found."""
    if not hint.move:
        return None
    return paragraph(advice.WOULD_PLAY(move=hint.move), merit(Course(hint.history(), hint_line(hint))))
