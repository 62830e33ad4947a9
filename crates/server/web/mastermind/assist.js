// Enter a game that is under way, and get the best next guess.

import { go, listIn } from "../common/address.js";
import { card, row } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { Layout } from "../common/layout.js";
import { remark } from "../common/results.js";
import { grouped } from "../common/words.js";
import { Adviser, removeButton } from "./advice.js";
import { answerMenus, Entry } from "./entry.js";
import { gameControls } from "./game.js";
import { code, keys, symbolsOf } from "./pegs.js";

const MOST_PEGS = 32;
/** The server's exact search takes no larger game. */
const MOST_CODES = 65_535;
const HELP =
  "Enter each guess that you made and its answer: black pegs for right colours in the right place, white pegs for further right colours. The best guess is filled in for you; click or type colours to change it.";

/** @param {string[]} clues @param {number} index @param {number} pegs */
function clueLine(clues, index, pegs) {
  const [guess, answer = ""] = clues[index].split("=");
  const menus = answerMenus(answer, pegs, `guess ${index + 1}`, (changed) =>
    go({ clues: clues.with(index, `${guess}=${changed}`), think: null }),
  );
  return h(
    "li.guess",
    {},
    row(code(guess.slice(0, MOST_PEGS)), keys(answer, pegs)),
    row(menus, removeButton(clues, index)),
  );
}

/** @param {number} pegs @param {number} colors @param {boolean} noRepeats */
function codeCount(pegs, colors, noRepeats) {
  let count = 1;
  for (let peg = 0; peg < pegs; peg++) count *= noRepeats ? colors - peg : colors;
  return count;
}

/** @returns {View} */
export function assistView() {
  const controls = gameControls();
  const entry = new Entry();
  const played = h("ol.guesses", { "data-zone": "guesses" });
  const layout = new Layout({
    stage: [controls.element, played, entry.element],
    below: [card("How to use it", remark(HELP))],
  });
  const adviser = new Adviser(layout, code);
  return {
    element: layout.element,
    show(query) {
      const game = controls.read(query);
      const clues = listIn(query, "clues");
      const pegs = Math.min(Math.max(Math.floor(Number(game.pegs)) || 1, 1), MOST_PEGS);
      const colors = Number(game.colors);
      fill(played, ...clues.map((_, index) => clueLine(clues, index, pegs)));
      entry.show(pegs, symbolsOf(colors), (clue) => go({ clues: [...clues, clue], think: null }));
      entry.element.hidden = false;
      /** @param {Assistance} advice */
      function suggest({ guess, solved }) {
        entry.suggest(guess);
        entry.element.hidden = solved;
      }
      const isTooLarge = codeCount(pegs, colors, game.no_repeats) > MOST_CODES;
      const obstacle = `A guess can be proved best only in a game of up to ${grouped(MOST_CODES)} codes.`;
      adviser.advise({ ...game, clues }, query, suggest, isTooLarge ? obstacle : undefined);
    },
  };
}
