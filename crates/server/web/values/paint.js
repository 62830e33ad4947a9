// Paint a position, and see its value follow.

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
  textForm,
} from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { downloads, picture } from "../common/results.js";
import { Task } from "../common/task.js";
import { moveList, question, summary } from "./analysis.js";
import { Brush } from "./brush.js";
import {
  chosen,
  helpFor,
  isDoubled,
  lettersOf,
  resized,
  rulesetOptions,
  textOf,
} from "./rulesets.js";

const LONGEST_SIDE = 30;

/** @param {About} about @returns {View} */
export function paintView(about) {
  let [ruleset] = about.rulesets;
  /** @type {string[][]} */
  let letters = [];
  /** @param {string} position */
  const goTo = (position) => go({ ruleset: ruleset.name, position });
  const brush = new Brush(ruleset, goTo);
  const rulesets = select(rulesetOptions(about.rulesets), (name) =>
    go({ ruleset: name, position: null }),
  );
  const sides = [0, 1].map(() => numberInput(1, LONGEST_SIDE, () => resize(letters)));
  const typed = textForm("Position", "Set", (position) => ({ ruleset: ruleset.name, position }));
  const [help, results, lists] = [h("p.muted"), h("div.stack"), h("div.stack")];
  const task = new Task([results, lists], typed.input);

  /** @param {string[][]} kept */
  function resize(kept) {
    const [height, width] = sides.map(({ valueAsNumber }) => {
      const side = Math.min(Math.max(Math.round(valueAsNumber) || 1, 1), LONGEST_SIDE);
      return isDoubled(ruleset) ? 2 * side - 1 : side;
    });
    goTo(textOf(resized(ruleset, kept, height, width)));
  }

  /** @param {string} position */
  function showBoard(position) {
    letters = lettersOf(ruleset, position) ?? [];
    [letters.length, letters[0]?.length].forEach((side, axis) => {
      sides[axis].value = side ? String(isDoubled(ruleset) ? (side + 1) >> 1 : side) : "";
    });
    brush.show(ruleset, position);
  }

  /** @param {Reply<"cgt/analyze">} analysis */
  function showResults(analysis) {
    const { position, moves } = analysis;
    const fields = question(ruleset.name, position);
    /** @param {string} side */
    const playAs = (side) =>
      link("values/play", { ruleset: ruleset.name, position, side, first: side });
    /** @type {Player[]} */
    const players = ["left", "right"];
    const both = players.map((player) =>
      moveList(player, moves[player], (choice) => goTo(choice.position), brush.board.preview),
    );
    fill(lists, card("Moves", h("div.both-players", {}, ...both)));
    fill(
      results,
      card(
        "Value",
        summary(analysis),
        row(
          linkButton("Play as Left", playAs("left")),
          linkButton("Play as Right", playAs("right")),
        ),
      ),
      card(
        "Thermograph",
        picture(analysis.picture, `Thermograph, with temperature ${analysis.temperature}`),
      ),
      card(
        "",
        ...["board", "thermograph", "tree"].map((draw) =>
          downloads(draw, "cgt/analyze", { ...fields, draw }),
        ),
      ),
    );
  }

  const controls = row(
    labelled("Ruleset", rulesets),
    labelled("Rows", sides[0]),
    labelled("Columns", sides[1]),
    button("Clear", () => resize([])),
  );
  return {
    element: columns(
      [card("", controls, brush.palette, brush.board.element, typed.element, task.element)],
      [results],
      [lists, card("Rules", help)],
    ),
    show(query) {
      const { name, position, ...found } = chosen(about, query);
      // Text that only the server can read leaves the board as it is for now.
      const keepsBoard =
        found.ruleset === ruleset && letters.length > 0 && !lettersOf(ruleset, position);
      ruleset = found.ruleset;
      [rulesets.value, typed.input.value, help.textContent] = [
        ruleset.name,
        position,
        helpFor(ruleset),
      ];
      if (!keepsBoard) showBoard(position);
      task.run(async ({ ask }) => {
        const analysis = await ask("cgt/analyze", {
          ...question(name, position),
          picture: "svg",
          draw: "thermograph",
        });
        if (analysis.position !== position) showBoard(analysis.position);
        showResults(analysis);
      });
    },
  };
}
