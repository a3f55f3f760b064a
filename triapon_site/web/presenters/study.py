"""The analysis board's list of moves, its address, and a review's findings beside it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import Colour, History, Replay
from games.engine.record import Line
from games.engine.record.lines import Round, glyph_text, joined
from games.engine.record.tree import Path, Tree, onward, previous
from games.engine.repetition import repeats
from games.play.analysis import findings
from games.play.analysis.positions import forecast_for
from games.players.models import Player
from games.text import standing
from triapon_site.web.presenters import board, charts

# Proxies refuse a request line of 8 KB, and signing in encodes an address once more.
LONGEST_QUERY = 3000

# Each kind of finding, with its name and its glyph in a record.
_KINDS = {
    "blunder": (gettext_lazy("Blunder"), 4),
    "mistake": (gettext_lazy("Mistake"), 2),
    "missed_capture": (gettext_lazy("Missed capture"), 2),
    "bad_placement": (gettext_lazy("Bad placement"), 6),
    "inaccuracy": (gettext_lazy("Inaccuracy"), 6),
}
Note = dict[str, Any]


def path_text(path: Path) -> str:
    return ".".join(map(str, path))


def address(page: str, fields: Mapping[str, str]) -> str:
    """Without `at`. Moves too long for a query stand after `#`, where the page's module finds them."""

    def encoded(*names: str) -> str:
        return urlencode({name: fields[name] for name in names if fields[name]}, safe="(),/:@!")

    if len(query := encoded(*fields)) <= LONGEST_QUERY:
        return f"{page}?{query}"
    return f"{page}?{encoded(*(name for name in fields if name != 'moves'))}#{encoded('moves')}"


def verdict(history: History, reader: Player | None) -> board.BoardState:
    found = forecast_for(history, reader)
    return {"verdict": str(standing.forecast(found.winner, found.moves))} if found else {}


def board_state_at(tree: Tree, path: Path) -> board.BoardState:
    node = tree.node(path)
    if node is None:
        return board.board_state_in_game(tree.start)
    step = board.ListedMove(node.before, node.entry, node.after)
    return board.board_state_in_game(step.after, step.marks, repeats=repeats(step.after)) | board.happened(
        step
    )


def listed(tree: Tree, notes: Sequence[Note] = ()) -> list[dict[str, Any]]:
    """The moves in the order of a record, flat, each with the `kind` of thing that the template draws."""
    return list(_listed(tree, tree.main, (0,), Round(), {(note["index"] + 1,): note for note in notes}))


def _listed(
    tree: Tree, line: Line, path: Path, start: Round, notes: Mapping[Path, Note]
) -> Iterator[dict[str, Any]]:
    if line.comment:
        yield {"kind": "comment", "text": line.comment}
    is_interrupted = True
    for count, (node, before, now) in enumerate(line.numbered(start), start=1):
        path = onward(path)
        if now.number != before.number or is_interrupted:
            yield {"kind": "number", "text": now.number, "is_midway": now.number == before.number}
        note = notes.get(path)
        yield {
            "kind": "move",
            "step": board.ListedMove(node.before, node.entry, node.after),
            "path": path_text(path),
            "back": path_text(previous(path)),
            "next": path_text(onward(path)) if count < len(line.nodes) else "",
            "repeats": repeats(node.after),
            "comment": node.comment,
            "glyphs": " ".join(map(glyph_text, node.glyphs)),
            "note": note,
            "can_cut": tree.can_cut(path),
            "can_promote": tree.can_promote(path),
        }
        if node.comment:
            yield {"kind": "comment", "text": node.comment}
        for number, variation in enumerate(node.variations, start=1):
            yield {"kind": "open"}
            yield from _listed(tree, variation, (*path, number, 0), before, notes)
            yield {"kind": "close"}
        is_interrupted = bool(node.variations or node.comment)


def players(headers: Mapping[str, str]) -> str:
    """What tells a record's game from others."""
    names = ("Event", "Red", "Yellow", "Blue", "Date", "Result")
    return " · ".join(headers[name][:40] for name in names if headers.get(name, "*") not in ("", "*"))


def review_panel(stored: findings.Findings, replay: Replay, reader: Colour | None) -> dict[str, Any]:
    """`reader` is the reader's colour, if they played."""
    shown, main = findings.to_show(stored), Line.from_replay(replay)
    numbers = [now.number for _node, _before, now in main.numbered()]
    notes = [
        note
        | {
            "number": numbers[note["index"]],
            "name": _KINDS[note["kind"]][0],
            "sign": glyph_text(_KINDS[note["kind"]][1]),
            "percent": round(100 * note["loss"]),
        }
        for note in findings.all_notes(shown)
    ]
    if turn := shown["turning_point"]:
        node = main.nodes[turn["index"]]
        step = board.ListedMove(node.before, node.entry, node.after)
        shown["turning_point"] = turn | {"number": numbers[turn["index"]], "step": step}
    return shown | {
        "notes": notes,
        "groups": _groups(notes, shown["worst"], reader),
        "paths": charts.chances_chart(shown["chances"]),
    }


def _groups(notes: list[Note], worst: Mapping[str, list[int]], reader: Colour | None) -> list[dict[str, Any]]:
    if reader is None:
        return [
            {"title": _("Mistakes"), "notes": notes, "is_open": True, "none": _("The review found no fault.")}
        ]
    own = [note for note in notes if note["colour"] == reader.letter]
    order = worst.get(reader.letter) or [
        note["index"] for note in sorted(own, key=lambda note: -note["loss"])
    ]
    first = [note for index in order for note in own if note["index"] == index]
    return [
        {
            "title": _("Your worst moves"),
            "notes": first,
            "is_open": True,
            "none": _("The review found no better move than any of yours."),
        },
        {"title": _("Your other mistakes"), "notes": [note for note in own if note not in first]},
        {"title": _("The others’ mistakes"), "notes": [note for note in notes if note not in own]},
    ]


def write_in(main: Line, notes: Sequence[Note]) -> None:
    """For a record: each finding becomes a glyph, a comment and a variation."""
    for note in notes:
        node = main.nodes[note["index"]]
        better = Line.from_moves(node.before, note["better_line"])
        known = [variation.nodes[0].entry for variation in node.variations]
        main.nodes[note["index"]] = replace(
            node,
            glyphs=node.glyphs or [_KINDS[note["kind"]][1]],
            comment=joined(note["reason"], node.comment),
            variations=node.variations if better.nodes[0].entry in known else [better, *node.variations],
        )
