import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.site import Site
from tests.web.browser.visitor import PATIENCE, SCREENS, Account, Visitor

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="package")
def chromium():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not found and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    assert found, "CI needs Chromium"
    return found


@pytest.fixture(scope="package")
def live(chromium, tmp_path_factory):
    """One running site for all the browser tests."""
    with Site(tmp_path_factory.mktemp("browser")) as site:
        # Webhooks and push go to a server that the test starts on loopback.
        site.env["TRIAPON_ALLOW_PRIVATE_WEBHOOKS"] = "on"
        site.start()
        yield site
        assert "Traceback" not in site.log


@pytest.fixture(scope="package")
def trio(live):
    return [Account(live, name) for name in ("ada", "ben", "cleo")]


# Playwright keeps an event loop running in this thread, under which Django refuses to query.
@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture(params=SCREENS)
def screen(request):
    return request.param


@pytest.fixture
def visit(browser, live):
    """Opens a browser context. Any console error, or request to another host, fails the test."""
    visitors = []

    def open_context(screen="desktop", account=None, **options):
        visitors.append(Visitor(browser, live.url, screen, account, **options))
        return visitors[-1]

    yield open_context
    faults = [fault for visitor in visitors for fault in visitor.faults]
    for visitor in visitors:
        visitor.context.close()
    assert not faults
