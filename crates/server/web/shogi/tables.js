// Which game and position the address asks for. A game has a `table`, or is a `variant` that is searched.

import { go, listIn } from "../common/address.js";
import { h } from "../common/dom.js";
import { menu, options, textField } from "../common/fields.js";

/**
 * @typedef {object} Game
 * @property {Variant} variant
 * @property {Table | undefined} table
 * @property {{table?: string, variant?: string}} source the fields that name it; an unknown name is left for the server to refuse
 */

/** @template {Variant} T @param {T[]} variants @param {string} name */
const named = (variants, name) =>
  variants.find((one) => one.name.toLowerCase() === name.normalize("NFKC").trim().toLowerCase()) ??
  variants[0];

/** @param {About} about @param {URLSearchParams} query */
export function chosenTable({ tables }, query) {
  const name = query.get("table") ?? tables[0].name;
  const table = named(tables, name);
  return { variant: table, table, source: { table: name } };
}

/** @param {About} about @param {URLSearchParams} query @returns {Game} */
export function chosenGame(about, query) {
  const name = query.get("variant");
  if (!name) return chosenTable(about, query);
  return { variant: named(about.variants, name), table: undefined, source: { variant: name } };
}

/** @param {string} start @param {string[]} moves */
export const withMoves = (start, moves) =>
  moves.length > 0 ? `${start} moves ${moves.join(" ")}` : start;

/** The position as the server is to read it. @param {Game} game @param {URLSearchParams} query */
export const sfenIn = ({ variant }, query) =>
  withMoves(query.get("sfen") ?? variant.start, listIn(query, "moves"));

/**
 * Waits for a table that the server solves when it is first needed. The request is always the same,
 * so no edit or change of page restarts the solve.
 * @param {Steps} steps @param {Game} game
 */
export async function untilSolved({ ask }, { table, source }) {
  if (table?.counts === null) await ask("shogi/probe", { table: source.table, sfen: "startpos" });
}

/** @param {About} about */
export const tableMenu = ({ tables }) =>
  menu("Table", options(tables.map(({ name }) => [name, name])), (table) => go({ table }));

/** @param {About} about */
export function gameMenu({ tables, variants }) {
  /** @param {string} label @param {string} kind @param {Variant[]} games */
  const group = (label, kind, games) =>
    h("optgroup", { label }, ...options(games.map(({ name }) => [`${kind}:${name}`, name])));
  const groups = [group("With a table", "table", tables), group("By search", "variant", variants)];
  const games = menu("Game", groups, (value) => {
    const [, kind, name] = value.match(/^(\w+):(.*)$/s) ?? [];
    go({ table: null, variant: null, [kind]: name, sfen: null, moves: null, search: null });
  });
  return {
    element: games.element,
    /** @param {Game} game */
    show: ({ variant, table }) => games.show(`${table ? "table" : "variant"}:${variant.name}`),
  };
}

/** @param {() => Game} game */
export const sfenField = (game) =>
  textField("SFEN", "Set", async (text, { ask }) => {
    const { sfen } = await ask("shogi/position", { ...game().source, sfen: text });
    // Moves may lead to the capture of a king, from which no game can start.
    await ask("shogi/position", { ...game().source, sfen });
    return { sfen, moves: null, search: null };
  });
