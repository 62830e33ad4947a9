// A take-and-break game: its nim-values with their plot and period, and how to win a sum of heaps.

import { go } from "../common/address.js";
import { button, card, examples, row } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { downloads, proofDownload } from "../common/downloads.js";
import { menu, numberField, options, textField } from "../common/fields.js";
import { Layout } from "../common/layout.js";
import { badge, figures, moveLine, moveList, picture, remark, verdict } from "../common/results.js";
import { Task } from "../common/task.js";
import { counted, grouped } from "../common/words.js";
import { OUTCOMES } from "./analysis.js";

const FIRST_HEAPS = 300;
const MOST_HEAPS = 1_000_000;
const MOST_LISTED = 100;
const EXAMPLES = {
  Kayles: "0.77",
  "Dawson’s chess": "0.137",
  "Grundy’s game": "grundy",
  0.16: "0.16",
  "Take 2, 3 or 7": "subtraction:2,3,7",
};
const RULES =
  "A move takes counters from one heap. In a code such as `0.137`, digit k after the point says what may be left when k are taken: add 1 for nothing, 2 for one heap and 4 for two heaps. When the last to move wins, a heap plays like a Nim heap whose size is its nim-value, so a sum is lost for the player to move if the XOR of those is 0.";
const MISERE =
  "In misère play the nim-values and their period do not decide the winner. The genus is the nim-value, and after it the misère values with 0, 1, 2… more Nim heaps of two; the player to move loses if the first of those is 0.";

/** @param {Heaps} heaps */
function standing({ period, preperiod, computed }) {
  if (period !== null)
    return verdict(
      `Period ${grouped(period)}`,
      `It is proved that the nim-values repeat for ever, from heap ${grouped(preperiod ?? 0)} on.`,
    );
  return verdict(
    "No period is proved yet",
    `That is after ${counted(computed.heaps, "heap")}. One may still come.`,
    row(button("Look for a period", () => go({ period: "1" }))),
  );
}

/** @param {number[]} values */
function valueTable(values) {
  const cells = values
    .slice(0, MOST_LISTED)
    .map((value, heap) =>
      h(
        "div",
        { class: value === 0 && "zero" },
        h("dt", {}, String(heap)),
        h("dd", {}, String(value)),
      ),
    );
  return card("The first heaps and their nim-values", h("dl.nim-values", {}, ...cells));
}

/** @param {string} position @param {Heaps} sum */
function sumVerdict(
  position,
  { outcome, value, genus, winning_moves: moves, more_moves: hasMore },
) {
  const heaps = (position.normalize("NFKC").match(/\d+/g) ?? []).map(Number);
  const lines = (moves ?? []).map(({ heap, take, leaves }) => {
    const after = heaps.toSpliced(heaps.indexOf(heap), 1, ...leaves);
    const play = () => go({ heaps: after.join(",") || "0" });
    const words = h("span.muted.grows", {}, `take ${grouped(take)}`);
    return moveLine(
      `${heap} → ${leaves.join(" + ") || 0}`,
      play,
      () => {},
      words,
      badge("win", "wins"),
    );
  });
  return [
    verdict(
      outcome && OUTCOMES[outcome],
      genus ? `The genus is \`${genus.text}\`.` : `The nim-value is ${value}.`,
    ),
    genus && remark(MISERE),
    lines.length > 0 && moveList("Winning moves", lines),
    hasMore && remark("There are more winning moves than these."),
  ];
}

/** @returns {View} */
export function heapsView() {
  let code = "";
  let isMisere = false;
  let asked = "";
  let askedSum = "";
  const lasts = numberField("Heaps up to", 1, MOST_HEAPS, (to) => go({ to, period: null }));
  const typed = textField(
    "Game",
    "Set",
    async (text, { ask }) => {
      await ask("cgt/heaps", { code: text, to: 0 });
      return { code: text, period: null };
    },
    { before: [lasts.element] },
  );
  const plays = menu(
    "Last to move",
    options([
      ["", "Wins"],
      ["1", "Loses (misère)"],
    ]),
    (misere) => go({ misere }),
  );
  const sums = textField(
    "Heaps",
    "Solve",
    async (heaps, { ask }) => {
      await ask("cgt/heaps", { code, position: heaps, misere: isMisere });
      return { heaps };
    },
    { before: [plays.element] },
  );
  const suggestions = examples(
    Object.fromEntries(
      Object.entries(EXAMPLES).map(([name, text]) => [name, { code: text, period: null }]),
    ),
  );
  const plot = h("div.plot");
  const values = h("div.stack");
  const solved = h("div.stack");
  const sumTask = new Task([solved]);
  const sumCard = card("Who wins a sum", sums.element, sumTask.element, solved);
  const layout = new Layout({
    stage: [typed.element, suggestions, plot],
    below: [values, card("Rules", remark(RULES))],
    outputs: [plot, values],
  });
  return {
    element: layout.element,
    show(query) {
      code = query.get("code") ?? EXAMPLES.Kayles;
      isMisere = query.has("misere");
      const to = query.get("to") ?? FIRST_HEAPS;
      const fields = query.has("period") ? { code } : { code, to: String(to) };
      const position = query.get("heaps") ?? "4,5,9";
      const sum = `${position} ${isMisere}`;
      const fewer = query.has("period")
        ? button("Stop looking", () => go({ period: null }))
        : undefined;
      typed.show(code);
      lasts.show(to);
      plays.show(isMisere ? "1" : "");
      sums.show(position);
      /** @param {Steps} steps */
      async function showValues({ ask }) {
        const heaps = await ask("cgt/heaps", { ...fields, picture: "svg" });
        fill(plot, picture(heaps.picture, "The nim-values, plotted against the size of the heap"));
        fill(values, valueTable(heaps.values));
        layout.show(
          standing(heaps),
          sumCard,
          card(
            "",
            figures([
              ["Code", heaps.code],
              ["Largest value", grouped(heaps.computed.largest)],
              ["First at heap", grouped(heaps.computed.largest_at)],
            ]),
            downloads("plot", "cgt/heaps", fields),
            heaps.period !== null && proofDownload("cgt/heaps", { code }),
          ),
        );
      }
      // A change to the sum alone does not repeat a search that has failed.
      if (JSON.stringify(fields) !== asked || sum === askedSum)
        layout.run(showValues, { question: code, instead: fewer });
      asked = JSON.stringify(fields);
      askedSum = sum;
      sumTask.run(async ({ ask }) => {
        fill(
          solved,
          ...sumVerdict(position, await ask("cgt/heaps", { code, position, misere: isMisere })),
        );
      });
    },
  };
}
