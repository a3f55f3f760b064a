import base64
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from playwright.sync_api import expect

from tests.support.clients import PASSWORD
from tests.support.servers import wait_for
from tests.web.browser.visitor import Account, seat

pytestmark = pytest.mark.browser


@pytest.fixture
def receiver():
    """Stands in for a push service or a webhook's owner. `bodies` holds what was posted to it."""
    bodies = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            bodies.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(201)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.bodies, server.url = bodies, f"http://127.0.0.1:{server.server_port}/in"
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


@pytest.mark.slow
def test_the_settings_do_what_the_api_does(visit, live, trio, receiver):
    account = Account(live, "dan")
    dan = visit("desktop", account).open("/settings")
    page = dan.page
    page.get_by_label("Matterhorn").check()
    page.get_by_label("Dark", exact=True).check()
    page.get_by_label("Ask me to confirm").uncheck()
    page.locator("#look button").click()
    dan.finds("Saved.")
    dan.audit()

    page.get_by_label("Chat: Mail").uncheck()
    page.get_by_label("Remind me").fill("25%, 2h")
    page.get_by_label("Daily digest").select_option("0")
    page.get_by_label("Quiet from").fill("22:30")
    page.locator("#choices button").click()
    dan.finds("need both")
    expect(page.get_by_label("Quiet until")).to_be_focused()
    expect(page.get_by_text("need both")).to_be_in_viewport()
    dan.audit()
    dan.forgive("400")
    page.get_by_label("Quiet until").fill("07:00")
    page.locator("#choices button").click()
    expect(page.locator("#choices").get_by_text("Saved.")).to_be_in_viewport()
    chosen = account.ask("GET", "/me/notifications")
    assert (chosen["reminders"], chosen["digest_hour"], chosen["quiet_until"]) == (["25%", "2h"], 0, "07:00")
    assert not chosen["kinds"]["chat"]["mail"]

    dan.press("Start my vacation")
    dan.press("Come back")
    dan.finds("Back on")

    page.locator("#programs").get_by_label("Your password").fill(PASSWORD)
    dan.press("Make a token")
    expect(page.locator("#secret")).to_be_visible()
    program = live.client(page.locator("#secret").input_value())
    assert program.get("/me").json()["username"] == "dan"
    page.reload()
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)
    dan.press("Revoke")
    with page.expect_event("load"):
        dan.agree()
    assert program.get("/me").status_code == 401

    page.get_by_label("The webhook’s address").fill(receiver.url)
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator("#secret")).to_be_focused()
    dan.press("Send a test")
    dan.finds("A test is on its way")
    assert b"Notices reach you here" in wait_for(lambda: receiver.bodies, "the webhook")[0]
    with page.expect_event("load"):
        dan.press("Remove")

    dan.open(seat([account, *trio[1:]]))
    assert "matterhorn-dark" in page.locator("#board").evaluate("it => getComputedStyle(it).backgroundImage")
    dan.pick("e3")
    dan.sees("ben (Yellow) to move")

    dan.open("/players/ben")
    page.get_by_text("Block or report").click()
    dan.press("Report")
    dan.finds("The staff will look at it")
    page.get_by_text("Block or report").click()
    dan.press("Block")
    dan.finds("Unblock")

    dan.open("/settings")
    page.locator("summary", has_text="Delete my account").click()
    page.locator("#account").get_by_label("Your password").fill(PASSWORD)
    dan.press("Delete my account")
    dan.agree()
    dan.finds("Learn to play")
    assert live.client().get("/players/dan").status_code == 404


def test_the_site_installs_shows_a_push_and_has_a_page_for_no_connection(visit, live, receiver):
    """`receiver` stands in for the browser maker's push service, and DevTools for its last leg."""
    key, auth = ec.generate_private_key(ec.SECP256R1()), b"sixteen bytes..."
    point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    keys = {
        name: base64.urlsafe_b64encode(raw).decode() for name, raw in {"p256dh": point, "auth": auth}.items()
    }
    subscription = json.dumps({"endpoint": receiver.url, "keys": keys})
    eve = visit("phone", Account(live, "eve"), service_workers="allow", permissions=["notifications"])
    eve.context.add_init_script(
        f"PushManager.prototype.subscribe = async () => ({{toJSON: () => ({subscription})}})"
    )
    tools, registrations = eve.context.new_cdp_session(eve.page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda news: registrations.extend(news["registrations"])
    )
    tools.send("ServiceWorker.enable")
    eve.open("/settings").press("Notify this device")
    eve.press("Send a test")
    eve.finds("A test is on its way")
    sealed = wait_for(lambda: receiver.bodies, "the push")[0]
    data = http_ece.decrypt(sealed, private_key=key, auth_secret=auth).decode()
    push = {"origin": live.url, "registrationId": registrations[0]["registrationId"], "data": data}
    listed = "async () => (await (await navigator.serviceWorker.ready).getNotifications()).map(it => it.body)"

    def shown():
        # Chromium can drop a notification that is listed while it is being shown, so each look pushes anew.
        tools.send("ServiceWorker.deliverPushMessage", push)
        eve.page.wait_for_timeout(300)
        return set(eve.page.evaluate(listed))

    assert wait_for(shown, "the notification") == {"Notices reach you here."}

    # A test's browser context is a private window, and nothing installs from one of those.
    obstacles = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}
    eve.context.set_offline(True)
    eve.open("/games").finds("No connection")
