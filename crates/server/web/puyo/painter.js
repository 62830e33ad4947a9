// Painting the real game's field, of 6 columns and 13 rows.

import { swatch } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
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
  #stroke;

  /** @param {(field: string) => void} onEdit */
  constructor(onEdit) {
    this.#stroke = onStrokes(this.#grid.element, {
      chooseByKey: (key) => this.#chooseByKey(key),
      paint: (place) => this.#paint(place),
      onEdit: () => onEdit(this.#text()),
    });
    this.#choose(this.#symbol);
    this.show(".".repeat(COLUMNS));
  }

  /** Whether the field is in plain form, and so could be shown. @param {string} field */
  show(field) {
    const rows = field.split("|");
    const isPlain = rows.length <= ROWS && rows.every((row) => /^[A-Z#.]{6}$/.test(row));
    if (!isPlain || this.#stroke.isWet) return isPlain;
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

  /** @param {string} key */
  #chooseByKey(key) {
    const isSymbol = key.toUpperCase() in NAMES;
    if (isSymbol) this.#choose(key.toUpperCase());
    return isSymbol;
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
    if (!line || line[column - 1] === this.#symbol) return false;
    line[column - 1] = this.#symbol;
    this.#draw();
    return true;
  }

  /** The field without its empty top rows. */
  #text() {
    const rows = this.#rows.map((line) => line.join(""));
    const top = rows.findIndex((row) => /[^.]/.test(row));
    return rows.slice(top < 0 ? -1 : top).join("|");
  }
}
