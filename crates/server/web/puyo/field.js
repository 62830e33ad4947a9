// Puyos and fields. Each puyo shows its letter, and one that is about to vanish is ringed.

import { h } from "../common/dom.js";
import { ball } from "../common/results.js";
import { counted, grouped } from "../common/words.js";

/** Red, green, blue, yellow and purple, as in the real game. */
const HUES = [25, 145, 250, 100, 310];
/** A taller field shows only its top. */
export const MOST_ROWS = 18;

/** @param {string} symbol a capital, or a small letter if it vanishes */
export function puyo(symbol) {
  const letter = symbol.toUpperCase();
  const number = letter.charCodeAt(0) - 65;
  return ball(
    symbol === letter ? "puyo" : "puyo.vanishing",
    HUES[number] ?? (number * 137.5 + 230) % 360,
    letter,
  );
}

/** @param {string} letters */
export const pair = (letters) =>
  h("span.pair", { role: "img", "aria-label": letters }, ...[...letters].map(puyo));

/** @param {string} field */
export const heightOf = (field) => field.split("|").filter((row) => /[^.]/.test(row)).length;

/** @param {string} field @param {number} leastRows */
export function drawField(field, leastRows) {
  const rows = field.split("|");
  const [width, shown] = [rows[0].length, rows.slice(0, MOST_ROWS)];
  const height = Math.min(Math.max(leastRows, rows.length), MOST_ROWS);
  const lines = [...Array(height - shown.length).fill(".".repeat(width)), ...shown];
  const cells = lines.flatMap((line) =>
    [...line].map((symbol, column) =>
      h("span.slot", { "data-place": column + 1 }, symbol !== "." && puyo(symbol)),
    ),
  );
  const attributes = {
    role: "img",
    "aria-label": `Field, from the top: ${shown.join(" ")}`,
    class: rows.length > MOST_ROWS && "cut",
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

/** A chain as a strip of small fields. @param {Round[]} rounds @param {string} settled */
export function chainStrip(rounds, settled) {
  const height = heightOf(rounds[0].field ?? "");
  /** @param {string} field @param {string} caption */
  const panel = (field, caption) =>
    h("li.panel", {}, drawField(field, height), h("span.muted", {}, caption));
  return h(
    "ol.strip",
    {},
    ...rounds.map(({ field, round }) => field && panel(field, `Round ${round}`)),
    panel(settled, "Settled"),
  );
}
