// Watch a loop that places a periodic input for ever, a pair or a round of a chain at a time.

import { go, linkWith } from "../common/address.js";
import {
  button,
  card,
  columns,
  examples,
  labelled,
  numberInput,
  row,
  textForm,
} from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { downloads, figures, verdict } from "../common/results.js";
import { Task } from "../common/task.js";
import { chainFrames, drawField, heightOf, MOST_ROWS, pair } from "./field.js";

const EXAMPLES = ["AB,AC,BC", "AB,CD", "AB,CD,EA,BC,DE"];
const FRAME = 800;
const MOST_PANELS = 120;

/** The empty field, and then for each pair its chain and the settled field. @param {CycleAnswer} cycle */
function framesOf({ turns }) {
  const empty = ".".repeat(turns[0].field.split("|")[0].length);
  const frames = turns.flatMap(({ pair: letters, field, steps }, turn) => {
    const settled = {
      field,
      caption:
        steps.length > 0
          ? `The chain of ${steps.length} has settled`
          : `Pair ${turn + 1}, ${letters}, lands`,
    };
    return [...chainFrames(steps), settled].map((frame) => ({ ...frame, turn }));
  });
  return [{ field: empty, caption: "The empty field", turn: -1 }, ...frames];
}

/** @param {CycleAnswer} cycle */
function standing({ height, least, height_at_least: atLeast, lead_in: leadIn, loop }) {
  const claim = least
    ? verdict(`Height ${height}, for ever`, "It is proved that no play keeps lower.")
    : verdict(
        `At most height ${height}, for ever`,
        `That is only a bound: the least height is at least ${atLeast}.`,
      );
  return card(
    "",
    claim,
    figures([
      ["Pairs before the loop", String(leadIn.length)],
      ["Pairs in the loop", String(loop.length)],
    ]),
  );
}

/** @returns {View} */
export function loopView() {
  let [isRunning, step, following] = [false, 0, 0];
  /** @param {number} to @param {boolean} goesOn */
  function stepTo(to, goesOn) {
    isRunning = goesOn;
    go({ step: to }, { replace: true });
  }
  const back = button("Step back", () => stepTo(step - 1, false));
  const watch = button("Run", () => stepTo(isRunning ? step : following, !isRunning), {
    class: "primary",
  });
  const controls = row(
    back,
    watch,
    button("Step on", () => stepTo(following, false)),
  );
  const typed = textForm("Pairs, dealt round and round", "Solve", (pairs) => ({
    pairs,
    step: null,
  }));
  const widths = numberInput(1, 16, (width) => go({ width, pairs: typed.input.value, step: null }));
  const [suggestions, table, results] = [h("div"), h("div.stack.table"), h("div.stack")];
  const task = new Task([table, results], typed.input);
  typed.element.prepend(labelled("Width", widths));
  return {
    element: columns([card("", typed.element, task.element, suggestions, table)], [results]),
    show(query) {
      const fields = { pairs: query.get("pairs") ?? EXAMPLES[0], width: query.get("width") ?? "2" };
      isRunning &&= query.has("step");
      if (!isRunning) [typed.input.value, widths.value] = [fields.pairs, fields.width];
      if (!isRunning)
        fill(
          suggestions,
          examples(EXAMPLES, (pairs) => linkWith({ pairs, step: null })),
        );
      task.run(async ({ ask, wait }) => {
        const cycle = await ask("puyo/cycle", fields);
        const frames = framesOf(cycle);
        step = frames[Number(query.get("step"))] ? Number(query.get("step")) : 0;
        following =
          step + 1 < frames.length
            ? step + 1
            : frames.findIndex(({ turn }) => turn === cycle.lead_in.length);
        const { field, caption, turn } = frames[step];
        const height = Math.min(
          frames.reduce((most, frame) => Math.max(most, heightOf(frame.field)), 6),
          MOST_ROWS,
        );
        const well = h(
          "div.well",
          { "--across": frames[0].field.length, "--down": height },
          drawField(field, height),
        );
        const next = h(
          "div.next",
          {},
          h("span.muted", {}, "Next"),
          pair(cycle.turns[turn + 1 < cycle.turns.length ? turn + 1 : cycle.lead_in.length].pair),
        );
        back.toggleAttribute("disabled", step === 0);
        watch.textContent = isRunning ? "Pause" : "Run";
        fill(
          table,
          h("div.machine", {}, well, next),
          h("p.caption", { role: !isRunning && "status" }, caption),
          controls,
        );
        const panels = cycle.turns.slice(0, MOST_PANELS).map((one, index) => {
          const onclick = () =>
            stepTo(
              frames.findIndex((frame) => frame.turn === index),
              false,
            );
          const attributes = {
            type: "button",
            "data-key": index,
            "aria-label": `Pair ${index + 1}, ${one.pair}`,
            "aria-pressed": String(index === turn),
            onclick,
          };
          return h(
            "li",
            {},
            h(
              "button.panel",
              attributes,
              drawField(one.field, cycle.height),
              h("span.muted", {}, one.pair + (one.steps.length ? "!" : "")),
            ),
          );
        });
        const [leadIn, loop] = [
          panels.slice(0, cycle.lead_in.length),
          panels.slice(cycle.lead_in.length),
        ];
        fill(
          results,
          standing(cycle),
          leadIn.length > 0 && card("Before the loop", h("ol.strip", {}, ...leadIn)),
          card(
            "The loop",
            h("ol.strip", {}, ...loop),
            h("p.muted", {}, "The field after each pair. “!” marks a chain."),
            downloads("loop", "puyo/cycle", fields),
          ),
        );
        if (!isRunning) return;
        await wait(FRAME);
        stepTo(following, true);
      });
    },
  };
}
