// Coloured pegs, each with its symbol, and the black and white pegs of an answer.

import { h } from "../common/dom.js";
import { ball } from "../common/results.js";

const SYMBOLS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** @param {number} colors */
export const symbolsOf = (colors) => [...(colors === 10 ? "0123456789" : SYMBOLS.slice(0, colors))];

/** @param {string} symbol */
export function peg(symbol) {
  const number = symbol === "0" ? 9 : SYMBOLS.indexOf(symbol.toUpperCase());
  return ball("peg", number, symbol);
}

/** @param {string} guess */
export const code = (guess) =>
  h("span.code", { role: "img", "aria-label": guess }, ...[...guess].map(peg));

/** @param {string} answer as in `1,2` @param {number} length */
export function keys(answer, length) {
  const [black, white] = answer.split(",").map(Number);
  const marks = Array.from({ length }, (_, index) =>
    h("span.key", { class: index < black ? "black" : index < black + white && "white" }),
  );
  return h(
    "span.keys",
    {
      role: "img",
      "aria-label": `${black} black, ${white} white`,
      "--across": Math.ceil(length / 2),
    },
    ...marks,
  );
}
