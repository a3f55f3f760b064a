"""A person at a browser, and an account that they can be signed in to."""

import re

import httpx
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.site import PASSWORD

PATIENCE = 60_000
SCREENS = {
    "phone": {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}


class Account:
    """Signed up through the site's form. `ask` calls the API with the same session."""

    def __init__(self, site, name):
        self.name, self.url = name, site.url
        with httpx.Client(base_url=site.url, timeout=60, trust_env=False) as http:
            token = http.get("/sign-up").cookies["csrftoken"]
            form = {"username": name, "password": PASSWORD, "csrfmiddlewaretoken": token}
            assert http.post("/sign-up", data=form).status_code == 302
            self.cookies = dict(http.cookies)
        self.http = site.client()
        self.http.cookies, self.http.headers["X-CSRFToken"] = self.cookies, self.cookies["csrftoken"]

    def ask(self, method, path, body=None):
        response = self.http.request(method, path, json=body)
        assert response.is_success, response.text
        return response.json() if response.content else None


def seat(accounts, moves=(), **options):
    """The address of a game among `accounts`, after `moves`. It is the page's, and the API's."""
    game = accounts[0].ask("POST", "/games", {"seats": [each.name for each in accounts], **options})
    path = f"/games/{game['id']}"
    for account in accounts[1:]:
        game = account.ask("POST", f"{path}/join")
    for move in moves:
        game = accounts["ryb".index(game["turn"])].ask("POST", f"{path}/moves", {"move": move})
    return path


class Visitor:
    def __init__(self, browser, url, screen, account, **options):
        options = {"reduced_motion": "reduce", "service_workers": "block"} | SCREENS[screen] | options
        self.context = browser.new_context(base_url=url, **options)
        self.context.set_default_timeout(PATIENCE)
        if account:
            self.context.add_cookies(
                [{"name": k, "value": v, "url": url} for k, v in account.cookies.items()]
            )
        self.has_touch, self.faults = options.get("has_touch"), []
        self.page = page = self.context.new_page()
        page.on(
            "console", lambda line: line.type == "error" and self.faults.append(f"{page.url}: {line.text}")
        )
        page.on("pageerror", lambda error: self.faults.append(f"{page.url}: {error}"))
        page.on("request", lambda sent: sent.url.startswith((url, "data:")) or self.faults.append(sent.url))
        self.prompt = page.locator("#prompt p")

    def open(self, path):
        self.page.goto(path)
        return self

    def forgive(self, text):
        """For an error that the test caused on purpose."""
        self.faults[:] = [fault for fault in self.faults if text not in fault]

    def hole(self, name):
        return self.page.locator(f"[data-hole={name}]")

    def holes(self, role):
        return self.page.locator(f".hole.{role}").evaluate_all("all => all.map(each => each.dataset.hole)")

    def pick(self, move):
        """Taps or clicks each hole that `move` names."""
        for name in re.findall(r"[a-i]\d", move):
            self.hole(name).tap() if self.has_touch else self.hole(name).click()

    def press(self, name):
        """The button or link whose name begins with these words."""
        named = re.compile(rf"^{re.escape(name)}\b")
        self.page.get_by_role("button", name=named).or_(
            self.page.get_by_role("link", name=named)
        ).first.click()

    def agree(self):
        self.page.locator("#question [value=yes]").click()

    def play(self, move):
        self.sees("Your turn")
        self.pick(move)
        self.page.locator("#confirm").click()

    def sees(self, text):
        expect(self.prompt).to_contain_text(text)

    def finds(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def come_back(self):
        """As when the tab is brought to the front, which makes the page look for news at once."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def audit(self):
        """Notes serious axe findings, and sideways scrolling."""
        found = Axe().run(self.page, options={"resultTypes": ["violations"]}).response["violations"]
        self.faults += [
            f"{self.page.url}: {each['id']} at {[node['html'][:150] for node in each['nodes'][:3]]}"
            for each in found
            if each["impact"] in ("serious", "critical")
        ]
        if self.page.evaluate("document.documentElement.scrollWidth") > self.page.viewport_size["width"]:
            self.faults.append(f"{self.page.url} scrolls sideways")
