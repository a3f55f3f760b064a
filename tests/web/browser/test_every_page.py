import pytest

from tests.support.clients import PASSWORD
from tests.support.games import MISSED_WIN
from tests.support.vectors import vectors
from tests.web.browser.visitor import Account, seat

pytestmark = pytest.mark.browser

FOR_VISITORS = ("/", "/learn/4", "/learn/done", "/rules", "/sign-in", "/sign-up", "/reset", "/puzzles/streak")
FOR_PLAYERS = (
    "/games", "/games/new", "/lobby", "/watch", "/editor", "/leaderboard", "/players/ben",
    "/inbox", "/settings", "/puzzles", "/puzzles/daily", "/puzzles/archive", "/puzzles/dashboard",
    "/games/search?player=ben", "/tournaments/new",
    "/learn/course", "/puzzles/endgame", "/tournaments", "/clubs/long",
    # Those who fly have a tag in their seat.
    f"/analysis?position={MISSED_WIN}",
    "/friends/players?q=b", "/leaderboard?programs",
)  # fmt: skip


@pytest.fixture(scope="module")
def table(live, trio):
    """The longest name that there can be, in a long game, a rated result and an open game."""
    players = [Account(live, "W" * 30), *trio[1:]]
    players[0].ask("PATCH", "/me", {"display_name": "Ẅ" * 50})
    long_game = next(
        game for game in vectors("games") if len(game["moves"]) > 100 and ":" not in str(game["moves"])
    )
    running = seat(
        players, [move for move in long_game["moves"][:99] if move != "pass"], variant=long_game["variant"]
    )
    players[1].ask("POST", f"{running}/chat", {"text": "x" * 200})
    rated = seat(players, ("a1", "e3", "i9"), rated=True)
    for account in players[1:]:
        account.ask("POST", f"{rated}/resign")
    players[0].ask("POST", "/clubs", {"name": "W" * 80, "slug": "long"})
    players[0].ask("POST", "/tournaments", {"name": "W" * 80, "format": "swiss"})
    waiting = players[0].ask("POST", "/games", {"seats": ["me", "open", "open"]})
    return players[0], [running, rated, f"/games/{waiting['id']}"], waiting["invitation_url"]


@pytest.mark.slow
def test_no_page_has_a_serious_axe_finding_a_console_error_or_sideways_scrolling(visit, screen, table):
    account, games, invitation = table
    shade = {"phone": "dark", "desktop": "light"}[screen]
    # German has the longest words, and a phone the least room for them.
    language = {"phone": "de", "desktop": "en"}[screen]
    account.ask("PATCH", "/me", {"language": language})
    visitor, player = (visit(screen, who, color_scheme=shade, locale=language) for who in (None, account))
    for who, paths in ((visitor, (*FOR_VISITORS, invitation)), (player, (*FOR_PLAYERS, *games))):
        for path in paths:
            assert who.page.goto(path).status == 200
            assert who.page.get_attribute("html", "lang") == language
            who.page.evaluate("document.querySelectorAll('main details').forEach(it => it.open = true)")
            who.audit()
    assert visitor.page.goto("/nowhere").status == 404
    visitor.forgive("404")
    visitor.audit()
    assert visitor.faults + player.faults == []


def test_a_long_games_page_comes_to_under_150_kb_with_nothing_cached(visit, table):
    account, games, _ = table
    # A page in another language than English also has the scripts' catalogue.
    account.ask("PATCH", "/me", {"language": "de"})
    player, finished = visit("phone", account, service_workers="allow"), []
    player.context.on("requestfinished", lambda request: finished.append(request))
    player.page.goto(games[0], wait_until="networkidle")
    sizes = [request.sizes() for request in finished]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"the game page: {total} bytes in {len(sizes)} requests")
    assert 20_000 < total < 150_000


def test_the_policy_stops_an_inline_script(visit):
    visitor = visit().open("/rules")
    visitor.page.evaluate(
        "document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))"
    )
    assert visitor.page.evaluate("window.ran") is None
    visitor.forgive("Content Security Policy")


@pytest.mark.slow
def test_the_api_docs_and_the_admin_work_under_the_policy(visit, live):
    visitor = visit().open("/api/v1/docs")
    visitor.finds("/api/v1/clubs/{slug}")
    setup = f"from games.players.models import Player; Player.objects.create_superuser('root', '{PASSWORD}')"
    assert live.run("shell", "-c", setup).returncode == 0
    visitor.open("/admin/puzzles/puzzle/")
    visitor.page.get_by_label("Username").fill("root")
    visitor.page.get_by_label("Password").fill(PASSWORD)
    visitor.press("Log in")
    visitor.page.locator("#result_list tbody th a").first.click()
    visitor.finds("Solution")
