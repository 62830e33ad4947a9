// What the page says about rulesets. One that is not described here works all the same.

import { capitalized } from "../common/words.js";

/** @type {Record<string, {title: string, example: string, help: string} | undefined>} */
const DESCRIPTIONS = {
  tiles: {
    title: "Turning Tiles",
    example: ".RGRL|LoRL.|L.GoG|LLLRL",
    help: "Slide any token straight over tiles of your colour or green. Each tile that it enters turns black. Left is blue (L) and Right is red (R).",
  },
  lattice: {
    title: "Go on Lattice",
    example: "+D+R+L+|L.L.L.L|+RoL+L+|R.R.D.L|+D+L+R+",
    help: "Walk any token straight along edges of your colour. Dotted edges where it stops take the opponent’s colour. Left’s edges are solid and Right’s are double.",
  },
  "lattice-original": {
    title: "Go on Lattice, as published",
    example: "+D+R+L+|L.L.L.L|+RoL+L+|R.R.D.L|+D+L+R+",
    help: "Walk any token straight along edges of your colour. A dotted edge is open to both, as the first edge of a move only. Left’s edges are solid and Right’s are double.",
  },
  door: {
    title: "Beyond the Door",
    example: "+L+l+R+|L.L.R.R|+LoR+L+|R.R.l.R|+L+R+R+",
    help: "Walk any token straight through doors whose near face has your colour. Left’s faces are dark and Right’s are light.",
  },
  konane: {
    title: "Konane",
    example: ".ox..|.xoxo|x..ox|oxo..",
    help: "Jump over an enemy stone and remove it, and go on in that direction if you like.",
  },
  domineering: {
    title: "Domineering",
    example: "....|....|#...|##..",
    help: "Left places a domino vertically, and Right horizontally.",
  },
  amazons: {
    title: "Amazons",
    example: "x..#|.#.o|#..#",
    help: "Move as a queen, then burn a square in the same way.",
  },
  clobber: {
    title: "Clobber",
    example: "xox|oxo|.o.",
    help: "Move onto an enemy stone beside you, which is removed.",
  },
  "toads-and-frogs": {
    title: "Toads and Frogs",
    example: "tt..ff|t.tff.|.t.f..",
    help: "Left’s toads go east and Right’s frogs go west, by a step or a jump over one enemy.",
  },
};

/** @param {string} name */
export const titleOf = (name) => DESCRIPTIONS[name]?.title ?? capitalized(name);

/** @param {Ruleset} ruleset */
export const helpFor = ({ name }) =>
  `${DESCRIPTIONS[name]?.help ?? ""} A player who cannot move loses.`;

/** Whether vertices alternate with edges. @param {Ruleset} ruleset */
export const isDoubled = ({ symbols }) => symbols.some(({ only }) => only);

/** @param {CellSymbol} symbol @param {number} row @param {number} column */
export const fits = ({ only }, row, column) =>
  !only || only === ["vertex", "edge"][(row % 2) + (column % 2)];

/** The letters of a board of this size, with those of `old` and blanks. @param {Ruleset} ruleset @param {string[][]} old @param {number} rows @param {number} columns */
export function resized({ symbols }, old, rows, columns) {
  const blanks = ["empty", "vertex", "gap", "filled"].flatMap((look) =>
    symbols.filter((symbol) => symbol.look === look),
  );
  /** @param {number} row @param {number} column */
  const letter = (row, column) =>
    old[row]?.[column] ??
    [...blanks, ...symbols].find((symbol) => fits(symbol, row, column))?.letter;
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
  const position =
    query.get("position") ??
    DESCRIPTIONS[ruleset.name]?.example ??
    textOf(resized(ruleset, [], 3, 3));
  return { name, ruleset, position };
}

/** @param {string[]} names @returns {[string, string][]} */
export const rulesetOptions = (names) => names.map((name) => [name, titleOf(name)]);
