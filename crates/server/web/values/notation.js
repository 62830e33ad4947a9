// Values as text, and what their signs mean.

import { card } from "../common/controls.js";
import { h } from "../common/dom.js";

/** Each term is explained beside any value that its pattern fits. */
const TERMS = {
  number: {
    sign: "1/2",
    pattern: /(^|[{|,(-])[1-9]/,
    meaning: "A number counts the spare moves that Left has, or Right if it is negative.",
  },
  zero: {
    sign: "0",
    pattern: /^0$/,
    meaning: "Neither player has a move to spare, so whoever starts loses.",
  },
  star: {
    sign: "*",
    pattern: /\*/,
    meaning:
      "Star: one move that either player may take, so whoever starts wins. *2 is a Nim heap of two.",
  },
  up: {
    sign: "^",
    pattern: /[\^v]/,
    meaning:
      "Up: an edge for Left that is smaller than every positive number. v, down, is the same for Right.",
  },
  options: {
    sign: "{a|b}",
    pattern: /\|/,
    meaning:
      "Left can move to a, and Right to b. With several bars, the most in a row divide first.",
  },
  switch: {
    sign: "+-1",
    pattern: /\+-/,
    meaning: "A switch: whoever moves first gains that much.",
  },
  tiny: {
    sign: "Tiny",
    pattern: /[TM]iny/,
    meaning:
      "A threat that favours Left, and is worth even less than up. Miny is the same for Right.",
  },
  temperature: {
    sign: "temperature",
    pattern: /$^/,
    meaning:
      "What moving first is worth, in moves. It is negative for a number, in which nobody wants to move.",
  },
};

/** Bars are set apart, as many fonts make them look like `l` and `1`. @param {string} value */
export const inBars = (value) =>
  value.split(/(\|+)/).map((part, index) => (index % 2 ? h("span.bars", {}, part) : part));

/** @param {string} value */
export const valueText = (value) =>
  h("span.mono.value", { class: value.length > 20 && "long" }, ...inBars(value));

/** @param {{sign: string, meaning: string}[]} terms */
function glossary(terms) {
  const entries = terms.map(({ sign, meaning }) =>
    h(
      "div",
      {},
      h("dt", { class: sign.length < 6 && "mono" }, ...inBars(sign)),
      h("dd", {}, meaning),
    ),
  );
  return card("Reading a value", h("dl.terms", {}, ...entries));
}

/** Explains the signs of this value. @param {string} value @param {boolean} withTemperature */
export function notation(value, withTemperature = false) {
  const terms = Object.values(TERMS).filter(({ pattern }) => pattern.test(value));
  if (withTemperature) terms.push(TERMS.temperature);
  return terms.length > 0 && glossary(terms);
}

export const basicNotation = () =>
  glossary([TERMS.number, TERMS.options, TERMS.star, TERMS.up, TERMS.temperature]);
