// Play either side of a position against perfect play.

import { go } from "../common/address.js";
import { card, row } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { downloads } from "../common/downloads.js";
import { menu, options } from "../common/fields.js";
import { History } from "../common/history.js";
import { Layout } from "../common/layout.js";
import { verdict } from "../common/results.js";
import { handOver } from "../common/tabs.js";
import { capitalized } from "../common/words.js";
import { choiceList, moveLegend, opponent, PLAYERS, question, summary } from "./analysis.js";
import { standIn } from "./board.js";
import { notation } from "./notation.js";
import { Picker } from "./picker.js";
import { chosen, helpFor, rulesetMenu } from "./rulesets.js";

const REPLY_AFTER = 450;

/** @param {string | null} name @returns {Player} */
const player = (name) => (name === "right" ? "right" : "left");

/** @param {string} label @param {string} name */
const playerMenu = (label, name) =>
  menu(label, options(PLAYERS.map((one) => [one, capitalized(one)])), (one) =>
    go({ [name]: one, moves: null }),
  );

/** @param {Steps} steps @param {string} ruleset @param {string} start @param {Player} turn @param {string[]} moves */
async function replay({ ask }, ruleset, start, turn, moves) {
  let analysis = await ask("cgt/analyze", question(ruleset, start));
  for (const name of moves) {
    const choice = analysis.moves[turn].find(({ move }) => move === name);
    if (!choice) throw new Error(`\`${name}\` is not a legal move for ${capitalized(turn)}`);
    analysis = await ask("cgt/analyze", question(ruleset, choice.position));
    turn = opponent(turn);
  }
  return { analysis, turn };
}

/** @param {Choice[]} choices of the player to move @param {boolean} isYours @param {boolean} showsResults @param {string} [last] */
function standing(choices, isYours, showsResults, last) {
  if (choices.length === 0) {
    return isYours
      ? verdict("You lose", "You have no move left.")
      : verdict("You win", "Hissho has no move left.");
  }
  if (!isYours) return verdict("Hissho’s move", "It plays perfectly.");
  const prospect = choices[0].winning
    ? "You can force a win."
    : "Every move loses to perfect play.";
  return verdict(
    "Your move",
    `${last ? `Hissho played ${last}. ` : ""}${showsResults ? prospect : "Hints are hidden."}`,
  );
}

/** @param {About} about @returns {View} */
export function playView(about) {
  const picker = new Picker();
  const history = new History();
  const rulesets = rulesetMenu(about.rulesets, (ruleset) =>
    go({ ruleset, position: null, moves: null }),
  );
  const sides = playerMenu("You are", "side");
  const firsts = playerMenu("First move", "first");
  const hints = menu(
    "Hints",
    options([
      ["", "Shown"],
      ["off", "Hidden"],
    ]),
    (value) => go({ hints: value }, { replace: true }),
  );
  const help = h("p.muted");
  const controls = row(rulesets.element, sides.element, firsts.element, hints.element);
  const layout = new Layout({
    stage: [controls, picker.element, history.element],
    below: [card("Rules", help)],
  });
  return {
    element: layout.element,
    show(query) {
      const { name, ruleset, position } = chosen(about, query);
      const side = player(query.get("side"));
      const first = player(query.get("first"));
      const showsResults = query.get("hints") !== "off";
      rulesets.show(ruleset.name);
      sides.show(side);
      firsts.show(first);
      hints.show(showsResults ? "" : "off");
      help.textContent = helpFor(ruleset);
      history.show(query, (count) => (count % 2 === 0) === (side === first));
      const { moves } = history;
      if (moves.length > 0) picker.freeze();
      else picker.show({ ruleset, position, choices: [], showsResults, play() {} });
      layout.run(async (steps) => {
        const { analysis, turn } = await replay(steps, name, position, first, moves);
        const choices = analysis.moves[turn];
        const isYours = turn === side;
        const last = moves.at(-1);
        /** @param {Choice} choice */
        const play = ({ move }) => go(history.after(move), { replace: !isYours });
        if (moves.length > 0) handOver({ ruleset: ruleset.name, position: analysis.position });
        const shown = { ruleset, position: analysis.position, showsResults, play, last };
        if (!picker.show({ ...shown, choices: isYours ? choices : [] }))
          fill(picker.board.element, ...(await standIn(steps, name, analysis.position)));
        const list = choiceList(turn, choices, play, picker.board.preview, {
          zone: "moves",
          isLive: isYours,
        });
        layout.show(
          standing(choices, isYours, showsResults, last),
          showsResults && choices.length > 0 && card("Moves", list, moveLegend()),
          showsResults && card("Value", summary(analysis)),
          showsResults && notation(analysis.value, true),
          card("", downloads("board", "cgt/analyze", question(name, analysis.position))),
        );
        if (isYours || choices.length === 0) return;
        await steps.wait(REPLY_AFTER);
        play(choices[0]);
      });
    },
  };
}
