// Making and finding elements. Children that are strings become text, never markup.

/** @typedef {Record<string, string | number>} Attributes */

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** An input, a button or a menu. @param {string} id */
export const control = (id) => /** @type {HTMLInputElement & HTMLSelectElement} */ ($(id));

/**
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  node.append(...children);
  return node;
}

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(attributes: Attributes, onclick: () => void, ...children: (Node | string)[]) => HTMLElement} */
export const button = (attributes, onclick, ...children) =>
  Object.assign(html("button", attributes, ...children), { onclick });

/**
 * What `data.rs` gives for the page as a whole.
 * @type {{
 *   spellings: string, glyphs: Record<string, string>, notation: number, entrants: string[],
 *   title: import("./texts.js").Words, marks: [string, import("./texts.js").Words, number][],
 *   simplified: Record<string, string>, texts: Record<string, [string, string]>,
 * }}
 */
export const shared = JSON.parse($("shared").textContent);
