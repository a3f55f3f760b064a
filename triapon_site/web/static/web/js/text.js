// Translations, and making elements whose text stays text.

const catalogue = JSON.parse(document.getElementById("catalogue").textContent);

export function gettext(text) {
  return catalogue[text] || text;
}

/** fill("%(who)s won", {who: "Red"}) */
export function fill(text, values) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => values[name]);
}

/** The API's details come without a capital or a full stop. A hole's name keeps its small letter. */
export function sentence(detail) {
  const text = /^.\d/.test(detail) ? detail : detail.charAt(0).toUpperCase() + detail.slice(1);
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

export function colourName(letter) {
  return { r: gettext("Red"), y: gettext("Yellow"), b: gettext("Blue") }[letter];
}

function furnish(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function element(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function marble(letter) {
  const attributes = { class: "marble", viewBox: "-28 -27 58 58", "aria-hidden": "true" };
  return shape("svg", attributes, shape("use", { href: `#marble-${letter}` }));
}

export const byId = (id) => document.getElementById(id);

/** What the server left in the page with `json_script`. */
export const given = (id) => JSON.parse(byId(id).textContent);
