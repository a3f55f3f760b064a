"""Small helpers for the pages' templates."""

from collections.abc import Collection, Sequence
from datetime import datetime
from urllib.parse import unquote

from babel import numbers
from django import template
from django.conf import settings
from django.urls import reverse
from django.utils import translation
from django.utils.html import format_html, format_html_join, json_script
from django.utils.safestring import SafeString, mark_safe

from games.drawing import layout, pieces
from games.engine import NAMES, Colour, Move, Position
from games.players.models import Player
from games.text import Sentence, moves, results, seats, sentences, times
from triapon_site.web import assets, languages, operator_pages
from triapon_site.web.forms.rules import BotGameForm

register = template.Library()

register.simple_tag(assets.url, name="asset")
register.filter("duration", times.duration)
register.filter("brief_duration", times.brief_duration)
register.filter("full_moment", sentences.moment_in_active_zone)
register.filter("written", times.written)
register.filter("place", results.place)
register.filter("seat_name", seats.seat_name)
register.simple_tag(operator_pages.supplied, name="operator_pages")


@register.simple_tag
def site_name() -> str:
    return settings.SITE_NAME


@register.filter
def colour_name(letter: str) -> Sentence:
    return seats.colour_name(Colour.from_letter(letter))


@register.simple_tag
def player_name(player: Player) -> SafeString:
    """With the username, which nobody else can take. `bdi` keeps an Arabic name from reordering the two."""
    if not player.display_name or player.is_known_by_display_name:
        return format_html("{}", player.both_names)
    markup = '<span class="names"><bdi>{}</bdi> <small>@{}</small></span>'
    return format_html(markup, player.display_name, player.username)


@register.filter
def percent(value: float) -> str:
    return numbers.format_percent(value / 100, locale=translation.to_locale(translation.get_language()))


@register.simple_tag
def site_languages() -> list[tuple[str, str]]:
    return list(settings.LANGUAGES)


@register.simple_tag
def url_template(route: str, key: str) -> str:
    """A route's address with `{key}` for its argument, which js/forms.js fills in from an answer."""
    return unquote(reverse(route, args=[f"{{{key}}}"]))


@register.simple_tag
def module(name: str) -> SafeString:
    needed = ((assets.url(each),) for each in assets.imports(f"js/{name}.js"))
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', needed)
    return format_html('{}<script type="module" src="{}"></script>', preloads, assets.url(f"js/{name}.js"))


@register.simple_tag
def catalogue() -> SafeString:
    return json_script(languages.module_catalogue(translation.get_language()), "catalogue")


@register.simple_tag
def artwork() -> SafeString:
    return mark_safe(pieces.definitions())


@register.simple_tag
def view_box() -> str:
    return layout.VIEW_BOX


@register.simple_tag
def hole_names(shown: Collection[str]) -> SafeString:
    """A label at the foot of each hole. board.css hides all but those `shown`."""
    labels = (
        (x, round(y + layout.MARBLE_RADIUS + 5), "shown" if name in shown else "", name)
        for name, (x, y) in zip(NAMES, layout.CENTRES, strict=True)
    )
    return format_html_join("", '<text x="{}" y="{}" class="{}">{}</text>', labels)


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.simple_tag
def marble(letter: str) -> SafeString:
    """A decoration: the text beside it has to name the colour."""
    drawing = '<svg class="marble" viewBox="-28 -27 58 58" aria-hidden="true"><use href="#marble-{}"/></svg>'
    return format_html(drawing, letter)


@register.simple_tag
def diagram(position: Position | str, marks: Sequence[Move] = ()) -> SafeString:
    shown = Position.from_text(position) if isinstance(position, str) else position
    return format_html(
        '<svg class="diagram" viewBox="{}" role="img" aria-label="{}">{}</svg>',
        layout.VIEW_BOX,
        moves.position_words(shown),
        mark_safe(pieces.layers(shown, marks)),
    )


@register.simple_tag
def moment(when: datetime, style: str = "ago") -> SafeString:
    """A time in the reader's zone. js/clock.js rewrites it: `ago` as "3 hours ago", `left` as a countdown."""
    shown = times.written(when, "brief time")
    return format_html(
        '<time datetime="{}" title="{}" data-{}>{}</time>', when.isoformat(), shown, style, shown
    )


@register.simple_tag
def bot_game_form() -> BotGameForm:
    return BotGameForm()
