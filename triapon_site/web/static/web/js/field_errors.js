// The errors that the server put at a form's fields.

import { byId } from "./text.js";

/** For when a script has replaced the value that was refused. */
export function clearError(field) {
  field.ariaInvalid = null;
  field.removeAttribute("aria-describedby");
  byId(`${field.id}_error`)?.remove();
}
