// Puyos and fields. Each puyo shows its letter, and one that is about to vanish is ringed.

import { h } from "../common/dom.js";
import { ball } from "../common/results.js";
import { counted, grouped } from "../common/words.js";

/** The letters in the order of their colours, so that R is red and G green. */
const BY_COLOR = "RGBYPCDEAFHIJKLMNOQSTUVWXZ";
/** A taller field scrolls. */
export const MOST_ROWS = 18;

/** @param {string} symbol a capital or `#` for nuisance; a small letter or `+` if it vanishes */
export function puyo(symbol) {
  const letter = symbol === "+" ? "#" : symbol.toUpperCase();
  const classes = symbol === letter ? "puyo" : "puyo.vanishing";
  return letter === "#"
    ? h(`span.ball.nuisance.${classes}`)
    : ball(classes, BY_COLOR.indexOf(letter), letter);
}

/** @param {string} letters */
export const pair = (letters) =>
  h("span.pair", { role: "img", "aria-label": letters }, ...[...letters].map(puyo));

/** @param {string} field */
export const heightOf = (field) => field.split("|").filter((row) => /[^.]/.test(row)).length;

/** @param {string} field @param {number} leastRows @param {string} [before] the field of which what is new is marked */
export function drawField(field, leastRows, before = field) {
  const rows = field.split("|");
  const width = rows[0].length;
  const height = Math.max(leastRows, rows.length);
  const lines = [...Array(height - rows.length).fill(".".repeat(width)), ...rows];
  const oldRows = before.split("|");
  const cells = lines.flatMap((line, row) =>
    [...line].map((symbol, column) => {
      const hasLanded = symbol !== "." && (oldRows.at(row - height)?.[column] ?? ".") === ".";
      const attributes = { "data-place": column + 1, class: hasLanded && "landed" };
      return h("span.slot", attributes, symbol !== "." && puyo(symbol));
    }),
  );
  const attributes = {
    role: "img",
    "aria-label": `Field, from the top: ${rows.slice(0, MOST_ROWS).join(" ")}`,
    "--across": width,
    "--down": height,
  };
  return h("div.field", attributes, ...cells);
}

/** @typedef {{field: string, caption: string}} Frame */

/** The rounds of a chain, before each of which something is about to vanish. @param {Round[]} rounds @returns {Frame[]} */
export function chainFrames(rounds) {
  return rounds.flatMap(({ field, round, cleared, score }) =>
    field
      ? [
          {
            field,
            caption: `Round ${round}: ${counted(cleared, "puyo")} vanish, for ${grouped(score)} points`,
          },
        ]
      : [],
  );
}

/** Small fields side by side. @param {Frame[]} frames */
export function strip(frames) {
  const height = Math.max(...frames.map(({ field }) => heightOf(field)));
  const panels = frames.map(({ field, caption }) =>
    h("li.panel", {}, drawField(field, height), h("span.muted", {}, caption)),
  );
  return h("ol.strip", {}, ...panels);
}

/** @param {Round[]} rounds @param {string} settled */
export function chainStrip(rounds, settled) {
  const frames = rounds.flatMap(({ field, round }) =>
    field ? [{ field, caption: `Round ${round}` }] : [],
  );
  return strip([...frames, { field: settled, caption: "Settled" }]);
}
