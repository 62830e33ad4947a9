// A position of the user's own game, and every move with its result.

import { go, listIn } from "../common/address.js";
import { button, card, columns, row } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { badge, moveLine, picture, verdict } from "../common/results.js";
import { Task } from "../common/task.js";
import { capitalized, counted } from "../common/words.js";

/** @typedef {{score: number, plies: number | null}} Rating */

/** @param {Rating} rating @returns {GameResult} */
const resultOf = ({ score }) => (score > 0 ? "win" : score < 0 ? "loss" : "draw");

/** @param {Rating} rating */
function words(rating) {
  const margin = Math.abs(rating.score) > 1 ? ` by ${Math.abs(rating.score)}` : "";
  const distance = rating.plies ? ` in ${counted(rating.plies, "ply", "plies")}` : "";
  return resultOf(rating) + margin + distance;
}

// A move's name may have the sign that sets the moves apart in the address.
/** @param {string} name */
const toAddress = (name) => name.replaceAll("%", "%25").replaceAll(";", "%3B");
/** @param {string} text */
const fromAddress = (text) => text.replace(/%25|%3B/g, decodeURIComponent);

/** @param {About} about @returns {View} */
export function ownTableView(about) {
  const board = h("div.stack");
  const results = h("div.stack");
  const history = h("div.stack");
  const task = new Task([board, results]);
  return {
    element: columns([card(about.own_table ?? "", task.element, board, history)], [results]),
    show(query) {
      const line = listIn(query, "moves");
      const names = line.map(fromAddress);
      const disabled = line.length === 0;
      fill(
        history,
        !disabled && h("p.muted.mono", {}, names.join(" ")),
        row(
          button("Undo", () => go({ moves: line.slice(0, -1) }), { disabled }),
          button("Start again", () => go({ moves: null }), { disabled }),
        ),
      );
      task.run(async ({ ask }) => {
        const position = await ask("own/probe", { moves: names });
        const { svg, text, moves } = position;
        fill(board, svg ? picture(svg, text) : h("pre.own-position", {}, text));
        const lines = moves.map((move) =>
          moveLine(
            move.name,
            () => go({ moves: [...line, toAddress(move.name)] }),
            () => {},
            h("span.grows"),
            badge(resultOf(move), words(move)),
          ),
        );
        const detail = moves.length
          ? "For the player to move, with best play."
          : "The game is over. This is for the player whose turn it would be.";
        fill(
          results,
          card(
            "",
            verdict(capitalized(words(position)), detail),
            moves.length > 0 && h("ul.moves.tall", { "aria-label": "Ranked moves" }, ...lines),
          ),
        );
      });
    },
  };
}
