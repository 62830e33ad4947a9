// Painting a board of cells: its size, the palette, strokes, and letters from the keyboard.

import { button, row, swatch } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { numberField } from "../common/fields.js";
import { notify } from "../common/notice.js";
import { onStrokes } from "../common/strokes.js";
import { grouped } from "../common/words.js";
import { Cells, sample, symbolName } from "./cells.js";
import { blank, fits, isDoubled, resized, textOf } from "./rulesets.js";
import { MOST_CELLS } from "./shapes.js";

const LONGEST_SIDE = 200;
/** Keys that paint a player's piece, whatever its letter is. @type {Record<string, Player | undefined>} */
const OWNERS = { l: "left", r: "right" };

export class Brush {
  #cells = new Cells();
  #palette = h("div.palette", { role: "group", "aria-label": "Paint with" });
  #rows = numberField("Rows", 1, LONGEST_SIDE, (rows) =>
    this.#resize(this.#spread(rows), this.#letters[0].length),
  );
  #columns = numberField("Columns", 1, LONGEST_SIDE, (columns) =>
    this.#resize(this.#letters.length, this.#spread(columns)),
  );
  controls = row(
    this.#rows.element,
    this.#columns.element,
    button("Clear", () => this.#clear()),
  );
  element = h("div.stack", {}, this.#palette, this.#cells.element);
  #ruleset;
  /** @type {string[][]} */
  #letters = [];
  #letter = "";
  #stroke = onStrokes(this.#cells.element, {
    chooseByKey: (key) => this.#chooseByKey(key),
    paint: (place) => this.#paint(place),
    onEdit: () => this.#onEdit(textOf(this.#letters)),
  });
  #onEdit;

  /** @param {Ruleset} ruleset @param {(position: string, loss?: string | false) => void} onEdit */
  constructor(ruleset, onEdit) {
    this.#ruleset = ruleset;
    this.#onEdit = onEdit;
  }

  /** @param {Ruleset} ruleset @param {string[][]} letters */
  show(ruleset, letters) {
    if (this.#stroke.isWet) return;
    const keepsLetter = ruleset === this.#ruleset && this.#letter;
    const marking = ruleset.symbols.find(({ letter }) => letter !== blank(ruleset, 0, 0));
    /** @param {number} cells */
    const side = (cells) => (isDoubled(ruleset) ? (cells + 1) >> 1 : cells);
    this.#ruleset = ruleset;
    this.#letters = letters;
    this.#rows.show(side(letters.length));
    this.#columns.show(side(letters[0].length));
    this.#choose(keepsLetter || (marking ?? ruleset.symbols[0]).letter);
    this.#cells.show(ruleset, letters);
  }

  /** The cells along a side that has so many squares or vertices. @param {number} side */
  #spread(side) {
    return isDoubled(this.#ruleset) ? 2 * side - 1 : side;
  }

  /** @param {(row: number, column: number) => boolean} isAmong */
  #isPainted(isAmong) {
    return this.#letters.some((line, y) =>
      line.some((letter, x) => isAmong(y, x) && letter !== blank(this.#ruleset, y, x)),
    );
  }

  /** @param {number} rows @param {number} columns */
  #resize(rows, columns) {
    if (rows * columns > MOST_CELLS) {
      notify(`A board of over ${grouped(MOST_CELLS)} cells cannot be painted.`);
      return this.show(this.#ruleset, this.#letters);
    }
    const cuts = this.#isPainted((y, x) => y >= rows || x >= columns);
    const letters = resized(this.#ruleset, this.#letters, rows, columns);
    this.#onEdit(textOf(letters), cuts && "Some painted cells were cut off.");
  }

  #clear() {
    const letters = resized(this.#ruleset, [], this.#letters.length, this.#letters[0].length);
    this.#onEdit(textOf(letters), this.#isPainted(() => true) && "The board was cleared.");
  }

  /** @param {string} key */
  #chooseByKey(key) {
    const { symbols } = this.#ruleset;
    const owner = OWNERS[key.toLowerCase()];
    const symbol =
      symbols.find(({ letter }) => letter === key) ??
      symbols.find(({ letter }) => letter.toLowerCase() === key.toLowerCase()) ??
      symbols.find(({ owners }) => owner && owners[0] === owner);
    if (symbol) this.#choose(symbol.letter);
    return Boolean(symbol);
  }

  /** @param {string} chosen */
  #choose(chosen) {
    this.#letter = chosen;
    const swatches = this.#ruleset.symbols.map((symbol) => {
      const choose = () => this.#choose(symbol.letter);
      const element = swatch(
        symbol.letter,
        symbol.letter === chosen,
        choose,
        sample(this.#ruleset, symbol),
        symbolName(symbol),
      );
      element.title = `Key: ${symbol.letter}`;
      return element;
    });
    fill(this.#palette, ...swatches);
  }

  /** @param {string} place */
  #paint(place) {
    const cell = this.#cells.at.get(place);
    const symbol = this.#ruleset.symbols.find(({ letter }) => letter === this.#letter);
    if (!cell || !symbol || cell.symbol === symbol || !fits(symbol, cell.row, cell.column))
      return false;
    this.#letters[cell.row][cell.column] = symbol.letter;
    this.#cells.show(this.#ruleset, this.#letters);
    return true;
  }
}
