// Next-move problems in Turning Tiles, and why their answers are right.

import { go, link } from "../common/address.js";
import {
  button,
  card,
  columns,
  labelled,
  linkButton,
  numberInput,
  row,
  select,
} from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { badge, downloads, verdict } from "../common/results.js";
import { Task } from "../common/task.js";
import { capitalized } from "../common/words.js";
import { moveList, question } from "./analysis.js";
import { Picker } from "./picker.js";
import { chosen, helpFor } from "./rulesets.js";

const KINDS = ["numbers", "switches", "infinitesimals", "nimbers", "mixed"];
const DIFFICULTIES = ["easy", "medium", "hard"];
/** In place of a move, from someone who gives up. */
const SHOWN = "shown";

/** @param {string[]} words @param {string} name */
const menu = (words, name) =>
  select(
    words.map((word) => [word, capitalized(word)]),
    (word) => go({ [name]: word, answer: null }),
  );

/** @param {Problem} problem @param {Choice | undefined} choice @param {boolean} isRevealed */
function judgement({ target, metadata }, choice, isRevealed) {
  const player = capitalized(metadata.to_move);
  if (choice?.winning) return verdict(badge("win", `${choice.move} is right`));
  if (choice)
    return verdict(
      badge("loss", `${choice.move} loses`),
      `It leaves ${choice.value}, in which ${player}’s opponent wins by moving first.`,
    );
  if (isRevealed) return verdict(`The answer is ${target.join(" or ")}`);
  return verdict(
    `${player} to move and win`,
    `Only one move wins. ${player} may use the tiles marked ${player[0]} or G. Choose a token, then where it stops.`,
  );
}

/** @param {Problem} problem */
function reasons({ metadata: { components, explanation } }) {
  const parts = components.map(({ token, position, value }) =>
    h(
      "a.chip",
      {
        href: link("values/paint", { ruleset: "tiles", position }),
        title: "Analyse this part alone",
      },
      `${token} = ${value}`,
    ),
  );
  return card("Why", h("p", {}, explanation), row(...parts));
}

/** @param {About} about @returns {View} */
export function problemsView(about) {
  const { ruleset } = chosen(about, new URLSearchParams({ ruleset: "tiles" }));
  const [kinds, difficulties] = [menu(KINDS, "kind"), menu(DIFFICULTIES, "difficulty")];
  const seeds = numberInput(0, Number.MAX_SAFE_INTEGER, (seed) => go({ seed, answer: null }));
  const [picker, results] = [new Picker(), h("div.stack")];
  const task = new Task([results]);
  const controls = row(
    labelled("Kind", kinds),
    labelled("Difficulty", difficulties),
    labelled("Number", seeds),
  );
  return {
    element: columns(
      [card("", controls, task.element, picker.board.element)],
      [results],
      [card("Rules", h("p.muted", {}, helpFor(ruleset)))],
    ),
    show(query) {
      const fields = {
        kind: query.get("kind") ?? KINDS[0],
        difficulty: query.get("difficulty") ?? DIFFICULTIES[0],
        seed: query.get("seed") ?? "1",
      };
      [kinds.value, difficulties.value, seeds.value] = [
        fields.kind,
        fields.difficulty,
        fields.seed,
      ];
      picker.freeze();
      task.run(async ({ ask }) => {
        const problem = await ask("cgt/problems", fields);
        const { position, to_move: player } = problem.metadata;
        const choices = (await ask("cgt/analyze", question(ruleset.name, position))).moves[player];
        const choice = choices.find(({ move }) => move === query.get("answer"));
        const isRevealed = Boolean(choice?.winning) || query.get("answer") === SHOWN;
        /** @param {Choice} answer */
        const play = ({ move }) => go({ answer: move });
        picker.show({
          ruleset,
          position,
          choices,
          showsResults: isRevealed,
          play,
          last: choice?.move ?? (isRevealed ? problem.target[0] : undefined),
        });
        const actions = row(
          button("Next problem", () => go({ seed: Number(fields.seed) + 1, answer: null }), {
            class: isRevealed && "primary",
          }),
          !isRevealed && button("Show the answer", () => go({ answer: SHOWN })),
          (choice || isRevealed) &&
            linkButton(
              "Play it out",
              link("values/play", {
                ruleset: ruleset.name,
                position,
                side: player,
                first: player,
                moves: choice?.move,
              }),
            ),
        );
        fill(
          results,
          card("", judgement(problem, choice, isRevealed), actions),
          isRevealed && reasons(problem),
          isRevealed && card("Moves", moveList(player, choices, play, picker.board.preview)),
          card("", downloads("board", "cgt/analyze", question(ruleset.name, position))),
        );
      });
    },
  };
}
