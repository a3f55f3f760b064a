import re

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

_HYPHENATED = re.compile(r"\b\w{1,12}-[\w@]{1,12}\b")


@register.filter
def unbroken(text: str) -> SafeString:
    """Escapes `text`, and keeps a narrow screen from breaking a word such as e3-e4 at its hyphen."""
    return mark_safe(_HYPHENATED.sub(r'<span style="white-space:nowrap">\g<0></span>', escape(text)))
