"""Styles, modules and artwork, served compressed from `/assets/VERSION/NAME`.

The version stands in the folder, not the file name, so that modules can import each other by relative
paths and still be cached for good. Nothing needs building or collecting first.
"""

import gzip
import hashlib
import json
import posixpath
import re
from functools import cache
from pathlib import Path

from django.http import HttpRequest, HttpResponse, HttpResponseNotFound

from games.drawing import Theme, layout
from games.drawing.emblem import emblem_svg
from games.drawing.picture import document, rasterise
from games.drawing.surface import surface
from games.engine import NAMES, names
from games.engine.triads import LINES

PREFIX = "/assets/"
ICON_SIZES = (180, 192, 512)

_FOLDER = Path(__file__).parent / "static" / "web"
_STYLES = (
    "theme",
    "frame",
    "boxes",
    "controls",
    "board",
    "table",
    "panels",
    "charts",
    "study",
    "learning",
    "puzzles",
    "puzzle_lines",
    "pages",
    "tournaments",
    "clubs",
    "statistics",
    "staff",
    "languages",
)
_ICONS = {f"icon-{size}.png": size for size in ICON_SIZES}
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml", "png": "image/png"}
_IMPORT = re.compile(r'^import [^"]*"(\.[^"]+)";', re.MULTILINE)


def _geometry() -> str:
    """The engine's holes and lines as a module, so that the pages hold no geometry of their own."""
    values = {
        "WIDTH": layout.WIDTH,
        "HEIGHT": layout.HEIGHT,
        "CENTRES": dict(zip(NAMES, layout.CENTRES, strict=True)),
        "LINES": [{"size": line.size.label, "holes": names(line.holes)} for line in LINES],
    }
    return "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in values.items())


@cache
def sources() -> dict[str, str]:
    found = {path.relative_to(_FOLDER).as_posix(): path.read_text("utf-8") for path in _FOLDER.rglob("*.js")}
    found["site.css"] = "".join((_FOLDER / "css" / f"{name}.css").read_text("utf-8") for name in _STYLES)
    found["js/board/geometry.js"] = _geometry()
    found["icon.svg"] = emblem_svg()
    for theme in Theme:
        found[f"{theme}-light.svg"] = document(surface(theme))
        found[f"{theme}-dark.svg"] = document(surface(theme, dark=True))
    return found


@cache
def version() -> str:
    return hashlib.sha256(json.dumps(sources(), sort_keys=True).encode()).hexdigest()[:10]


def url(name: str) -> str:
    return f"{PREFIX}{version()}/{name}"


@cache
def imports(module: str) -> tuple[str, ...]:
    """Everything that `module` needs, so that a page can ask for it all in one round trip."""
    folder = posixpath.dirname(module)
    direct = [posixpath.normpath(f"{folder}/{path}") for path in _IMPORT.findall(sources()[module])]
    return tuple(sorted({*direct, *(further for each in direct for further in imports(each))}))


@cache
def _body(name: str, *, packed: bool) -> bytes:
    if name in _ICONS:
        return rasterise(emblem_svg(is_tile=True), width=_ICONS[name])
    return gzip.compress(sources()[name].encode()) if packed else sources()[name].encode()


def serve(request: HttpRequest) -> HttpResponse:
    asked, _, name = request.path_info.removeprefix(PREFIX).partition("/")
    if name not in sources() and name not in _ICONS:
        return HttpResponseNotFound()
    packed = name not in _ICONS and "gzip" in request.headers.get("Accept-Encoding", "")
    body = _body(name, packed=packed)
    headers = {
        "Content-Length": str(len(body)),
        "Vary": "Accept-Encoding",
        # During an upgrade a page may ask for another version than ours, which must not stick.
        "Cache-Control": "public, max-age=31536000, immutable" if asked == version() else "no-store",
    }
    if packed:
        headers["Content-Encoding"] = "gzip"
    return HttpResponse(body, content_type=_TYPES[name.rpartition(".")[2]], headers=headers)
