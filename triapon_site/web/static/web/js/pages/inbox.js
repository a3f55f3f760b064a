// What has been shown counts as read. Opening the page alone changes nothing, as scanners open links.

import { refreshBadges } from "../badges.js";
import { api } from "../net.js";
import { given } from "../text.js";

// If this fails, the notices are still unread next time.
api("POST", given("read-url"), { ids: given("unread") })
  .then(refreshBadges)
  .catch(() => {});
