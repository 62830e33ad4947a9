// Rulesets as the server describes them, and their positions as letters.

import { menu, options } from "../common/fields.js";

/** @param {Ruleset} ruleset */
export const helpFor = ({ help }, isMisere = false) =>
  `${help} A player who cannot move ${isMisere ? "wins" : "loses"}.`;

/** Whether vertices alternate with edges. @param {Ruleset} ruleset */
export const isDoubled = ({ symbols }) => symbols.some(({ only }) => only);

/** @param {CellSymbol} symbol @param {number} row @param {number} column */
export const fits = ({ only }, row, column) =>
  !only || only === ["vertex", "edge"][(row % 2) + (column % 2)];

/** The letter of a cell on which nothing is painted. @param {Ruleset} ruleset @param {number} row @param {number} column */
export function blank({ symbols }, row, column) {
  const blanks = ["empty", "vertex", "gap", "filled"].flatMap((look) =>
    symbols.filter((symbol) => symbol.look === look),
  );
  return ([...blanks, ...symbols].find((symbol) => fits(symbol, row, column)) ?? symbols[0]).letter;
}

/** The letters of a board of this size, with those of `old` and blanks. @param {Ruleset} ruleset @param {string[][]} old @param {number} rows @param {number} columns */
export function resized(ruleset, old, rows, columns) {
  /** @param {number} row @param {number} column */
  const letter = (row, column) => old[row]?.[column] ?? blank(ruleset, row, column);
  return Array.from({ length: rows }, (_, row) =>
    [...Array(columns).keys()].map((column) => letter(row, column)),
  );
}

/** @param {string[][]} letters */
export const textOf = (letters) => letters.map((row) => row.join("")).join("|");

/** The letters of a position in plain form. Only the server reads the other forms. @param {Ruleset} ruleset @param {string} position */
export function lettersOf({ symbols }, position) {
  const rows = position.split("|").map((row) => [...row]);
  const isKnown = rows.flat().every((letter) => symbols.some((symbol) => symbol.letter === letter));
  return isKnown && rows.every((row) => row.length > 0 && row.length === rows[0].length)
    ? rows
    : null;
}

/** The ruleset and position that an address asks for. An unknown `name` is left for the server to refuse. @param {About} about @param {URLSearchParams} query */
export function chosen({ rulesets }, query) {
  const name = query.get("ruleset") ?? rulesets[0].name;
  /** @param {string} text */
  const bare = (text) =>
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[-_\s]/g, "");
  const ruleset = rulesets.find((other) => bare(other.name) === bare(name)) ?? rulesets[0];
  const position = query.get("position") ?? ruleset.example;
  return { name, ruleset, position };
}

/** @param {Ruleset[]} rulesets @param {(name: string) => void} onChange */
export const rulesetMenu = (rulesets, onChange) =>
  menu("Ruleset", options(rulesets.map(({ name, title }) => [name, title])), onChange);
