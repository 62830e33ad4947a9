// Who wins each width and number of colours. A settled game can be opened and played.

import { go, link } from "../common/address.js";
import { button, card, columns, labelled, numberInput, row } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { Grid, gridCell } from "../common/grid.js";
import { downloads, figures } from "../common/results.js";
import { Task } from "../common/task.js";
import { counted } from "../common/words.js";

const FIRST_SECONDS = 3;
const LONGER = 4;

/** @param {number} lookahead @param {number} width @param {MapCell} cell */
function mapCell(lookahead, width, { colors, winner, in_thesis: isInThesis }) {
  const isNew = winner && !isInThesis;
  const label = `Width ${width}, ${counted(colors, "colour")}: ${winner ? `the ${winner} wins` : "not settled"}${isNew ? ", which is not in the thesis" : ""}`;
  const onclick = () =>
    location.assign(
      link(winner === "player" ? "puyo/watch" : "puyo/play", { width, colors, lookahead }),
    );
  return gridCell(
    `${width}-${colors}`,
    label,
    { class: winner, title: label, onclick },
    winner ? winner[0].toUpperCase() + (isNew ? "*" : "") : "",
  );
}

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
  const lookaheads = numberInput(0, 6, (lookahead) => go({ lookahead, seconds: null }));
  const widths = numberInput(1, 16, (value) => go({ widths: value, seconds: null }));
  const [grid, shown, results] = [
    new Grid("Who wins, by width and colours"),
    h("div.map"),
    h("div.stack"),
  ];
  const task = new Task([shown, results]);
  const rules = card(
    "The game",
    h(
      "p",
      {},
      "An adversary deals pairs of puyos and the player drops them. Groups of four vanish. The field has no ceiling, and the player wins by keeping it below some height for ever.",
    ),
    legend(),
    h("p.muted", {}, "Choose a game to take the losing side against a proof."),
  );
  return {
    element: columns(
      [
        card(
          "",
          row(labelled("Lookahead", lookaheads), labelled("Widths up to", widths)),
          task.element,
          shown,
        ),
      ],
      [rules, results],
    ),
    show(query) {
      const seconds = Number(query.get("seconds")) || FIRST_SECONDS;
      const fields = {
        lookahead: query.get("lookahead") ?? "0",
        widths: query.get("widths") ?? "6",
        think: seconds,
      };
      [lookaheads.value, widths.value] = [fields.lookahead, fields.widths];
      task.run(async ({ ask }) => {
        const { rows, lookahead } = await ask("puyo/map", fields);
        const cells = rows.map(({ width, cells: games }) =>
          games.map((cell) => mapCell(lookahead, width, cell)),
        );
        grid.show(
          cells,
          rows[0].cells.map(({ colors }) => String(colors)),
          rows.map(({ width }) => String(width)),
        );
        fill(shown, h("p.muted", {}, "Colours across, widths down"), grid.element);
        /** @param {Side | null} side */
        const count = (side) =>
          String(rows.flatMap((one) => one.cells).filter(({ winner }) => winner === side).length);
        fill(
          results,
          card(
            `Proved within ${counted(seconds, "second")}`,
            figures([
              ["Player", count("player")],
              ["Adversary", count("adversary")],
              ["Not settled", count(null)],
            ]),
            count(null) !== "0" &&
              row(button("Search longer", () => go({ seconds: seconds * LONGER }))),
            downloads("map", "puyo/map", fields),
          ),
        );
      });
    },
  };
}
