// What a table holds: its counts, its distances, and its most remarkable positions.

import { link } from "../common/address.js";
import { card, row } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { downloads, figures, picture, SIGNS } from "../common/results.js";
import { Task } from "../common/task.js";
import { counted, grouped } from "../common/words.js";
import { drawPiece } from "./piece.js";
import { ownerOf, parsePlain } from "./sfen.js";
import { chosen, tableMenu } from "./tables.js";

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

/** @param {StatsAnswer} statistics */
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

/** @param {About} about @returns {View} */
export function statisticsView(about) {
  const tables = tableMenu(about);
  const [counts, distances, findings] = [h("div.stack"), h("div.stack"), h("div.stack")];
  const task = new Task([counts, distances, findings]);
  return {
    element: h(
      "div.columns.even",
      {},
      h("div.stack", {}, card("", row(tables.element), task.element, counts), distances),
      findings,
    ),
    show(query) {
      const { name, table } = chosen(about, query);
      tables.input.value = table.name;
      task.run(async ({ ask }) => {
        const found = await ask("shogi/stats", { table: name, picture: "svg" });
        fill(
          counts,
          figures([
            ["Positions", grouped(found.positions)],
            ["Wins", grouped(found.wins)],
            ["Draws", grouped(found.draws)],
            ["Losses", grouped(found.losses)],
          ]),
          shares(found),
          h(
            "p.muted",
            {},
            "All legal positions with Sente to move, whether or not play reaches them.",
          ),
        );
        const histogram = picture(
          found.picture,
          `Positions by their plies to the end, up to ${found.longest}`,
        );
        fill(
          distances,
          card("Distances", histogram, downloads("distances", "shogi/stats", { table: name })),
        );
        fill(
          findings,
          gallery(
            table,
            "Longest wins",
            `in which the win takes ${counted(found.longest_wins.plies ?? 0, "ply", "plies")}.`,
            found.longest_wins,
          ),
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
