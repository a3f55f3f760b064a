"""What the analysis board is sent: its address with a change to make, or a record."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import PASS, Move
from games.engine.history import REPETITIONS
from games.engine.record import Record, RecordText, choose_record, split_records
from games.engine.record.tree import Path, Tree
from games.play.game import records
from games.service.problems import Invalid
from games.text.refusals import pages as refusals
from triapon_site.web.forms.board import NOTATION, BoardForm, LineForm

MAX_COMMENT_LENGTH = 2000


class StepForm(LineForm):
    """For one board state, whose position has come up `repeats` times before."""

    repeats = forms.IntegerField(min_value=0, max_value=REPETITIONS - 1, required=False)


class StudyForm(BoardForm):
    """`moves` and `at` are in the address. The rest are changes, which are made at `at`."""

    moves = forms.CharField(required=False, widget=forms.HiddenInput)
    at = forms.RegexField(
        r"^[0-9]{1,4}(\.[0-9]{1,4}\.[0-9]{1,4})*\Z",
        required=False,
        widget=forms.HiddenInput,
        error_messages={"invalid": _("The address names no place among the moves.")},
    )
    line = forms.CharField(required=False, max_length=400, widget=forms.HiddenInput)
    comment = forms.CharField(required=False, max_length=MAX_COMMENT_LENGTH, widget=forms.HiddenInput)
    change = forms.ChoiceField(
        choices=[(name, name) for name in ("comment", "cut", "promote")],
        required=False,
        widget=forms.HiddenInput,
    )

    def path(self, tree: Tree, default: Path) -> Path:
        at = self.cleaned_data.get("at")
        return tree.nearest(tuple(map(int, at.split("."))) if at else default)

    def apply(self, tree: Tree, path: Path) -> Path | None:
        """Where the board stands after the change; None if there is none. Raises RulesError."""
        data = self.cleaned_data
        if data["line"]:
            return tree.play(path, [Move.from_text(move) for move in data["line"].split()])
        if data["change"] == "comment":
            tree.comment(path, data["comment"])
            return path
        return {"cut": tree.cut, "promote": tree.promote}[data["change"]](path) if data["change"] else None


def play(tree: Tree, path: Path, text: str) -> Path:
    """A move, and the passes that it forces. Raises RulesError."""
    path = tree.play(path, [Move.from_text(text)])
    while tree.history(path).legal_moves == [PASS]:
        path = tree.play(path, [PASS])
    return path


class RecordForm(BoardForm):
    record = forms.CharField(
        label=_("A game’s record"),
        required=False,
        strip=False,
        widget=forms.Textarea(NOTATION | {"rows": "3"}),
    )
    file = forms.FileField(label=_("Or its file"), required=False, allow_empty_file=True)
    text = ""
    games: tuple[RecordText, ...] = ()

    @property
    def number(self) -> int:
        """Of the game to open. A new file starts at its first."""
        chosen = self.data.get("game", "")
        return int(chosen) if chosen.isdecimal() and len(chosen) < 7 else 1

    def read(self) -> Record | None:
        """The chosen game of the file, or else of the text. None leaves the reason at that field."""
        if self.is_valid():
            upload = self.cleaned_data["file"]
            with self.catch_refusal("file" if upload else "record"):
                self.text = records.decode_file(upload.read()) if upload else self.cleaned_data["record"]
                # The search page offers both, side by side.
                if self.text.startswith('{"id":'):
                    raise Invalid(refusals.JSON_LINES)
                self.games = tuple(split_records(self.text))
                return choose_record(self.games, self.number)
        return None
