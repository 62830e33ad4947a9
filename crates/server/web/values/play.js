// Play either side of a position against perfect play.

import { go, link, listIn } from "../common/address.js";
import { button, card, columns, labelled, linkButton, row, select } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { downloads, verdict } from "../common/results.js";
import { Task } from "../common/task.js";
import { capitalized } from "../common/words.js";
import { moveList, opponent, question, summary } from "./analysis.js";
import { Picker } from "./picker.js";
import { chosen, helpFor, rulesetOptions } from "./rulesets.js";

const REPLY_AFTER = 450;
/** @type {[string, string][]} */
const PLAYERS = [
  ["left", "Left"],
  ["right", "Right"],
];

/** @param {string | null} name @returns {Player} */
const player = (name) => (name === "right" ? "right" : "left");

/** @param {Steps} steps @param {string} ruleset @param {string} start @param {Player} turn @param {string[]} moves */
async function replay({ ask }, ruleset, start, turn, moves) {
  let analysis = await ask("cgt/analyze", question(ruleset, start));
  for (const name of moves) {
    const choice = analysis.moves[turn].find(({ move }) => move === name);
    if (!choice) throw new Error(`\`${name}\` is not a legal move for ${capitalized(turn)}`);
    [analysis, turn] = [
      await ask("cgt/analyze", question(ruleset, choice.position)),
      opponent(turn),
    ];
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
    : "Every move loses against perfect play.";
  return verdict(
    "Your move",
    `${last ? `Hissho played ${last}. ` : ""}${showsResults ? prospect : "Choose a marked square."}`,
  );
}

/** @param {About} about @returns {View} */
export function playView(about) {
  const picker = new Picker();
  const rulesets = select(rulesetOptions(about.rulesets), (ruleset) =>
    go({ ruleset, position: null, moves: null }),
  );
  const sides = select(PLAYERS, (side) => go({ side, moves: null }));
  const firsts = select(PLAYERS, (first) => go({ first, moves: null }));
  const hints = select(
    [
      ["", "Shown"],
      ["off", "Hidden"],
    ],
    (value) => go({ hints: value }, { replace: true }),
  );
  const [help, actions, results] = [h("p.muted"), row(), h("div.stack")];
  const task = new Task([results]);
  const controls = row(
    labelled("Ruleset", rulesets),
    labelled("You are", sides),
    labelled("First move", firsts),
    labelled("Hints", hints),
  );
  return {
    element: columns(
      [card("", controls, task.element, picker.board.element, actions)],
      [results],
      [card("Rules", help)],
    ),
    show(query) {
      const { name, ruleset, position } = chosen(about, query);
      const [side, first, moves] = [
        player(query.get("side")),
        player(query.get("first")),
        listIn(query, "moves"),
      ];
      const showsResults = query.get("hints") !== "off";
      [rulesets.value, sides.value, firsts.value, hints.value] = [
        ruleset.name,
        side,
        first,
        showsResults ? "" : "off",
      ];
      help.textContent = helpFor(ruleset);
      const yourLast = moves.findLastIndex((_, index) => (index % 2 === 0) === (side === first));
      fill(
        actions,
        button("Undo", () => go({ moves: moves.slice(0, yourLast) }), { disabled: yourLast < 0 }),
        button("Start again", () => go({ moves: null }), { disabled: moves.length === 0 }),
        linkButton("Edit the board", link("values/paint", { ruleset: name, position })),
      );
      if (moves.length > 0) picker.freeze();
      else picker.show({ ruleset, position, choices: [], showsResults, play() {} });
      task.run(async (steps) => {
        const { analysis, turn } = await replay(steps, name, position, first, moves);
        const [choices, isYours, last] = [analysis.moves[turn], turn === side, moves.at(-1)];
        /** @param {Choice} choice */
        const play = ({ move }) => go({ moves: [...moves, move] }, { replace: !isYours });
        picker.show({
          ruleset,
          position: analysis.position,
          choices: isYours ? choices : [],
          showsResults,
          play,
          last,
        });
        fill(
          results,
          card(
            "",
            standing(choices, isYours, showsResults, last),
            downloads("board", "cgt/analyze", question(name, analysis.position)),
          ),
          showsResults && card("Value", summary(analysis)),
          showsResults &&
            isYours &&
            choices.length > 0 &&
            card("Moves", moveList(turn, choices, play, picker.board.preview)),
        );
        if (isYours || choices.length === 0) return;
        await steps.wait(REPLY_AFTER);
        play(choices[0]);
      });
    },
  };
}
