// Blocking a player must not cost the report that is being written about them.

import { keepDrafts } from "../drafts.js";
import { byId } from "../text.js";

keepDrafts(byId("main"), `report at ${location.pathname}`);
