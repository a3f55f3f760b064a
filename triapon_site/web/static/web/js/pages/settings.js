// The settings page: previewing the look, keeping unsaved entries, confirming a new address, and Web Push.

import { keepDrafts, stored } from "../drafts.js";
import { api } from "../net.js";
import { byId, gettext } from "../text.js";

byId("look").addEventListener("input", ({ target }) => {
  if (target.type === "radio" && target.checked) document.documentElement.dataset[target.name] = target.value;
});

// The page may be the answer to a form, which a reload must not send again.
history.replaceState(null, "");

/** The password is asked for only beside a changed address. */
function watchAddress(group) {
  const [email, password] = [byId("address-email"), byId("address-password")];
  const update = () => {
    password.required = email.value.trim() !== stored(email);
    group.hidden = !password.required;
  };
  email.addEventListener("input", update);
  update();
}

if (byId("confirm-address")) watchAddress(byId("confirm-address"));
byId("secret")?.select();
// A browser may keep even a page that must not be stored, for its Back button.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

async function subscribe({ keyUrl, subscriptionsUrl }) {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error(gettext("This browser blocks notifications from the site. Allow them in its settings."));
  }
  const { pushManager } = await navigator.serviceWorker.ready;
  const { key } = await api("GET", keyUrl);
  // One made for another account, or with the key of a site since rebuilt, must not be reused.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  await api("POST", subscriptionsUrl, subscription.toJSON());
  location.reload();
}

async function offerPush(button) {
  const say = (text) => (byId("push-status").textContent = text);
  if (!("PushManager" in window && navigator.serviceWorker)) {
    button.hidden = true;
    return say(
      gettext("This browser cannot receive push. On an iPhone, first add the site to your Home Screen."),
    );
  }
  button.onclick = () => subscribe(button.dataset).catch((failure) => say(failure.message));
  const own = await (await navigator.serviceWorker.ready).pushManager.getSubscription();
  const row = [...document.querySelectorAll("[data-endpoint]")].find(
    (each) => each.dataset.endpoint === own?.endpoint,
  );
  if (row) [row.querySelector(".tag").hidden, button.hidden] = [false, true];
}

if (byId("subscribe")) offerPush(byId("subscribe"));

keepDrafts(byId("main"), `settings of ${byId("preferences").dataset.owner}`);
