// Making elements. Text only ever becomes text nodes, never markup.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * `on...` adds a listener and `--...` sets a CSS variable. False and null are left out.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element @param {Attributes} attributes @param {Child[]} children
 */
function dressed(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/** @param {string} selector a tag and its classes, as in `p.error` @param {Attributes} attributes @param {Child[]} children */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = dressed(document.createElement(tag), attributes, children);
  element.classList.add(...classes);
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  return dressed(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces the children. @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  const nodes = new Set(
    present(children).map((child) => (child instanceof Node ? child : new Text(child))),
  );
  for (const old of [...parent.childNodes]) if (!nodes.has(old)) old.remove();
  // Children that stay are not moved, which would lose a click that has begun on one.
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** Scrolls a box, and not the page, so that a part of it is in the middle. @param {HTMLElement} box @param {string} selector */
export function reveal(box, selector) {
  const part = box.querySelector(selector)?.getBoundingClientRect();
  if (!part) return;
  box.scrollTop +=
    part.top - box.getBoundingClientRect().top - (box.clientHeight - part.height) / 2;
}

/** The `data-place` under the pointer. @param {{clientX: number, clientY: number}} pointer */
export function placeUnder({ clientX, clientY }) {
  return placeOf(document.elementFromPoint(clientX, clientY));
}

/** @param {EventTarget | null} target */
export function placeOf(target) {
  return target instanceof Element
    ? target.closest("[data-place]")?.getAttribute("data-place")
    : null;
}
