"""How the board looks, which a visitor may choose too."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.players.authentication import viewer
from games.players.models import Player
from triapon_site.accounts import services
from triapon_site.web.forms.settings.base import PreferencesForm
from triapon_site.web.preferences import DisplaySettings, display_settings_of


class DisplayForm(PreferencesForm):
    key, card = "display", "look"

    theme = forms.ChoiceField(
        label=pgettext_lazy("look of the board", "Theme"),
        choices=[(Player.Theme.CLASSIC, _("Classic")), (Player.Theme.MATTERHORN, _("Matterhorn"))],
        widget=forms.RadioSelect,
        required=False,
    )
    shade = forms.ChoiceField(
        label=_("Light or dark"),
        choices=[
            (Player.Shade.AUTO, _("As the device")),
            (Player.Shade.LIGHT, _("Light")),
            (Player.Shade.DARK, _("Dark")),
        ],
        widget=forms.RadioSelect,
        required=False,
    )
    confirm = forms.BooleanField(label=_("Ask me to confirm each move before it is sent"), required=False)
    label_holes = forms.BooleanField(label=_("Label every hole with its name"), required=False)

    def get_initial(self) -> dict[str, Any]:
        present = dict(vars(display_settings_of(self.request, viewer(self.request))))
        present["confirm"] = present.pop("confirm_moves")
        return present

    @property
    def chosen(self) -> DisplaySettings:
        values = {**self.initial, **self.changes}
        return DisplaySettings.from_choices(
            values["theme"],
            values["shade"],
            confirm_moves=values["confirm"],
            label_holes=values["label_holes"],
        )

    def save(self) -> None:
        """A visitor's choice is kept in cookies, which the view sets."""
        if player := viewer(self.request):
            services.change_settings(player=player, changes=vars(self.chosen))
