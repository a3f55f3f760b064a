"""Takes the docs' pictures again: `python -m tests.web.browser.pictures`."""

import shutil
import tempfile
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import sync_playwright

from games.engine import Ending, History, Position
from games.search.bot import choose_move
from tests.support.site import Site
from tests.web.browser.visitor import Account, Visitor, seat

FOLDER = Path(__file__).parents[3] / "docs" / "images"
MARGIN, BACKGROUND = 20, "#d9d2c3"


def _moves(count):
    history, rng = History(Position.start(), ending=Ending.CAPTURES), Random(3)
    for _ in range(count):
        move = choose_move(history, level=4, rng=rng)
        history = history.after(move)
        yield str(move)


def _picture(visitor):
    visitor.page.wait_for_timeout(1500)
    return Image.open(BytesIO(visitor.page.screenshot())).convert("RGB")


def _side_by_side(pictures):
    width, height = pictures[0].size
    sheet = Image.new("RGB", (MARGIN + len(pictures) * (width + MARGIN), height + 2 * MARGIN), BACKGROUND)
    for number, picture in enumerate(pictures):
        sheet.paste(picture, (MARGIN + number * (width + MARGIN), MARGIN))
    return sheet


def _take(site, browser):
    ada, ben, cleo = trio = [Account(site, name) for name in ("ada", "ben", "cleo")]
    game = seat(trio, list(_moves(33)), ending="captures", rated=True)
    ben.ask("POST", f"{game}/chat", {"text": "Good luck"})
    player = Visitor(browser, site.url, "desktop", ada).open(game)
    player.pick(ada.ask("GET", game)["legal_moves"][0][:2])
    _picture(player).save(FOLDER / "game.png", optimize=True)

    ben.ask("PATCH", "/me", {"theme": "matterhorn", "language": "de"})
    cleo.ask("PATCH", "/me", {"theme": "matterhorn", "language": "fr"})
    phones = [
        Visitor(browser, site.url, "phone", ben).open("/learn/7"),
        Visitor(browser, site.url, "phone", None).open("/puzzles/daily"),
        Visitor(browser, site.url, "phone", cleo, color_scheme="dark").open(f"{game}/analysis"),
    ]
    _side_by_side(list(map(_picture, phones))).save(FOLDER / "phones.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Site(folder) as new_site, sync_playwright() as playwright:
        new_site.start()
        _take(new_site, playwright.chromium.launch(executable_path=shutil.which("chromium")))
