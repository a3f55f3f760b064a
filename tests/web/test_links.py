"""Links go by a route's name, so that a wrong one fails when its page is rendered."""

import re
from pathlib import Path

import pytest

import triapon_site
from triapon_site.web.urls import urlpatterns

ROOT = Path(triapon_site.__file__).parents[1]
TEMPLATES = [
    path
    for package in ("games", "puzzles", "triapon_site")
    for path in (ROOT / package).glob("**/templates/**/*.html")
]
# A quoted text that starts with a slash, alone or after a method or the site's address.
LITERAL = re.compile(r"""(?:[=:]\s*["']|["'](?:GET|POST|PUT|PATCH|DELETE) |base_url }}|next=)/[^"'\s]*""")


@pytest.mark.parametrize(
    "markup",
    [
        '<a href="/">',
        "<form action='/games/new'>",
        '<form data-api="POST /me/vacation">',
        '{% include "x" with back="/games/" %}',
        "{{ address|default:'/sign-in' }}",
        "<a href=\"{% url 'sign-in' %}?next=/settings\">",
    ],
)
def test_a_literal_link_is_recognised(markup):
    assert LITERAL.search(markup)


def test_no_template_has_a_literal_internal_link():
    assert len(TEMPLATES) > 50
    found = {str(path.relative_to(ROOT)): LITERAL.findall(path.read_text()) for path in TEMPLATES}
    assert {name: links for name, links in found.items() if links} == {}


def test_no_view_redirects_to_a_literal_address():
    views = list((ROOT / "triapon_site/web/views").glob("*.py"))
    assert views
    assert [path.name for path in views if re.search(r"""redirect\(f?["']/""", path.read_text())] == []


def test_every_route_has_a_name_of_its_own():
    assert len({route.name for route in urlpatterns} - {None}) == len(urlpatterns)
