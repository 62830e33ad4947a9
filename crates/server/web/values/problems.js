// Next-move problems in Turning Tiles, and why their answers are right.

import { go, link } from "../common/address.js";
import { button, card, linkButton, row } from "../common/controls.js";
import { h } from "../common/dom.js";
import { downloads } from "../common/downloads.js";
import { menu, numberField, options } from "../common/fields.js";
import { Layout } from "../common/layout.js";
import { badge, verdict } from "../common/results.js";
import { handOver } from "../common/tabs.js";
import { capitalized } from "../common/words.js";
import { choiceList, moveLegend, opponent, question } from "./analysis.js";
import { squaresOf } from "./cells.js";
import { inBars, notation } from "./notation.js";
import { Picker } from "./picker.js";
import { chosen, helpFor } from "./rulesets.js";

const KINDS = ["numbers", "switches", "infinitesimals", "nimbers", "mixed"];
const DIFFICULTIES = ["easy", "medium", "hard"];
const LAST_NUMBER = 999_999;
/** In place of a move, from someone who gives up. */
const SHOWN = "shown";

/** @param {string} label @param {string} name @param {string[]} words */
const wordMenu = (label, name, words) =>
  menu(label, options(words.map((word) => [word, capitalized(word)])), (word) =>
    go({ [name]: word, answer: null }),
  );

/** How far a move goes, which is the same in a component as on the whole board. @param {string} move */
function slide(move) {
  const [from, to] = squaresOf(move).map((square) => {
    const [, letters, number] = square.match(/([a-z]+)(\d+)/) ?? [];
    const column = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 96, 0);
    return { column, row: Number(number) };
  });
  return `${to.column - from.column},${to.row - from.row}`;
}

/** Why a move loses: what it does to its component, and the reply. @param {Steps} steps @param {Metadata} problem @param {Choice} choice */
async function refutation({ ask }, { components, to_move: player }, choice) {
  const after = await ask("cgt/analyze", question("tiles", choice.position));
  const reply = `${capitalized(opponent(player))} then wins by ${after.moves[opponent(player)][0].move}.`;
  const component = components.find(({ token }) => token === squaresOf(choice.move)[0]);
  const alone = component && (await ask("cgt/analyze", question("tiles", component.position)));
  const same = alone?.moves[player].find(({ move }) => slide(move) === slide(choice.move));
  if (!component || !same) return `It leaves \`${choice.value}\`. ${reply}`;
  const change = `It turns the part at ${component.token} from \`${component.value}\` into \`${same.value}\``;
  return `${change}, and the sum into \`${choice.value}\`. ${reply}`;
}

/** @param {Steps} steps @param {Problem} problem @param {Choice | undefined} choice @param {boolean} isRevealed */
async function judgement(steps, { target, metadata }, choice, isRevealed) {
  const player = capitalized(metadata.to_move);
  if (choice?.winning) return verdict(badge("win", `${choice.move} is right`));
  if (choice)
    return verdict(
      badge("loss", `${choice.move} loses`),
      await refutation(steps, metadata, choice),
    );
  if (isRevealed) return verdict(`The answer is ${target.join(" or ")}`);
  return verdict(
    `${player} to move and win`,
    `Only one move wins. ${player} may use the tiles marked ${player[0]} or G.`,
  );
}

/** @param {Problem} problem */
function reasons({ metadata: { components, explanation } }) {
  const parts = components.map(({ token, position, value }) => {
    const href = link("values/paint", { ruleset: "tiles", position });
    return h("a.chip", { href, title: "Analyse this part alone" }, `${token} = `, ...inBars(value));
  });
  return card("Why", h("p", {}, ...inBars(explanation)), row(...parts));
}

/** @param {About} about @returns {View} */
export function problemsView(about) {
  const { ruleset } = chosen(about, new URLSearchParams({ ruleset: "tiles" }));
  const kinds = wordMenu("Kind", "kind", KINDS);
  const difficulties = wordMenu("Difficulty", "difficulty", DIFFICULTIES);
  const seeds = numberField("Number", 0, LAST_NUMBER, (seed) => go({ seed, answer: null }));
  const picker = new Picker();
  const layout = new Layout({
    stage: [row(kinds.element, difficulties.element, seeds.element), picker.element],
    below: [card("Rules", h("p.muted", {}, helpFor(ruleset)))],
  });
  return {
    element: layout.element,
    show(query) {
      const fields = {
        kind: query.get("kind") ?? KINDS[0],
        difficulty: query.get("difficulty") ?? DIFFICULTIES[0],
        seed: query.get("seed") ?? "1",
      };
      kinds.show(fields.kind);
      difficulties.show(fields.difficulty);
      seeds.show(fields.seed);
      picker.freeze();
      layout.run(async (steps) => {
        const problem = await steps.ask("cgt/problems", fields);
        const { position, to_move: player, components } = problem.metadata;
        const choices = (await steps.ask("cgt/analyze", question(ruleset.name, position))).moves[
          player
        ];
        const choice = choices.find(({ move }) => move === query.get("answer"));
        const isRevealed = Boolean(choice?.winning) || query.get("answer") === SHOWN;
        const judged = await judgement(steps, problem, choice, isRevealed);
        /** @param {Choice} answer */
        const play = ({ move }) => go({ answer: move });
        const last = choice?.move ?? (isRevealed ? problem.target[0] : undefined);
        const board = { ruleset: ruleset.name, position };
        const playedOut = link("values/play", {
          ...board,
          side: player,
          first: player,
          moves: choice?.move,
        });
        const next = () => go({ seed: Number(fields.seed) + 1, answer: null });
        handOver(board);
        picker.show({ ruleset, position, choices, showsResults: isRevealed, play, last });
        layout.show(
          judged,
          row(
            button("Next problem", next, { class: isRevealed && "primary" }),
            !isRevealed && button("Show the answer", () => go({ answer: SHOWN })),
            (choice || isRevealed) && linkButton("Play it out", playedOut),
          ),
          isRevealed && reasons(problem),
          isRevealed &&
            card("Moves", choiceList(player, choices, play, picker.board.preview), moveLegend()),
          (choice || isRevealed) &&
            notation([...components.map(({ value }) => value), choice?.value].join(",")),
          card("", downloads("board", "cgt/analyze", question(ruleset.name, position))),
        );
      });
    },
  };
}
