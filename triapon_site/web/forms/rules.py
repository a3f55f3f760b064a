"""The two options that every way to a new game offers."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import Ending
from games.search.openings import Opening
from triapon_site.web.forms import choices
from triapon_site.web.forms.base import Form

# The pages' defaults. The API's ending is `draw`, which programs written before the option expect.
USUAL_RULES = {"ending": Ending.CAPTURES.value, "opening": Opening.PLACED.value}
ENDING_LABEL = _("If nobody wins outright")
OPENING_LABEL = _("Opening")


class RulesForm(Form):
    ending = forms.ChoiceField(
        label=ENDING_LABEL, choices=choices.endings, initial=USUAL_RULES["ending"], required=False
    )
    opening = forms.ChoiceField(
        label=OPENING_LABEL, choices=choices.openings, initial=USUAL_RULES["opening"], required=False
    )

    @property
    def rules(self) -> dict[str, Any]:
        """Of a bound form, as `Options` names them."""
        return {name: self.cleaned_data.get(name) or usual for name, usual in USUAL_RULES.items()}


class BotGameForm(RulesForm):
    """Its fields stand outside the form of the button "Play the bots"."""

    level = forms.ChoiceField(choices=choices.bots, required=False)

    def __init__(self, data: Any = None) -> None:
        super().__init__(data, auto_id="bots_%s")
        for field in self.fields.values():
            field.widget.attrs["form"] = "play-bots"
