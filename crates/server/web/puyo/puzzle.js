// A puzzle on the real field, painted or taken from its URL, and every way to solve it.

import { go } from "../common/address.js";
import { button, card, examples, row } from "../common/controls.js";
import { h } from "../common/dom.js";
import { downloads, proofDownload } from "../common/downloads.js";
import { textField } from "../common/fields.js";
import { Layout } from "../common/layout.js";
import { moveLine, moveList, remark, verdict } from "../common/results.js";
import { counted } from "../common/words.js";
import { strip } from "./field.js";
import { Painter } from "./painter.js";

const EXAMPLE = { field: ".R..R.|.R.#R.|.R##R.|.YY##.", pairs: "RY,RY", goal: "chain:3" };
const EMPTY = "......";
const LISTED = 20;
/** A puzzle that is settled at once, in which other pairs or another goal can be checked. */
const HOPELESS = { field: EMPTY, pairs: "RG", goal: "chain:19" };
const GOALS = ["longest", "clear", "clear:R", "chain:3", "chain:2+", "colors:2", "puyos:8+"];
const GOAL_HELP =
  "`longest` asks for the longest chain, and `clear` for an empty field. `chain:3` is a chain of exactly three rounds, and `chain:2+` of two or more. `colors` and `puyos` count what vanishes at once.";
const PLACEMENT_HELP =
  "A placement is the column of the pair’s first puyo, and then where the second is: N above it, S below it, or its own column.";

/** @param {PuzzleAnswer} found @param {string | false} note */
function standing({ solved, count, chain, goal }, note) {
  if (!solved && goal === "longest")
    return verdict("No solution", "No pair sets off a chain.", note);
  if (!solved)
    return verdict("No solution", `No way to place these pairs meets the goal \`${goal}\`.`, note);
  const solutions = `${BigInt(count).toLocaleString("en")} solution${count === "1" ? "" : "s"}`;
  if (chain !== null) return verdict(`The longest chain is ${chain}`, `It has ${solutions}.`, note);
  return verdict(solutions, `That is every way to meet the goal \`${goal}\`.`, note);
}

/** @param {string} field */
function isFloating(field) {
  const rows = field.split("|");
  return rows.some((line, y) =>
    [...line].some((symbol, x) => symbol !== "." && rows[y + 1]?.[x] === "."),
  );
}

/** @param {PuzzleSolution} solution */
function played({ moves, turns, url }) {
  const frames = turns.map(({ pair, place, landed, chain }) => ({
    field: landed,
    caption: `${pair} at ${place}${chain > 0 ? `: ${counted(chain, "round")}` : ""}`,
  }));
  const solved = { field: turns[turns.length - 1].settled, caption: "Solved" };
  const simulator =
    url &&
    h(
      "a.link",
      { href: url, target: "_blank", rel: "noreferrer" },
      "Open it in Ishikawa’s simulator",
    );
  return card(
    `The solution ${moves}`,
    strip([...frames, solved]),
    remark(PLACEMENT_HELP),
    simulator,
  );
}

/** @param {PuzzleSolution[]} solutions @param {PuzzleSolution} shown */
function solutionList(solutions, shown) {
  const lines = solutions.map((solution, index) => {
    const line = moveLine(
      solution.moves,
      () => go({ solution: index + 1 }, { replace: true }),
      () => {},
    );
    if (solution === shown) line.setAttribute("aria-current", "true");
    return line;
  });
  return card(
    solutions.length < LISTED ? "All solutions" : "The first solutions",
    moveList("Solutions", lines),
  );
}

/** @returns {View} */
export function puzzleView() {
  let puzzle = EXAMPLE;
  const painter = new Painter((field) => go({ ...puzzle, field, solution: null }));
  /** @param {string} field a URL @param {Steps} steps */
  async function open(field, { ask }) {
    // A URL of puyop.com states no goal, and may state no pairs.
    const fields = { field, goal: field.includes("puyop") ? puzzle.goal : null, list: LISTED };
    const found = await ask("puyo/puzzle", fields).catch((error) => {
      if (!error.message.includes("has no pairs")) throw error;
      return ask("puyo/puzzle", { ...fields, pairs: puzzle.pairs });
    });
    return { field: found.field, pairs: found.pairs, goal: found.goal, solution: null };
  }
  /** @param {string} label @param {"pairs" | "goal"} name */
  const part = (label, name) =>
    textField(label, "Set", async (text, { ask }) => {
      await ask("puyo/puzzle", { ...HOPELESS, [name]: text });
      return { ...puzzle, [name]: text.trim(), solution: null };
    });
  const pairs = part("Pairs", "pairs");
  const goal = part("Goal", "goal");
  const url = textField("Or a puzzle’s URL", "Open", open, {
    placeholder: "https://ishikawapuyo.net/simu/…",
    loss: () => puzzle.field !== EXAMPLE.field && "The field was replaced.",
  });
  const clear = button("Clear the field", () =>
    go({ ...puzzle, field: EMPTY, solution: null }, { loss: "The field was cleared." }),
  );
  const inputs = h("div.stack", {}, pairs.element, goal.element, url.element, row(clear));
  const layout = new Layout({
    stage: [h("div.puzzle", {}, painter.element, inputs)],
    below: [
      card(
        "Goals",
        remark(GOAL_HELP),
        examples(Object.fromEntries(GOALS.map((one) => [one, { goal: one, solution: null }]))),
      ),
    ],
  });
  return {
    element: layout.element,
    show(query) {
      puzzle = {
        field: query.get("field") ?? EXAMPLE.field,
        pairs: query.get("pairs") ?? EXAMPLE.pairs,
        goal: query.get("goal") ?? EXAMPLE.goal,
      };
      const fields = { ...puzzle, list: LISTED };
      const isShown = painter.show(puzzle.field);
      pairs.show(puzzle.pairs);
      goal.show(puzzle.goal);
      layout.run(async ({ ask }) => {
        const found = await ask("puyo/puzzle", fields);
        const { solutions } = found;
        const shown = solutions[Number(query.get("solution")) - 1] ?? solutions[0];
        if (!isShown) painter.show(found.field);
        layout.show(
          standing(
            found,
            isFloating(puzzle.field) && "The floating puyos fall before the first pair does.",
          ),
          shown && played(shown),
          solutions.length > 1 && solutionList(solutions, shown),
          card(
            "",
            downloads("puzzle", "puyo/puzzle", fields),
            shown && proofDownload("puyo/puzzle", fields, "solutions"),
          ),
        );
      });
    },
  };
}
