// Painting the real game's field, of 6 columns and 13 rows.

import { swatch } from "../common/controls.js";
import { fill, h, placeOf } from "../common/dom.js";
import { Grid, gridCell } from "../common/grid.js";
import { onStrokes } from "../common/strokes.js";
import { puyo } from "./field.js";

const COLUMNS = 6;
const ROWS = 13;
/** @type {Record<string, string>} */
const NAMES = {
  R: "Red",
  G: "Green",
  B: "Blue",
  Y: "Yellow",
  P: "Purple",
  "#": "Nuisance",
  ".": "Empty",
};

export class Painter {
  #grid = new Grid("Field");
  #palette = h("div.palette", { role: "group", "aria-label": "Paint with" });
  element = h("div.painter", {}, this.#grid.element, this.#palette);
  /** From the top. @type {string[][]} */
  #rows = [];
  #symbol = "R";
  /** Whether a stroke has changed the field, and has not ended. */
  #isWet = false;
  #onEdit;

  /** @param {(field: string) => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
    const { element } = this.#grid;
    onStrokes(
      element,
      (place) => this.#paint(place),
      () => this.#finish(),
    );
    element.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, target }) => {
      if (!(key.toUpperCase() in NAMES) || ctrlKey || metaKey || altKey) return;
      this.#choose(key.toUpperCase());
      this.#paint(placeOf(target) ?? "");
      this.#finish();
    });
    this.#choose(this.#symbol);
    this.show(".".repeat(COLUMNS));
  }

  /** Whether the field is in plain form, and so could be shown. @param {string} field */
  show(field) {
    const rows = field.split("|");
    const isPlain = rows.length <= ROWS && rows.every((row) => /^[A-Z#.]{6}$/.test(row));
    if (!isPlain || this.#isWet) return isPlain;
    const empty = Array(ROWS - rows.length).fill(".".repeat(COLUMNS));
    this.#rows = [...empty, ...rows].map((row) => [...row]);
    this.#draw();
    return true;
  }

  #draw() {
    const cells = this.#rows.map((line, row) =>
      line.map((symbol, column) => {
        const label = `Column ${column + 1}, row ${ROWS - row}: ${NAMES[symbol] ?? symbol}`;
        return gridCell(
          `${column + 1}-${ROWS - row}`,
          label,
          { class: row === 0 && "hidden-row" },
          symbol !== "." && puyo(symbol),
        );
      }),
    );
    const across = cells[0].map((_, column) => String(column + 1));
    this.#grid.show(
      cells,
      across,
      cells.map((_, row) => String(ROWS - row)),
    );
  }

  /** @param {string} chosen */
  #choose(chosen) {
    this.#symbol = chosen;
    const swatches = Object.entries(NAMES).map(([symbol, name]) => {
      const face = h(
        "span",
        { "aria-hidden": "true" },
        symbol === "." ? h("span.ball.none") : puyo(symbol),
      );
      return swatch(symbol, symbol === chosen, () => this.#choose(symbol), face, name);
    });
    fill(this.#palette, ...swatches);
  }

  /** @param {string} place */
  #paint(place) {
    const [column, height] = place.split("-").map(Number);
    const line = this.#rows[ROWS - height];
    if (!line || line[column - 1] === this.#symbol) return;
    line[column - 1] = this.#symbol;
    this.#isWet = true;
    this.#draw();
  }

  #finish() {
    if (!this.#isWet) return;
    this.#isWet = false;
    const rows = this.#rows.map((line) => line.join(""));
    const top = rows.findIndex((row) => /[^.]/.test(row));
    this.#onEdit(rows.slice(top < 0 ? -1 : top).join("|"));
  }
}
