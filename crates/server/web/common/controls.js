// Buttons, inputs and cards.

import { go } from "./address.js";
import { h } from "./dom.js";

/** @typedef {import("./dom.js").Attributes} Attributes */

/** @param {string} label @param {() => unknown} onclick @param {Attributes} attributes */
export function button(label, onclick, attributes = {}) {
  return h("button.button", { type: "button", "data-key": label, onclick, ...attributes }, label);
}

/** @param {string} label @param {string} href */
export const linkButton = (label, href) => h("a.button", { href, "data-key": label }, label);

/** @param {string} label @param {HTMLElement} control */
export const labelled = (label, control) => h("label.labelled", {}, h("span", {}, label), control);

/** @param {Child[]} children */
export const row = (...children) => h("div.row", {}, ...children);

/** @param {string} title @param {Child[]} children */
export const card = (title, ...children) =>
  h("section.card", {}, title && h("h2", {}, title), ...children);

/** A board or the like, its results beside it, and what comes last on a narrow screen. @param {Child[]} stage @param {Child[]} side @param {Child[]} below */
export function columns(stage, side, below = []) {
  return h(
    "div.columns",
    {},
    h("div.stage", {}, ...stage),
    h("div.side", {}, ...side),
    h("div.stack", {}, ...below),
  );
}

/** @param {[string, string][]} options each one's value and text @param {(value: string) => void} onChange @param {Attributes} attributes */
export function select(options, onChange, attributes = {}) {
  const element = /** @type {HTMLSelectElement} */ (
    h(
      "select",
      { onchange: () => onChange(element.value), ...attributes },
      ...options.map(([value, text]) => h("option", { value }, text)),
    )
  );
  return element;
}

/** @param {number} min @param {number} max @param {(value: string) => void} onChange */
export function numberInput(min, max, onChange) {
  const element = /** @type {HTMLInputElement} */ (
    h("input", { type: "number", min, max, onchange: () => onChange(element.value) })
  );
  return element;
}

/** A line of text that goes to the address on Enter. @param {string} label @param {string} action @param {(text: string) => import("./address.js").Query} changes */
export function textForm(label, action, changes) {
  const input = /** @type {HTMLInputElement} */ (
    h("input.mono", {
      type: "text",
      spellcheck: "false",
      autocomplete: "off",
      autocapitalize: "off",
    })
  );
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    go(changes(input.value));
  }
  return {
    input,
    element: h(
      "form.row.line",
      { onsubmit },
      labelled(label, input),
      h("button.button", {}, action),
    ),
  };
}

/** Links that fill an input in. @param {string[]} texts @param {(text: string) => string} address */
export function examples(texts, address) {
  return h(
    "p.row.examples",
    {},
    h("span.muted", {}, "Try"),
    ...texts.map((text) => h("a.chip", { href: address(text) }, text)),
  );
}
