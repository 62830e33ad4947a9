// Who wins a position that has no table.

import { go } from "../common/address.js";
import { Refusal } from "../common/api.js";
import { button, row } from "../common/controls.js";
import { verdict } from "../common/results.js";
import { inPlies } from "../common/words.js";
import { winnerOf } from "./outcomes.js";

/** The server reports a draw as a limit, since it has no proof of one. */
const NO_WIN = "neither side can force a win";

/** Only a mating problem may lack a king. @param {Variant} variant @param {import("./sfen.js").Position} start */
export function isMatingProblem({ pieces }, { rows }) {
  const kings = rows.flat().filter((piece) => piece.toUpperCase() === pieces[0].letter);
  return kings.length < 2;
}

/** @param {string} name @param {boolean} needsChecks */
export function searchOffer(name, needsChecks) {
  const buttons = row(
    !needsChecks && button("Search for a win", () => go({ search: "win" }), { class: "primary" }),
    button(needsChecks ? "Search for a mate" : "By checks only", () => go({ search: "checks" }), {
      class: needsChecks && "primary",
    }),
  );
  return verdict("Not searched yet", `Here ${name} is played without a table.`, buttons);
}

/** What was found, if either side wins, and the verdict. @param {Steps} steps @param {Fields<"shogi/search">} fields */
export async function search({ ask }, fields) {
  const found = await ask("shogi/search", fields).catch((error) => {
    if (!(error instanceof Refusal && error.message.startsWith(NO_WIN))) throw error;
  });
  if (!found) {
    const headline = fields.checks_only ? "No mate by checks" : "A draw";
    return {
      found,
      verdict: verdict(
        headline,
        `The search has shown that neither side can force a win${fields.checks_only ? " by checks alone" : ""}.`,
      ),
    };
  }
  const winner = winnerOf(found.sfen, found.result);
  const plies = found.plies_at_most;
  if (plies === 0) return { found, verdict: verdict(`${winner} has won`, "The game is over.") };
  const how = plies === null ? "by the perpetual-check rule" : `in at most ${inPlies(plies)}`;
  const doubt =
    plies === null ? "The game need not end." : "The winner is proved. A quicker win may exist.";
  return { found, verdict: verdict(`${winner} wins ${how}`, doubt) };
}
