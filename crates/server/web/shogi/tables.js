// Which table and position the address asks for.

import { go, listIn } from "../common/address.js";
import { labelled, select } from "../common/controls.js";

/** An unknown `name` is left for the server to refuse. @param {About} about @param {URLSearchParams} query */
export function chosen({ tables }, query) {
  const name = query.get("table") ?? tables[0].name;
  const table =
    tables.find((one) => one.name.toLowerCase() === name.normalize("NFKC").trim().toLowerCase()) ??
    tables[0];
  const [start, moves] = [query.get("sfen") ?? table.start, listIn(query, "moves")];
  return {
    name,
    table,
    start,
    moves,
    sfen: moves.length > 0 ? `${start} moves ${moves.join(" ")}` : start,
  };
}

/** @param {About} about */
export function tableMenu({ tables }) {
  const input = select(
    tables.map(({ name }) => [name, name]),
    (table) => go({ table, sfen: null, moves: null }),
  );
  return { input, element: labelled("Table", input) };
}
