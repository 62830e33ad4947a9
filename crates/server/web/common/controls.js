// Buttons and cards.

import { go } from "./address.js";
import { h } from "./dom.js";

/** @typedef {import("./dom.js").Attributes} Attributes */

/** @param {string} label @param {() => unknown} onclick @param {Attributes} attributes */
export function button(label, onclick, attributes = {}) {
  return h("button.button", { type: "button", "data-key": label, onclick, ...attributes }, label);
}

/** A button that may be clicked again and again. @param {string} label @param {() => unknown} onclick @param {Attributes} attributes */
export const stepButton = (label, onclick, attributes = {}) =>
  button(label, onclick, { "data-repeats": true, ...attributes });

/** Unlike `disabled`, this lets a control keep the focus. @param {HTMLElement} control @param {boolean} isEnabled */
export function enable(control, isEnabled) {
  control.setAttribute("aria-disabled", String(!isEnabled));
}

/** @param {string} label @param {string} href */
export const linkButton = (label, href) => h("a.button", { href, "data-key": label }, label);

/** @param {Child[]} children */
export const row = (...children) => h("div.row", {}, ...children);

/** @param {string} title @param {Child[]} children */
export const card = (title, ...children) =>
  h("section.card", {}, title && h("h2", {}, title), ...children);

/** A choice of what to paint with. @param {string} key @param {boolean} isChosen @param {() => void} onclick @param {Child[]} children */
export function swatch(key, isChosen, onclick, ...children) {
  const attributes = { type: "button", "data-key": key, "aria-pressed": String(isChosen), onclick };
  return h("button.swatch", attributes, ...children);
}

/** @param {Record<string, import("./address.js").Query>} changes to the address, by each example's name */
export function examples(changes) {
  const chips = Object.entries(changes).map(([name, query]) =>
    h("button.chip", { type: "button", "data-key": name, onclick: () => go(query) }, name),
  );
  return h("p.row.examples", {}, h("span.muted", {}, "Try"), ...chips);
}
