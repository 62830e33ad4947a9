// A position of the user's own game, and every move with its result.

import { go } from "../common/address.js";
import { card } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { History } from "../common/history.js";
import { Layout } from "../common/layout.js";
import { badge, moveLine, moveList, picture, verdict } from "../common/results.js";
import { capitalized, inPlies } from "../common/words.js";

/** @typedef {{score: number, plies: number | null}} Rating */

/** @param {Rating} rating @returns {GameResult} */
const resultOf = ({ score }) => (score > 0 ? "win" : score < 0 ? "loss" : "draw");

/** @param {Rating} rating */
function words(rating) {
  const margin = Math.abs(rating.score) > 1 ? ` by ${Math.abs(rating.score)}` : "";
  const distance = rating.plies ? ` in ${inPlies(rating.plies)}` : "";
  return resultOf(rating) + margin + distance;
}

// A move's name may have the sign that sets the moves apart in the address.
/** @param {string} name */
const toAddress = (name) => name.replaceAll("%", "%25").replaceAll(";", "%3B");
/** @param {string} text */
const fromAddress = (text) => text.replace(/%25|%3B/g, decodeURIComponent);

/** @param {About} about @returns {View} */
export function ownTableView(about) {
  const board = h("div.stack.own-board");
  const history = new History();
  const played = h("p.muted.mono");
  const layout = new Layout({
    stage: [h("h2", {}, about.own_table), board, history.element, played],
    outputs: [board],
  });
  return {
    element: layout.element,
    show(query) {
      history.show(query);
      const names = history.moves.map(fromAddress);
      played.textContent = names.join(" ");
      layout.run(async ({ ask }) => {
        const position = await ask("own/probe", { moves: names });
        const { svg, text, moves } = position;
        fill(board, svg ? picture(svg, text) : h("pre.own-position", {}, text));
        const lines = moves.map((move) => {
          const play = () => go(history.after(toAddress(move.name)));
          return moveLine(
            move.name,
            play,
            () => {},
            h("span.grows"),
            badge(resultOf(move), words(move)),
          );
        });
        const detail = moves.length
          ? "For the player to move, with best play. A ply is one player’s move."
          : "The game is over. This is for the player whose turn it would be.";
        layout.show(
          verdict(capitalized(words(position)), detail),
          moves.length > 0 && card("Moves", moveList("Ranked moves", lines, { isTall: true })),
        );
      });
    },
  };
}
