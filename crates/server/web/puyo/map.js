// Who wins each width and number of colours. A settled game can be opened and played.

import { go, link } from "../common/address.js";
import { card, linkButton, row } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { downloads } from "../common/downloads.js";
import { numberField } from "../common/fields.js";
import { Grid, gridCell } from "../common/grid.js";
import { Layout } from "../common/layout.js";
import { longer, secondsIn } from "../common/patience.js";
import { remark, verdict } from "../common/results.js";
import { counted } from "../common/words.js";

const RULES =
  "An adversary deals pairs of puyos and the player drops them, seeing as many pairs ahead as the lookahead says. Groups of four vanish. The field has no ceiling, and the player wins by keeping it below some height for ever.";

/** @typedef {{width: number, colors: number, lookahead: number}} Game */

/** @param {Game} game */
const gameName = ({ width, colors }) => `Width ${width}, ${counted(colors, "colour")}`;

/** @param {Game} game @param {MapCell} cell @param {(game: Game) => void} onOpen called for a game that is not settled */
function mapCell(game, { winner, in_thesis: isInThesis }, onOpen) {
  const isNew = winner && !isInThesis;
  const label = `${gameName(game)}: ${winner ? `the ${winner} wins` : "not settled"}${isNew ? ", which is not in the thesis" : ""}`;
  const onclick = () =>
    winner
      ? location.assign(link(winner === "player" ? "puyo/watch" : "puyo/play", game))
      : onOpen(game);
  const mark = winner ? winner[0].toUpperCase() + (isNew ? "*" : "") : "";
  return gridCell(
    `${game.width}-${game.colors}`,
    label,
    { class: winner, title: label, onclick },
    mark,
  );
}

/** @param {Game} game */
const openGame = (game) =>
  verdict(
    `${gameName(game)}: not settled`,
    "There is no proof to play against. Many such games are open problems.",
    row(linkButton("Search this game alone", link("puyo/play", game))),
  );

function legend() {
  const entries = [
    ["player", "P", "The player can keep the field low for ever."],
    ["adversary", "A", "The adversary can keep anything from vanishing."],
    ["open", "", "This search did not settle it."],
    ["open", "*", "A result that is not in Quan’s thesis."],
  ];
  return h(
    "ul.legend",
    {},
    ...entries.map(([winner, mark, meaning]) =>
      h("li", {}, h(`span.cell.${winner}`, {}, mark), meaning),
    ),
  );
}

/** @returns {View} */
export function mapView() {
  const lookaheads = numberField("Lookahead", 0, 6, (lookahead) =>
    go({ lookahead, seconds: null }),
  );
  const widths = numberField("Widths up to", 1, 16, (value) =>
    go({ widths: value, seconds: null }),
  );
  const grid = new Grid("Who wins, by width and colours");
  const shown = h("div.map");
  const layout = new Layout({
    stage: [row(lookaheads.element, widths.element), shown],
    below: [card("Rules", remark(RULES))],
    outputs: [shown],
  });
  return {
    element: layout.element,
    show(query) {
      const seconds = secondsIn(query, "seconds");
      const region = {
        lookahead: query.get("lookahead") ?? "0",
        widths: query.get("widths") ?? "6",
      };
      const fields = { ...region, think: seconds };
      lookaheads.show(region.lookahead);
      widths.show(region.widths);
      /** @param {Steps} steps */
      async function survey({ ask }) {
        const { rows, lookahead } = await ask("puyo/map", fields);
        const games = rows.flatMap(({ cells }) => cells);
        const settled = games.filter(({ winner }) => winner).length;
        const cards = [
          settled < games.length && row(longer("Search longer", "seconds", seconds)),
          card("", legend(), downloads("map", "puyo/map", fields)),
        ];
        /** @param {Game} game */
        const explain = (game) => layout.show(openGame(game), ...cards);
        grid.show(
          rows.map(({ width, cells }) =>
            cells.map((cell) => mapCell({ width, colors: cell.colors, lookahead }, cell, explain)),
          ),
          rows[0].cells.map(({ colors }) => String(colors)),
          rows.map(({ width }) => String(width)),
        );
        fill(shown, remark("Colours across, widths down"), grid.element);
        const detail = `After a search of up to ${counted(seconds, "second")}. Choose one to take the losing side.`;
        layout.show(
          verdict(`${settled} of ${counted(games.length, "game")} proved`, detail),
          ...cards,
        );
      }
      layout.run(survey, { question: JSON.stringify(region) });
    },
  };
}
