// Enter a game that is under way, and get the best next guess.

import { go, listIn } from "../common/address.js";
import { button, card, columns, row } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { badge, figures, verdict } from "../common/results.js";
import { Task } from "../common/task.js";
import { counted, grouped } from "../common/words.js";
import { answerMenus, Entry } from "./entry.js";
import { gameControls } from "./game.js";
import { code, keys, symbolsOf } from "./pegs.js";

const FIRST_SECONDS = 3;
const LONGER = 4;
const MOST_PEGS = 32;

/** @param {string[]} clues @param {number} index @param {number} pegs */
function clueLine(clues, index, pegs) {
  const [guess, answer = ""] = clues[index].split("=");
  const name = `guess ${index + 1}`;
  const menus = answerMenus(answer, pegs, name, (changed) =>
    go({ clues: clues.with(index, `${guess}=${changed}`), think: null }),
  );
  const remove = button("Remove", () => go({ clues: clues.toSpliced(index, 1), think: null }), {
    "aria-label": `Remove ${name}`,
    "data-key": name,
  });
  return h(
    "li.guess",
    {},
    row(code(guess.slice(0, MOST_PEGS)), keys(answer, pegs)),
    row(menus, remove),
  );
}

/** @param {Assistance} advice @param {() => void} thinkLonger */
function adviceCards(
  { guess, remaining, optimal, solved, ruled_out: ruledOut, total, worst, secrets },
  thinkLonger,
) {
  if (remaining === 1 && !ruledOut)
    return [
      card(
        solved ? "Solved" : "The secret",
        verdict(code(guess), "No other code fits these answers."),
      ),
    ];
  /** @type {[string, string][]} */
  const prospects =
    total === null
      ? []
      : [
          ["On average", (total / remaining).toFixed(3)],
          ["At most", String(worst)],
        ];
  return [
    card(
      optimal ? "Best guess" : "Best guess so far",
      verdict(code(guess), ruledOut && `It is a test, and cannot be the secret: ${ruledOut}.`),
      optimal
        ? row(badge("win", "proved best"))
        : row(h("span.tag", {}, "not proved best"), button("Think longer", thinkLonger)),
      figures([["Secrets left", grouped(remaining)], ...prospects]),
      total !== null &&
        h("p.muted", {}, "The average and the most count the guesses from here on."),
    ),
    secrets &&
      card(counted(remaining, "possible secret"), h("div.row.secrets", {}, ...secrets.map(code))),
  ];
}

/** @returns {View} */
export function assistView() {
  const [controls, entry] = [gameControls(), new Entry()];
  const [played, results, besideGame, besideClues] = [
    h("ol.guesses"),
    h("div.stack"),
    h("div.beside"),
    h("div.beside"),
  ];
  const task = new Task([results]);
  const help = h(
    "p.muted",
    {},
    "Enter each guess that you made and its answer: black pegs for right colours in the right place, white pegs for further right colours. The best guess is filled in for you; click or type colours to change it.",
  );
  return {
    element: columns(
      [card("", controls.element, besideGame, played, besideClues, entry.element, help)],
      [results],
    ),
    show(query) {
      const [game, clues] = [controls.read(query), listIn(query, "clues")];
      const think = Number(query.get("think")) || FIRST_SECONDS;
      const pegs = Math.min(Math.max(Math.floor(Number(game.pegs)) || 1, 1), MOST_PEGS);
      fill(played, ...clues.map((_, index) => clueLine(clues, index, pegs)));
      entry.reset(pegs, symbolsOf(Number(game.colors)), (clue) =>
        go({ clues: [...clues, clue], think: null }),
      );
      entry.element.hidden = false;
      // Changing the game drops the clues, so whatever fails while there are some is their fault.
      (clues.length > 0 ? besideClues : besideGame).append(task.element);
      task.run(async ({ ask }) => {
        const advice = await ask("mastermind/assist", { ...game, clues, think, review: false });
        entry.suggest(advice.guess);
        entry.element.hidden = advice.solved;
        const restart =
          clues.length > 0 && row(button("New game", () => go({ clues: null, think: null })));
        fill(
          results,
          ...adviceCards(advice, () => go({ think: think * LONGER }, { replace: true })),
          restart,
        );
      });
    },
  };
}
