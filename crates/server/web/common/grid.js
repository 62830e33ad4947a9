// A board of buttons with its coordinates. It is one stop for Tab, and the arrow keys move within it.

import { fill, h } from "./dom.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {string} place @param {string} label @param {import("./dom.js").Attributes} attributes @param {Child[]} children */
export function gridCell(place, label, attributes, ...children) {
  const own = { type: "button", role: "gridcell", tabindex: -1, "aria-label": label };
  return h(
    "button.cell",
    { ...own, "data-place": place, "data-key": place, ...attributes },
    ...children,
  );
}

export class Grid {
  /** @type {HTMLElement[][]} */
  #cells = [];
  #stop = [0, 0];

  /** @param {string} label */
  constructor(label) {
    this.element = h("div.grid", { role: "grid", "aria-label": label, "data-home": true });
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    this.element.addEventListener("focusin", ({ target }) => {
      const row = this.#cells.findIndex((cells) => cells.some((cell) => cell === target));
      if (row >= 0)
        this.#moveStop(
          row,
          this.#cells[row].findIndex((cell) => cell === target),
        );
    });
  }

  /**
   * @param {HTMLElement[][]} cells @param {string[]} across the columns' names @param {string[]} down the rows' names
   * @param {(index: number) => number} size of a row or column, in cells
   */
  show(cells, across, down, size = () => 1) {
    this.#cells = cells;
    for (const [axis, names] of Object.entries({ across, down })) {
      const sizes = names.map((_, index) => size(index));
      this.element.style.setProperty(`--${axis}`, String(sizes.reduce((sum, one) => sum + one, 0)));
      this.element.style.setProperty(
        `--tracks-${axis}`,
        sizes.map((one) => `calc(var(--cell) * ${one})`).join(" "),
      );
    }
    /** @param {string} text */
    const name = (text) => h("span.coordinate", { "aria-hidden": "true" }, text);
    this.#moveStop(
      Math.min(this.#stop[0], down.length - 1),
      Math.min(this.#stop[1], across.length - 1),
    );
    fill(
      this.element,
      ...["", ...across].map(name),
      ...cells.map((row, y) => h("div.contents", { role: "row" }, name(down[y]), ...row)),
    );
  }

  /** Outlines these places and no others. @param {string[]} places */
  preview(places) {
    for (const cell of this.#cells.flat())
      cell.classList.toggle("previewed", places.includes(cell.dataset.place ?? ""));
  }

  /** @param {number} row @param {number} column */
  #moveStop(row, column) {
    this.#cells[this.#stop[0]]?.[this.#stop[1]]?.setAttribute("tabindex", "-1");
    this.#stop = [row, column];
    this.#cells[row][column].setAttribute("tabindex", "0");
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const step = ARROWS[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    this.#cells[this.#stop[0] + step[0]]?.[this.#stop[1] + step[1]]?.focus();
  }
}
