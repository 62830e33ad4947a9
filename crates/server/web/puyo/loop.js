// Watch a loop that places a periodic input for ever, a pair or a round of a chain at a time.

import { go } from "../common/address.js";
import { button, card, enable, examples, row, stepButton } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { downloads } from "../common/downloads.js";
import { numberField, textField } from "../common/fields.js";
import { Layout } from "../common/layout.js";
import { remark, verdict } from "../common/results.js";
import { counted } from "../common/words.js";
import { chainFrames, drawField, heightOf, pair } from "./field.js";

const EXAMPLES = ["AB,AC,BC", "AB,CD", "AB,CD,EA,BC,DE"];
const FRAME = 800;
const MOST_PANELS = 120;

/** The empty field, and then for each pair its chain and the settled field. @param {CycleAnswer} cycle */
function framesOf({ turns, lead_in: leadIn }) {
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
  const beginning = leadIn.length > 0 ? `as it was after pair ${leadIn.length}` : "empty";
  frames[frames.length - 1].caption += `. The field is ${beginning} again, so the loop repeats`;
  return [{ field: empty, caption: "The empty field", turn: -1 }, ...frames];
}

/** @param {CycleAnswer} cycle */
function standing({ height, least, height_at_least: atLeast }) {
  if (least) return verdict(`Height ${height}, for ever`, "It is proved that no play keeps lower.");
  return verdict(
    `At most height ${height}, for ever`,
    `That is only a bound: the least height is at least ${atLeast}.`,
  );
}

/** The field after each pair, as a button. @param {CycleAnswer} cycle @param {number} shown @param {(turn: number) => void} choose */
function panels({ turns, height }, shown, choose) {
  return turns.slice(0, MOST_PANELS).map(({ pair: letters, field, steps }, turn) => {
    const attributes = {
      type: "button",
      "data-key": turn,
      "aria-label": `Pair ${turn + 1}, ${letters}`,
      "aria-pressed": String(turn === shown),
      onclick: () => choose(turn),
    };
    const caption = h("span.muted", {}, letters + (steps.length ? "!" : ""));
    return h("li", {}, h("button.panel", attributes, drawField(field, height), caption));
  });
}

/** @returns {View} */
export function loopView() {
  let isRunning = false;
  let step = 0;
  let following = 0;
  let width = "";
  /** @param {number} to @param {boolean} goesOn */
  function stepTo(to, goesOn) {
    isRunning = goesOn;
    go({ step: to }, { replace: true });
  }
  const back = stepButton("Step back", () => stepTo(step - 1, false));
  const watch = button("Run", () => stepTo(isRunning ? step : following, !isRunning), {
    class: "primary",
  });
  const controls = row(
    back,
    watch,
    stepButton("Step on", () => stepTo(following, false)),
  );
  const widths = numberField("Width", 1, 16, (value) => go({ width: value, step: null }));
  /** @param {string} pairs @param {Steps} steps */
  async function read(pairs, { ask }) {
    await ask("puyo/cycle", { pairs, width });
    return { pairs, step: null };
  }
  const typed = textField("Pairs, dealt round and round", "Solve", read, {
    before: [widths.element],
  });
  const suggestions = examples(
    Object.fromEntries(EXAMPLES.map((pairs) => [pairs, { pairs, step: null }])),
  );
  const table = h("div.stack.table");
  const layout = new Layout({ stage: [typed.element, suggestions, table], outputs: [table] });
  return {
    element: layout.element,
    show(query) {
      width = query.get("width") ?? "2";
      const fields = { pairs: query.get("pairs") ?? EXAMPLES[0], width };
      isRunning &&= query.has("step");
      typed.show(fields.pairs);
      widths.show(width);
      layout.run(async ({ ask, wait }) => {
        const cycle = await ask("puyo/cycle", fields);
        const frames = framesOf(cycle);
        const leadIn = cycle.lead_in.length;
        /** @param {number} wanted */
        const firstFrameOf = (wanted) => frames.findIndex((frame) => frame.turn === wanted);
        step = frames[Number(query.get("step"))] ? Number(query.get("step")) : 0;
        following = step + 1 < frames.length ? step + 1 : firstFrameOf(leadIn);
        const { field, caption, turn } = frames[step];
        const height = frames.reduce((most, frame) => Math.max(most, heightOf(frame.field)), 6);
        const well = h(
          "div.well",
          { "--across": frames[0].field.length, "--down": height },
          drawField(field, height),
        );
        const coming = cycle.turns[turn + 1] ?? cycle.turns[leadIn];
        const next = h("div.next", {}, h("span.muted", {}, "Next"), pair(coming.pair));
        enable(back, step > 0);
        watch.textContent = isRunning ? "Pause" : "Run";
        fill(
          table,
          h("div.machine", {}, well, next),
          controls,
          h("p.caption", { role: !isRunning && "status" }, caption),
        );
        const all = panels(cycle, turn, (chosen) => stepTo(firstFrameOf(chosen), false));
        layout.show(
          standing(cycle),
          leadIn > 0 &&
            card(
              `${counted(leadIn, "pair")} before the loop`,
              h("ol.strip", {}, ...all.slice(0, leadIn)),
            ),
          card(
            `A loop of ${counted(cycle.loop.length, "pair")}`,
            h("ol.strip", {}, ...all.slice(leadIn)),
            remark("The field after each pair. “!” marks a chain."),
            cycle.turns.length > MOST_PANELS &&
              remark(`Only the first ${MOST_PANELS} pairs are shown here.`),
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
