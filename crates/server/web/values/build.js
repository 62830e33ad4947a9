// Type a value, and get a board that has it.

import { go, link } from "../common/address.js";
import { limits } from "../common/api.js";
import { card, examples, linkButton, row } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { downloads, proofDownload } from "../common/downloads.js";
import { textField } from "../common/fields.js";
import { Layout } from "../common/layout.js";
import { remark, verdict } from "../common/results.js";
import { handOver } from "../common/tabs.js";
import { counted } from "../common/words.js";
import { Board, standIn } from "./board.js";
import { notation, valueText } from "./notation.js";
import { chosen, rulesetMenu } from "./rulesets.js";

/** The rulesets in which every value has a board. */
const UNIVERSAL = ["tiles", "lattice", "lattice-original", "door", "konane"];
const EXAMPLES = ["{1|0,*}", "3/4", "^*", "*2", "+-1", "Tiny(2)", "{2||1|-1}"];

/** @param {About} about @returns {View} */
export function buildView(about) {
  const universal = about.rulesets.filter(({ name }) => UNIVERSAL.includes(name));
  let [ruleset] = universal;
  const rulesets = rulesetMenu(universal, (name) => go({ ruleset: name }));
  /** @param {string} value @param {Steps} steps */
  async function read(value, { ask }) {
    await ask("cgt/construct", { value, ruleset: ruleset.name });
    return { value };
  }
  const typed = textField("Value", "Build", read, { before: [rulesets.element] });
  const suggestions = examples(Object.fromEntries(EXAMPLES.map((value) => [value, { value }])));
  const board = new Board();
  const shown = h("div.stack");
  const layout = new Layout({ stage: [typed.element, suggestions, shown], outputs: [shown] });
  return {
    element: layout.element,
    show(query) {
      const asked = chosen(about, query).ruleset;
      ruleset = universal.includes(asked) ? asked : universal[0];
      const fields = { value: query.get("value") ?? EXAMPLES[0], ruleset: ruleset.name };
      typed.show(fields.value);
      rulesets.show(ruleset.name);
      layout.run(async (steps) => {
        const {
          value,
          position,
          rows,
          columns,
          notes = [],
        } = await steps.ask("cgt/construct", fields);
        const opened = { ruleset: ruleset.name, position };
        const canBeSent = position.length < limits.request_bytes / 2;
        if (canBeSent) handOver(opened);
        if (board.show(ruleset, position)) fill(shown, board.element);
        else if (canBeSent) fill(shown, ...(await standIn(steps, ruleset.name, position)));
        else fill(shown, remark("This board is too large to show here."));
        const size = `${counted(rows, "row")} and ${counted(columns, "column")}`;
        layout.show(
          verdict(
            valueText(value),
            `This board of ${size} is built to have exactly that value.`,
            ...notes,
          ),
          canBeSent
            ? row(
                linkButton("Analyse it", link("values/paint", opened)),
                linkButton("Play it", link("values/play", opened)),
              )
            : remark(
                "It is too large to analyse or play here. `hissho cgt construct --check` evaluates it.",
              ),
          notation(value),
          card(
            "",
            downloads("board", "cgt/construct", fields),
            proofDownload("cgt/construct", fields),
          ),
        );
      });
    },
  };
}
