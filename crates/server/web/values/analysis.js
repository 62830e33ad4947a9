// A position's value and moves, as the pages show them.

import { button } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { badge, moveLine, moveList, remark, verdict } from "../common/results.js";
import { capitalized, counted } from "../common/words.js";
import { inBars, valueText } from "./notation.js";

/** A value's text can run to gigabytes. */
const LONGEST_VALUE = 600;
const FIRST_MOVES = 40;
export const OUTCOMES = {
  L: "Left wins, whoever starts",
  R: "Right wins, whoever starts",
  N: "The player who starts wins",
  P: "The player who starts loses",
};
/** @type {Player[]} */
export const PLAYERS = ["left", "right"];

/** @param {string} ruleset @param {string} position */
export const question = (ruleset, position) => ({ ruleset, position, abridge: LONGEST_VALUE });

/** @param {Player} player @returns {Player} */
export const opponent = (player) => (player === "left" ? "right" : "left");

/** @param {Player} player */
export const playerName = (player) => h(`span.player.${player}`, {}, capitalized(player));

/** @param {Analysis} analysis */
export function summary({ value, outcome, temperature }) {
  const cutShort =
    value.endsWith("...") &&
    "The value is cut short here. `hissho cgt analyze --full` prints it whole.";
  return verdict(
    valueText(value),
    `${OUTCOMES[outcome]}. The temperature is ${temperature}.`,
    cutShort,
  );
}

export const moveLegend = () =>
  remark(
    "Beside each move is the value that it leaves. It is “best” if no other leaves a better one, which it can be even when it loses.",
  );

/**
 * @param {Player} player @param {Choice[]} choices @param {(choice: Choice) => void} play
 * @param {(name?: string) => void} preview @param {{zone?: string, isLive?: boolean}} options
 */
export function choiceList(player, choices, play, preview, options = {}) {
  /** @param {Choice} choice */
  const line = (choice) =>
    moveLine(
      choice.move,
      () => play(choice),
      preview,
      h("span.mono.muted.grows", { title: choice.value }, ...inBars(choice.value)),
      choice.best && h("span.tag", {}, "best"),
      choice.winning ? badge("win", "wins") : badge("loss", "loses"),
    );
  const showAll = () => fill(list, ...choices.map(line));
  const more =
    choices.length > FIRST_MOVES && h("li", {}, button("Show all", showAll, { class: "small" }));
  const lines = [...choices.slice(0, FIRST_MOVES).map(line), more];
  const list = moveList(`${capitalized(player)}’s moves`, lines, options);
  const winning = choices.filter((choice) => choice.winning).length;
  const count = choices.length
    ? `${counted(choices.length, "move")}, ${winning} winning`
    : "no moves";
  return h("div", {}, h("h3", {}, playerName(player), h("span.muted", {}, count)), list);
}
