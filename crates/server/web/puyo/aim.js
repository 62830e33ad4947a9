// The falling pair above the field, which the player moves, turns and drops.

import { button, row, stepButton } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { puyo } from "./field.js";

export class Aim {
  /** It stands above the field. */
  element = h("div.aim", { role: "img" });
  #width = 1;
  #pair = "";
  #column = 1;
  /** Quarter turns: upright at 0 and 2, and with the colours exchanged at 2 and 3. */
  #turns = 0;
  /** @type {((move: string) => void) | null} */
  #play = null;

  /** @type {Record<string, (() => void) | undefined>} */
  keys = {
    ArrowLeft: () => this.moveTo(this.#column - 1),
    ArrowRight: () => this.moveTo(this.#column + 1),
    ArrowUp: () => this.#turn(),
    ArrowDown: () => this.drop(),
    Enter: () => this.drop(),
  };

  buttons = row(
    stepButton("←", () => this.moveTo(this.#column - 1), { "aria-label": "Move left" }),
    stepButton("Turn", () => this.#turn()),
    stepButton("→", () => this.moveTo(this.#column + 1), { "aria-label": "Move right" }),
    button("Drop", () => this.drop(), { class: "primary" }),
  );

  /** @param {number} width @param {string} pair @param {(move: string) => void} play */
  show(width, pair, play) {
    this.#width = width;
    this.#pair = pair;
    this.#play = play;
    this.moveTo(this.#column);
  }

  /** Until the next pair is shown, none can be dropped. */
  freeze() {
    this.#play = null;
  }

  drop() {
    const { colors, columns } = this.#placement();
    this.#play?.(`${colors} ${[...new Set(columns)].join(" ")}`);
  }

  /** @param {number} column */
  moveTo(column) {
    if (this.#width === 1 && this.#turns % 2) this.#turns = (this.#turns + 1) % 4;
    this.#column = Math.max(1, Math.min(column, this.#width - (this.#turns % 2)));
    const { colors, columns } = this.#placement();
    const isUpright = columns[0] === columns[1];
    const slots = [...colors].map((color, index) =>
      h("span.slot", { "--x": columns[index], "--y": isUpright ? 2 - index : 2 }, puyo(color)),
    );
    const where = isUpright
      ? `${colors[0]} below ${colors[1]} in column ${columns[0]}`
      : `${colors[0]} in column ${columns[0]}, ${colors[1]} in column ${columns[1]}`;
    this.element.setAttribute("aria-label", `Falling: ${where}`);
    fill(this.element, ...slots);
  }

  #turn() {
    this.#turns = (this.#turns + 1) % 4;
    this.moveTo(this.#column);
  }

  /** The first colour is below, or on the left. */
  #placement() {
    const colors = this.#turns < 2 ? this.#pair : [...this.#pair].reverse().join("");
    return { colors, columns: [this.#column, this.#column + (this.#turns % 2)] };
  }
}
