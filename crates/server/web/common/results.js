// The pieces that answers are made of. A result always has a sign or a word as well as its colour.

import { h } from "./dom.js";
import { prose } from "./words.js";

export const SIGNS = { win: "✓", loss: "✕", draw: "=" };

/** @param {GameResult} result @param {string} text */
export function badge(result, text) {
  return h(`span.badge.${result}`, {}, h("span", { "aria-hidden": "true" }, SIGNS[result]), text);
}

/** On a square to which a move may go. @param {GameResult} result */
export const hint = (result, text = "") => h(`span.hint.${result}`, {}, SIGNS[result] + text);

/** Red, green, blue, yellow, purple, cyan, orange and tan, as in the pictures that are downloaded. */
const COLORS = [
  "0.74 0.165 25",
  "0.76 0.165 145",
  "0.74 0.14 255",
  "0.89 0.16 100",
  "0.74 0.15 310",
  "0.82 0.11 200",
  "0.79 0.15 60",
  "0.78 0.045 85",
];

/** A puyo or a peg. @param {string} classes @param {number} color @param {string} symbol */
export const ball = (classes, color, symbol) =>
  h(`span.ball.${classes}`, { "--color": COLORS[color % COLORS.length] }, symbol);

/** @param {string} text */
export const remark = (text) => text && h("p.muted", {}, ...prose(text));

/** The answer in a line, and what there is to add. @param {Child} headline @param {Child[]} details */
export function verdict(headline, ...details) {
  return h(
    "div.verdict",
    { role: "status" },
    h("p.headline", {}, headline),
    ...details.map((detail) => (typeof detail === "string" ? remark(detail) : detail)),
  );
}

/** @param {[string, string][]} entries each one's name and figure */
export function figures(entries) {
  return h(
    "dl.figures",
    {},
    ...entries.map(([name, figure]) => h("div", {}, h("dt", {}, name), h("dd", {}, figure))),
  );
}

/**
 * A line in a list of moves.
 * @param {string} name @param {() => void} onclick
 * @param {(name?: string) => void} preview called with the name while the line is pointed at
 * @param {Child[]} details
 */
export function moveLine(name, onclick, preview, ...details) {
  const enter = () => preview(name);
  const leave = () => preview();
  const listeners = {
    onclick,
    onpointerenter: enter,
    onfocus: enter,
    onpointerleave: leave,
    onblur: leave,
  };
  return h(
    "li",
    {},
    h(
      "button.move",
      { type: "button", "data-key": name, ...listeners },
      h("span.mono.name", {}, name),
      ...details,
    ),
  );
}

/**
 * The keyboard's focus stays in a list when the next one with its zone takes its place.
 * @param {string} label @param {Child[]} lines
 * @param {{zone?: string, isLive?: boolean, isTall?: boolean}} options
 */
export function moveList(label, lines, { zone = label, isLive = true, isTall = false } = {}) {
  const attributes = { "aria-label": label, "data-zone": zone, "aria-disabled": !isLive && "true" };
  return h("ul.moves", { ...attributes, class: isTall && "tall" }, ...lines);
}

/** As an image, an SVG can run nothing. @param {string | undefined} text @param {string} alt */
export function picture(text, alt) {
  return h("img.picture", { alt, src: `data:image/svg+xml,${encodeURIComponent(text ?? "")}` });
}
