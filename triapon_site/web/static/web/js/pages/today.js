// On a first visit the server does not know the time zone, and may have shown another date's puzzle.

import "../site.js";
import { byId } from "../text.js";

const shown = byId("today").dataset;
const now = new Date();
const today = new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
// site.js has just set it. If it is the one that the server saw, or is refused, asking again is no use.
const zone = document.cookie.match(/(?:^|; )zone=([^;]+)/)?.[1];
if (today !== shown.date && zone && zone !== shown.zone) location.reload();
