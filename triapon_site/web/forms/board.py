"""What is typed beside a board: a move, a position or a record."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import Position
from games.engine.record import Record
from games.play.game import records
from triapon_site.web.forms.base import Form

NOTATION = {"class": "notation", "spellcheck": "false"}


class BoardForm(Form):
    """A field's id is its name, by which the board's scripts find it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.auto_id = "%s"


class MoveForm(BoardForm):
    move = forms.CharField(
        label=_("Type a move"),
        max_length=64,
        error_messages={"required": _("Type a move, such as e3 or e3-e4.")},
        widget=forms.TextInput(
            {
                "autocomplete": "off",
                "autocapitalize": "none",
                "spellcheck": "false",
                "placeholder": _("Type a move: e3 or e3-e4"),
            }
        ),
    )


class GameMoveForm(MoveForm):
    # How many moves the page showed, so that a move is never played into a later position.
    ply = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)


class PositionForm(BoardForm):
    position = forms.CharField(label=_("Position"), required=False, widget=forms.TextInput(NOTATION))

    def clean_position(self) -> Position | None:
        text = self.cleaned_data["position"]
        with self.catch_refusal("position"):
            return Position.from_text(text) if text else Position.start()
        return None

    def position_or_start(self) -> Position:
        position: Position = self.cleaned_data["position"] if self.is_valid() else Position.start()
        return position

    def showing(self, position: Position) -> "PositionForm":
        """The form for a page whose board shows `position`. Text that was refused stays, to be corrected."""
        return self if self.errors else PositionForm(initial={"position": str(position)})


class RecordForm(BoardForm):
    record = forms.CharField(
        label=_("A game’s record"),
        required=False,
        strip=False,
        widget=forms.Textarea(NOTATION | {"rows": "3"}),
    )
    file = forms.FileField(label=_("Or its file"), required=False, allow_empty_file=True)

    def read(self) -> Record | None:
        """The file's record, or else the text's. None leaves the reason at that field."""
        if self.is_valid():
            upload = self.cleaned_data["file"]
            with self.catch_refusal("file" if upload else "record"):
                text = records.decode_file(upload.read()) if upload else self.cleaned_data["record"]
                return Record.from_text(text)
        return None
