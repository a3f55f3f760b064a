"""The choices in the endgame trainer's address."""

from django import forms
from django.utils.translation import gettext_lazy as _

from puzzles.trainer import WIN_LENGTHS, Aim
from triapon_site.web.forms.puzzles import QueryForm


class ExerciseForm(QueryForm):
    aim = forms.CharField(required=False)
    moves = forms.IntegerField(
        required=False,
        min_value=WIN_LENGTHS[0],
        max_value=WIN_LENGTHS[-1],
        error_messages=dict.fromkeys(
            ["invalid", "min_value", "max_value"], _("The trainer’s wins take from two to seven moves.")
        ),
    )

    def clean_aim(self) -> str:
        aim = str(self.cleaned_data["aim"]).lower()
        if aim not in ("", Aim.WIN, Aim.DRAW):
            raise forms.ValidationError(_("The trainer has duels to win and duels to draw."))
        return aim
