// The heap of a partizan subtraction game: its counters, and the inputs that state it.

import { row } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { labelled, textInput } from "../common/fields.js";
import { notify } from "../common/notice.js";
import { counted } from "../common/words.js";
import { marked } from "./marks.js";

/** @typedef {import("./shapes.js").Heap} Heap */

const MOST_COUNTERS = 120;

/** A move is a button, whose place is the number that it takes. @param {Heap} heap @param {import("./marks.js").Marks} marks */
export function drawHeap({ left, right, size }, marks = {}) {
  const count = Number(size);
  const counters = Array.from({ length: count <= MOST_COUNTERS ? count : 0 }, () =>
    h("span.counter"),
  );
  const takes = [...(marks.hints?.keys() ?? [])].sort((one, other) => Number(one) - Number(other));
  const buttons = takes.map((place) => {
    const { words, mark } = marked(place, marks);
    const attributes = { type: "button", "data-place": place, "data-key": `take ${place}` };
    return h(
      "button.button.take",
      { ...attributes, "aria-label": `Take ${place}${words}` },
      `Take ${place}`,
      mark,
    );
  });
  /** @param {string} set */
  const listed = (set) => set.replaceAll(",", ", ") || "nothing";
  return h(
    "div.heap",
    { "data-zone": "heap" },
    h("div.counters", {}, ...counters),
    h(
      "p",
      {},
      `${counted(count, "counter")}. Left may take ${listed(left)}; Right may take ${listed(right)}.`,
    ),
    row(...buttons),
  );
}

export class HeapEditor {
  #inputs = [0, 1, 2].map(() => textInput("input", { type: "text", size: 8, class: "short" }));
  controls = row(
    ...["Left takes", "Right takes", "Heap"].map((label, index) =>
      labelled(label, this.#inputs[index]),
    ),
  );
  element = h("div");

  /** @param {(position: string) => void} onEdit */
  constructor(onEdit) {
    this.controls.addEventListener("change", () => {
      const lists = this.#inputs.map(({ value }) =>
        value
          .normalize("NFKC")
          .split(/[\s,]+/)
          .filter(Boolean),
      );
      if (lists.flat().every((number) => /^\d+$/.test(number)) && lists[2].length === 1)
        return onEdit(lists.join(";"));
      notify(
        "Give whole numbers: any number of them for each player, as in 1,3, and one for the heap.",
      );
      for (const input of this.#inputs) input.value = input.defaultValue;
    });
  }

  /** @param {Heap} heap */
  show(heap) {
    [heap.left, heap.right, heap.size].forEach((text, index) => {
      // What is being typed stays, unless the position has changed it.
      const input = this.#inputs[index];
      if (input !== document.activeElement || input.defaultValue !== text) input.value = text;
      input.defaultValue = text;
    });
    fill(this.element, drawHeap(heap));
  }
}
