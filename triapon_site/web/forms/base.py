"""What the site's forms share: the look of a field, and a service's refusal as an error at its field."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ClassVar

from django import forms

from games.engine import RulesError
from games.service.api.handler import as_problem
from games.service.problems import Problem, RetryLater


class BoundField(forms.BoundField):
    @property
    def template_name(self) -> str:
        # The type stubs lack the attribute.
        return getattr(self.field, "template_name", None) or "web/forms/field.html"

    def shown_value(self) -> str:
        """The hidden input of `show_hidden_initial`, for a template that draws the choices one by one."""
        return self.as_hidden(only_initial=True) if self.field.show_hidden_initial else ""

    def build_widget_attrs(self, attrs: Any, widget: forms.Widget | None = None) -> Any:
        attrs = super().build_widget_attrs(attrs, widget)
        if (widget or self.field.widget).is_hidden:
            return {name: value for name, value in attrs.items() if not name.startswith("aria-")}
        # The browser scrolls to the first error, and a screen reader reads it.
        if self.errors and self.name == next(f.name for f in self.form if f.errors):
            attrs["autofocus"] = True
        return attrs


class Form(forms.Form):
    """In a template, `{{ form }}` shows the errors and every field, and `{{ form.x.as_field_group }}` one."""

    template_name = "web/forms/form.html"
    bound_field_class = BoundField
    # The field at which each class of refusal is shown.
    refusal_fields: ClassVar[Mapping[type[Exception], str]] = {}
    refusal: Problem | None = None
    _refusal_status = 400

    @property
    def status(self) -> int:
        """The HTTP status of a page that shows this form."""
        return self._refusal_status if self.errors else 200

    def general_errors(self) -> list[str]:
        """The errors that no visible field can show."""
        hidden = [error for field in self.hidden_fields() for error in field.errors]
        return [str(error) for error in (*self.non_field_errors(), *hidden)]

    @contextmanager
    def catch_refusal(self, field: str | None = None) -> Iterator[None]:
        """Ends the block at a service's refusal, and shows that at `field`, or else by `refusal_fields`."""
        try:
            yield
        except (Problem, RulesError) as error:
            problem = self.refusal = as_problem(error)
            assert problem is not None
            field = field or next((f for k, f in self.refusal_fields.items() if isinstance(error, k)), None)
            # A rate limit is no fault of what was typed.
            if isinstance(problem, RetryLater) or field not in self.fields:
                field = None
            self.add_error(field, forms.ValidationError(problem.for_players(), code=problem.code))
            # A 401 would call for an HTTP challenge.
            self._refusal_status = 400 if problem.status == 401 else problem.status
