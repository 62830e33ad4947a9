// A position's value and moves, as the pages show them.

import { button } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { badge, moveLine, verdict } from "../common/results.js";
import { capitalized, counted } from "../common/words.js";

/** A value's text can run to gigabytes. */
const LONGEST_VALUE = 600;
const FIRST_MOVES = 40;
const OUTCOMES = {
  L: "Left wins, whoever starts.",
  R: "Right wins, whoever starts.",
  N: "The player who starts wins.",
  P: "The player who starts loses.",
};

/** @param {string} ruleset @param {string} position */
export const question = (ruleset, position) => ({ ruleset, position, abridge: LONGEST_VALUE });

/** @param {Player} player @returns {Player} */
export const opponent = (player) => (player === "left" ? "right" : "left");

/** @param {string} value */
export const valueText = (value) =>
  h("span.mono.value", { class: value.length > 26 && "long" }, value);

/** @param {Analysis} analysis */
export function summary({ value, outcome, temperature }) {
  const cutShort =
    value.endsWith("...") &&
    "The value is cut short here; “hissho cgt analyze --full” prints it whole.";
  return verdict(
    valueText(value),
    `${OUTCOMES[outcome]} The temperature is ${temperature}.`,
    cutShort,
  );
}

/** @param {Player} player @param {Choice[]} choices @param {(choice: Choice) => void} play @param {(name?: string) => void} preview */
export function moveList(player, choices, play, preview) {
  /** @param {Choice} choice */
  const line = (choice) =>
    moveLine(
      choice.move,
      () => play(choice),
      preview,
      h("span.mono.muted.grows", { title: choice.value }, choice.value),
      choice.best && h("span.tag", {}, "best"),
      choice.winning ? badge("win", "wins") : badge("loss", "loses"),
    );
  const showAll = () => fill(list, ...choices.map(line));
  const more =
    choices.length > FIRST_MOVES && h("li", {}, button("Show all", showAll, { class: "small" }));
  const list = h(
    "ul.moves",
    { "aria-label": `${capitalized(player)}’s moves` },
    ...choices.slice(0, FIRST_MOVES).map(line),
    more,
  );
  const winning = choices.filter((choice) => choice.winning).length;
  const count = choices.length
    ? `${counted(choices.length, "move")}, ${winning} winning`
    : "no moves";
  return h(
    "div",
    {},
    h("h3", {}, h(`span.player.${player}`, {}, capitalized(player)), h("span.muted", {}, count)),
    list,
  );
}
