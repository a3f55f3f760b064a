from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from django.contrib import messages
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from games.players.authentication import signed_in
from games.players.models import Player
from triapon_site.web.forms.base import Form
from triapon_site.web.forms.fields import PasswordField

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class SettingsForm(Form):
    """One of the page's many forms. They all post to the page, and send their `key` as `form`."""

    key: ClassVar[str]
    # The id of the card that holds the form, and what the card says once the form is saved.
    card: ClassVar[str]
    success_message: ClassVar["StrOrPromise"] = _("Saved.")
    # What `save` made that can be shown only once.
    secret = ""

    def __init__(self, request: HttpRequest, data: QueryDict | None = None) -> None:
        self.request = request
        super().__init__(data, auto_id=f"{self.key}-%s", initial=self.get_initial())

    @property
    def player(self) -> Player:
        """Raises Unauthenticated."""
        return signed_in(self.request)

    def get_initial(self) -> dict[str, Any]:
        return {}

    def save(self) -> None:
        """Calls the service, and raises what it raises."""
        raise NotImplementedError

    def report(self) -> None:
        """Says in the card what `save` has done."""
        self.say(messages.SUCCESS, str(self.success_message))

    def say(self, level: int, text: str) -> None:
        messages.add_message(self.request, level, text, extra_tags=self.card)


class PreferencesForm(SettingsForm):
    """A card with a Save button. These share one HTML form, so any of their buttons saves them all.

    Each field comes back with the value that the page showed, and only what differs from that is saved.
    So a tab that has been open for a week undoes nothing.
    """

    def __init__(self, request: HttpRequest, data: QueryDict | None = None) -> None:
        super().__init__(request, data)
        self.add_fields()
        for field in self.fields.values():
            field.show_hidden_initial = not isinstance(field, PasswordField)

    def add_fields(self) -> None:
        """For those that the class cannot declare."""

    def has_changed(self) -> bool:
        return bool(self.changed_names)

    @cached_property
    def changed_names(self) -> list[str]:
        """All of them, if the request does not say what the page showed."""
        compared = [field for field in self if field.field.show_hidden_initial]
        is_told = any(field.html_initial_name in self.data for field in compared)
        return [field.name for field in compared if not is_told or field.name in self.changed_data]

    @property
    def changes(self) -> dict[str, Any]:
        """The valid values that the player has changed."""
        return {name: value for name, value in self.cleaned_data.items() if name in self.changed_names}
