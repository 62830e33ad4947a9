// Results, in words.

import { badge, verdict } from "../common/results.js";
import { inPlies } from "../common/words.js";
import { other, parsePlain, SIDES } from "./sfen.js";

/** Only the rule on perpetual check gives a win or a loss that has no plies. @typedef {{result: GameResult, plies: number | null}} Outcome */

/** @param {Outcome} outcome */
export function outcomeWords({ result, plies }) {
  if (result === "draw") return result;
  return plies === null ? `${result} by perpetual check` : `${result} in ${inPlies(plies)}`;
}

/** @param {Outcome} outcome */
export const outcomeBadge = ({ result, plies }) =>
  badge(result, plies === null ? outcomeWords({ result, plies }) : `${result} in ${plies}`);

/** @param {string} sfen @param {string} result for the player to move */
export function winnerOf(sfen, result) {
  const { turn } = parsePlain(sfen);
  return SIDES[result === "win" ? turn : other(turn)];
}

/** @param {ShogiSituation} situation @param {string | undefined} result */
export function threatIn({ check, moves }, result) {
  if (moves.length > 0) return check && "in check";
  return check && result === "loss" && "mated";
}

/** @param {ProbeAnswer} probe */
export function standing({ result, plies, moves, sfen }) {
  const mover = `${SIDES[parsePlain(sfen).turn]} is to move.`;
  const winner = winnerOf(sfen, result);
  if (result === "draw") return verdict("A draw", `${mover} Neither side can force a win.`);
  if (plies === null)
    return verdict(
      `${winner} wins by the perpetual-check rule`,
      `${mover} The loser can put off mate only by checking for ever. Only the first move listed is sure to make progress.`,
    );
  if (moves.length === 0) return verdict(`${winner} has won`, "The game is over.");
  return verdict(`${winner} wins in ${inPlies(plies)}`, `${mover} A ply is one side’s move.`);
}
