// What a table holds: its counts, its distances, and its most remarkable positions.

import { link } from "../common/address.js";
import { card, row } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { downloads } from "../common/downloads.js";
import { Layout } from "../common/layout.js";
import { figures, picture, remark, SIGNS, verdict } from "../common/results.js";
import { counted, grouped, inPlies } from "../common/words.js";
import { drawPiece } from "./piece.js";
import { ownerOf, parsePlain } from "./sfen.js";
import { chosenTable, tableMenu, untilSolved } from "./tables.js";

/** @param {Table} table @param {string} sfen */
function thumbnail(table, sfen) {
  const { rows, hands } = parsePlain(sfen);
  /** @param {string} side */
  const hand = (side) =>
    h(
      "span.small-hand",
      {},
      ...hands.filter((piece) => ownerOf(piece) === side).map((piece) => drawPiece(table, piece)),
    );
  const squares = rows.flat().map((piece) => h("span", {}, piece && drawPiece(table, piece)));
  const attributes = {
    href: link("shogi/board", { table: table.name, sfen }),
    "aria-label": sfen,
    title: sfen,
  };
  return h(
    "a.thumbnail",
    attributes,
    hand("w"),
    h("span.small-board", { "--across": rows[0].length }, ...squares),
    hand("b"),
  );
}

/** @param {Table} table @param {string} title @param {string} meaning @param {Examples} finding */
function gallery(table, title, meaning, { count, examples }) {
  return card(
    title,
    h("p", {}, h("strong", {}, counted(count, "position")), ` ${meaning}`),
    row(...examples.map((sfen) => thumbnail(table, sfen))),
  );
}

/** @param {Counts} counts */
function shares({ positions, wins, draws, losses }) {
  /** @type {[GameResult, number][]} */
  const parts = [
    ["win", wins],
    ["draw", draws],
    ["loss", losses],
  ];
  const bars = parts
    .filter(([, count]) => count > 0)
    .map(([result, count]) =>
      h(
        `span.${result}`,
        { "--share": count },
        `${SIGNS[result]} ${Math.round((100 * count) / positions)}% ${result}`,
      ),
    );
  return h("div.shares", {}, ...bars);
}

/** @param {Counts} counts */
const tally = (counts) => [
  figures([
    ["Positions", grouped(counts.positions)],
    ["Wins", grouped(counts.wins)],
    ["Draws", grouped(counts.draws)],
    ["Losses", grouped(counts.losses)],
  ]),
  shares(counts),
  remark("All legal positions with Sente to move, whether or not play reaches them."),
];

/** @param {Counts} counts */
const perpetualCheck = ({ wins, losses }) =>
  card(
    "Perpetual check",
    figures([
      ["Wins by the rule", grouped(wins)],
      ["Losses by the rule", grouped(losses)],
    ]),
    remark("These would be draws if checking for ever did not lose. They have no distance."),
  );

/** @param {About} about @returns {View} */
export function statisticsView(about) {
  const tables = tableMenu(about);
  const counts = h("div.stack");
  const distances = h("div.stack");
  const layout = new Layout({
    stage: [row(tables.element), counts, distances],
    outputs: [distances],
  });
  return {
    element: layout.element,
    show(query) {
      const game = chosenTable(about, query);
      const { table, source } = game;
      tables.show(table.name);
      // A file states its counts, even if it is too large for the rest.
      fill(counts, ...(table.counts ? tally(table.counts) : []));
      layout.run(async (steps) => {
        await untilSolved(steps, game);
        const found = await steps.ask("shogi/stats", { ...source, picture: "svg" });
        const histogram = picture(
          found.picture,
          `Positions by their plies to the end, up to ${found.longest}`,
        );
        const { plies } = found.longest_wins;
        fill(counts, ...tally(found));
        fill(
          distances,
          h("h2", {}, "Distances"),
          histogram,
          downloads("distances", "shogi/stats", source),
        );
        layout.show(
          verdict(
            plies ? `The longest win takes ${inPlies(plies)}` : "No position is won",
            "Choose a position to play it out.",
          ),
          gallery(table, "Longest wins", "in which the win takes that long.", found.longest_wins),
          found.perpetual_check && perpetualCheck(found.perpetual_check),
          gallery(
            table,
            "Mutual zugzwangs",
            "in which whoever is to move loses.",
            found.full_zugzwangs,
          ),
          gallery(
            table,
            "Half zugzwangs",
            "in which one side would lose by moving, and the other only draw.",
            found.half_zugzwangs,
          ),
        );
      });
    },
  };
}
