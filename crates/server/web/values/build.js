// Type a value, and get a board that has it.

import { go, link, linkWith } from "../common/address.js";
import {
  card,
  columns,
  examples,
  labelled,
  linkButton,
  row,
  select,
  textForm,
} from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { downloads, verdict } from "../common/results.js";
import { Task } from "../common/task.js";
import { counted } from "../common/words.js";
import { valueText } from "./analysis.js";
import { Board } from "./board.js";
import { chosen, rulesetOptions } from "./rulesets.js";

/**
 * The rulesets in which every value has a board, and what their boards are made of.
 * @type {Record<string, [string, string]>}
 */
const UNIVERSAL = {
  tiles: ["tile", "tiles"],
  lattice: ["vertex", "vertices"],
  "lattice-original": ["vertex", "vertices"],
  door: ["room", "rooms"],
};
const EXAMPLES = ["{1|0,*}", "3/4", "^*", "*3", "+-1", "Tiny(2)", "{2||1|-1}"];
const LONGEST_LINKED = 4000;

/** @param {About} about @returns {View} */
export function buildView(about) {
  const typed = textForm("Value", "Build", (value) => ({ value, position: null }));
  const universal = about.rulesets.filter(({ name }) => name in UNIVERSAL);
  const rulesets = select(rulesetOptions(universal), (ruleset) =>
    go({ ruleset, value: typed.input.value, position: null }),
  );
  const [board, shown, suggestions, results] = [new Board(), h("div"), h("div"), h("div.stack")];
  const task = new Task([shown, results], typed.input);
  typed.element.prepend(labelled("Ruleset", rulesets));
  return {
    element: columns([card("", typed.element, task.element, suggestions, shown)], [results]),
    show(query) {
      const asked = chosen(about, query).ruleset;
      const ruleset = asked.name in UNIVERSAL ? asked : about.rulesets[0];
      const fields = { value: query.get("value") ?? EXAMPLES[0], ruleset: ruleset.name };
      [typed.input.value, rulesets.value] = [fields.value, fields.ruleset];
      fill(
        suggestions,
        examples(EXAMPLES, (value) => linkWith({ value, position: null })),
      );
      task.run(async ({ ask }) => {
        const { value, position, tiles, notes = [] } = await ask("cgt/construct", fields);
        const opened = { ruleset: ruleset.name, position };
        board.show(ruleset, position);
        fill(shown, board.element);
        fill(
          results,
          card(
            "Value",
            verdict(
              valueText(value),
              `This board has one token and ${counted(tiles, ...UNIVERSAL[ruleset.name])}, and is built to have exactly that value.`,
              ...notes,
            ),
            position.length <= LONGEST_LINKED &&
              row(
                linkButton("Analyse it", link("values/paint", opened)),
                linkButton("Play it", link("values/play", opened)),
              ),
          ),
          card("", downloads("board", "cgt/construct", fields)),
        );
      });
    },
  };
}
