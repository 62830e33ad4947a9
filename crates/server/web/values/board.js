// A board of any ruleset, drawn from the looks of its symbols.

import { fill, h } from "../common/dom.js";
import { Grid, gridCell } from "../common/grid.js";
import { hint } from "../common/results.js";
import { capitalized, grouped } from "../common/words.js";
import { isDoubled, lettersOf } from "./rulesets.js";

const MOST_CELLS = 4000;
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
export function face(ruleset, { letter, look, owners }, row, column) {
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

/** @typedef {{picked?: string[], last?: string[], hints?: Map<string, GameResult | null>}} Marks */

export class Board {
  #grid = new Grid("Board");
  #tooLarge = h("p.muted");
  element = h("div.board", {}, this.#grid.element);
  /** The cells by their places. Those of squares are their names. @type {Map<string, {row: number, column: number, symbol: CellSymbol}>} */
  cells = new Map();

  /** Shows nothing unless the position is in plain form. @param {Ruleset} ruleset @param {string} position @param {Marks} marks */
  show(ruleset, position, marks = {}) {
    const letters = lettersOf(ruleset, position);
    const count = letters ? letters.length * letters[0].length : 0;
    this.cells.clear();
    if (!letters || count > MOST_CELLS) {
      this.#tooLarge.textContent = `With ${grouped(count)} cells, this board is too large to show here.`;
      return fill(this.element, letters && this.#tooLarge);
    }
    const spacing = isDoubled(ruleset) ? 2 : 1;
    const across = letters[0].map((_, column) =>
      column % spacing ? "" : columnName(column / spacing),
    );
    const down = letters.map((_, row) => (row % spacing ? "" : String(row / spacing + 1)));
    /** @param {number} row @param {number} column */
    const square = (row, column) =>
      across[column - (column % spacing)] + down[row - (row % spacing)];
    const cells = letters.map((line, row) =>
      line.map((letter, column) => {
        const place = [
          ...new Set([
            square(row, column),
            square(row + (row % spacing), column + (column % spacing)),
          ]),
        ].join("–");
        const symbol = /** @type {CellSymbol} */ (
          ruleset.symbols.find((other) => other.letter === letter)
        );
        this.cells.set(place, { row, column, symbol });
        return cell(place, symbolName(symbol), face(ruleset, symbol, row, column), marks);
      }),
    );
    this.#grid.show(cells, across, down, (index) => (index % spacing ? EDGE : 1));
    fill(this.element, this.#grid.element);
  }

  /** @param {string} [move] */
  preview = (move) => this.#grid.preview(move ? squaresOf(move) : []);
}

/** @param {string} place @param {string} name @param {HTMLElement} content @param {Marks} marks */
function cell(place, name, content, { picked = [], last = [], hints = new Map() }) {
  const result = hints.get(place);
  const remark = hints.has(place)
    ? `, ${{ win: "winning", loss: "losing" }[/** @type {string} */ (result)] ?? "legal"} move`
    : "";
  const attributes = {
    "aria-selected": picked.includes(place) && "true",
    class: last.includes(place) && "last",
  };
  return gridCell(
    place,
    `${place}: ${name}${remark}`,
    attributes,
    content,
    hints.has(place) && (result ? hint(result) : h("span.hint.open")),
  );
}
