// What every page does.

import { followBadges } from "./badges.js";
import { tick } from "./clock.js";
import { copy } from "./dialog.js";
import { onSubmit } from "./forms.js";
import { byId, gettext } from "./text.js";

const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
document.cookie = `zone=${zone}; path=/; max-age=31536000; samesite=lax`;

tick();
setInterval(tick, 1000);
document.addEventListener("submit", onSubmit);
if (document.querySelector("[data-unread]")) followBadges();

const menu = document.querySelector(".menu");
document.addEventListener("click", ({ target }) => {
  if (!menu.contains(target)) menu.open = false;
  const source = byId(target.closest("[data-copy]")?.dataset.copy);
  if (source) copy(source.value ?? source.textContent, gettext("Copied."));
});
menu.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  menu.firstElementChild.focus();
});

// Private windows refuse service workers; the site works without one.
navigator.serviceWorker?.register(document.body.dataset.serviceWorkerUrl).catch(() => {});
