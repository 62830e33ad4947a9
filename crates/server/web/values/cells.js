// A board of cells for any ruleset, drawn from the looks of its symbols.

import { h } from "../common/dom.js";
import { Grid, gridCell } from "../common/grid.js";
import { capitalized } from "../common/words.js";
import { marked } from "./marks.js";
import { isDoubled } from "./rulesets.js";

/** The width of an edge beside that of a vertex. */
const EDGE = 0.56;

/** @param {number} column @returns {string} */
function columnName(column) {
  return (
    (column >= 26 ? columnName(Math.floor(column / 26) - 1) : "") +
    String.fromCharCode(97 + (column % 26))
  );
}

/** The squares in a move's name, such as `a1-b1xc1`. @param {string} name */
export const squaresOf = (name) => name.replace(/(\d)x/, "$1-").split("-");

/** @param {CellSymbol} symbol */
export function symbolName({ look, owners }) {
  const [owner, behind] = owners.map(capitalized);
  if (behind && behind !== owner) return `${owner}–${behind} door`;
  if (owner) return `${owner} ${look}`;
  return (
    { tile: "Green tile", edge: "Dotted edge", gap: "Nothing" }[/** @type {string} */ (look)] ??
    capitalized(look)
  );
}

/** @param {Ruleset} ruleset @param {CellSymbol} symbol @param {number} row @param {number} column */
function face(ruleset, { letter, look, owners }, row, column) {
  const style = !isDoubled(ruleset)
    ? "squares"
    : ruleset.symbols.some((symbol) => symbol.look === "door")
      ? "rooms"
      : "lattice";
  const at =
    style === "squares"
      ? null
      : ["vertex", "across", "down", "corner"][(row % 2) * 2 + (column % 2)];
  const stone = "xo".includes(letter) ? owners[0]?.[0] : letter;
  const text = look === "tile" ? letter : look === "stone" ? stone : "";
  return h(
    `span.face.${style}`,
    { "data-look": look, "data-at": at, "data-owner": owners[0], "data-behind": owners[1] },
    h("span", {}, text?.toUpperCase()),
  );
}

/** A symbol on its own, as in a palette. @param {Ruleset} ruleset @param {CellSymbol} symbol */
export const sample = (ruleset, symbol) =>
  h(
    "span.sample",
    { "aria-hidden": "true" },
    face(ruleset, symbol, 0, symbol.only === "edge" ? 1 : 0),
  );

export class Cells {
  #grid = new Grid("Board");
  element = h("div.board", {}, this.#grid.element);
  /** The cells by their places. Those of squares are their names. @type {Map<string, {row: number, column: number, symbol: CellSymbol}>} */
  at = new Map();

  /** @param {Ruleset} ruleset @param {string[][]} letters @param {import("./marks.js").Marks} marks */
  show(ruleset, letters, marks = {}) {
    const spacing = isDoubled(ruleset) ? 2 : 1;
    const across = letters[0].map((_, column) =>
      column % spacing ? "" : columnName(column / spacing),
    );
    const down = letters.map((_, row) => (row % spacing ? "" : String(row / spacing + 1)));
    /** @param {number} row @param {number} column */
    const square = (row, column) =>
      across[column - (column % spacing)] + down[row - (row % spacing)];
    /** @param {string} letter @param {number} row @param {number} column */
    const cell = (letter, row, column) => {
      const beyond = square(row + (row % spacing), column + (column % spacing));
      const place = [...new Set([square(row, column), beyond])].join("–");
      const symbol = /** @type {CellSymbol} */ (
        ruleset.symbols.find((other) => other.letter === letter)
      );
      const { words, attributes, mark } = marked(place, marks);
      this.at.set(place, { row, column, symbol });
      const label = `${place}: ${symbolName(symbol)}${words}`;
      return gridCell(place, label, attributes, face(ruleset, symbol, row, column), mark);
    };
    this.at.clear();
    const cells = letters.map((line, row) =>
      line.map((letter, column) => cell(letter, row, column)),
    );
    this.#grid.show(cells, across, down, (index) => (index % spacing ? EDGE : 1));
  }
}
