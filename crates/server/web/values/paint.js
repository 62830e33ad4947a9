// Paint or draw a position, and see its value follow; or, if it is too large for that, who wins it.

import { current, go, link } from "../common/address.js";
import { button, card, linkButton, row } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { downloads, proofDownload } from "../common/downloads.js";
import { menu, options, textField } from "../common/fields.js";
import { Layout } from "../common/layout.js";
import { badge, moveLine, moveList, picture, verdict } from "../common/results.js";
import {
  choiceList,
  moveLegend,
  OUTCOMES,
  playerName,
  PLAYERS,
  question,
  summary,
} from "./analysis.js";
import { standIn } from "./board.js";
import { Editor } from "./editor.js";
import { notation } from "./notation.js";
import { chosen, helpFor, rulesetMenu } from "./rulesets.js";
import { GRAPHS, shapeOf } from "./shapes.js";

const FINDS = /** @type {const} */ ([
  ["", "Value"],
  ["winner", "Who wins"],
  ["misere", "Who wins misère"],
]);

/** @param {About} about @returns {View} */
export function paintView(about) {
  let [ruleset] = about.rulesets;
  /** @param {string} position @param {string | false} [loss] */
  const goTo = (position, loss) => go({ ruleset: ruleset.name, position }, { loss });
  const editor = new Editor(ruleset, goTo);
  const rulesets = rulesetMenu(about.rulesets, (name) => go({ ruleset: name, position: null }));
  const forms = menu(
    "On",
    options([
      ["", "Cells"],
      ["graph", "A graph"],
    ]),
    (form) => goTo((form && GRAPHS[ruleset.name]) || ruleset.example, "The board was replaced."),
  );
  const finds = menu("Find", options(FINDS), (find) => go({ find }));
  /** @param {string} text @param {Steps} steps */
  async function read(text, { ask }) {
    const { position } = await ask("cgt/position", { ruleset: ruleset.name, position: text });
    return { ruleset: ruleset.name, position };
  }
  const typed = textField("Position", "Set", read, {
    loss: () => current().query.has("position") && "The board was replaced.",
  });
  const help = h("p.muted");
  const lists = h("div.stack");
  const controls = row(rulesets.element, forms.element, finds.element, editor.controls);
  const layout = new Layout({
    stage: [controls, editor.element, typed.element],
    below: [lists, card("Rules", help)],
    outputs: [lists],
  });

  /** @param {Steps} steps @param {string} name @param {string} typedPosition */
  async function showValue({ ask }, name, typedPosition) {
    const fields = question(name, typedPosition);
    const analysis = await ask("cgt/analyze", { ...fields, picture: "svg", draw: "thermograph" });
    const { position, moves, value, temperature } = analysis;
    /** @param {string} side */
    const playAs = (side) =>
      link("values/play", { ruleset: ruleset.name, position, side, first: side });
    const both = PLAYERS.map((player) =>
      choiceList(player, moves[player], (choice) => goTo(choice.position), editor.preview),
    );
    fill(lists, card("Moves", h("div.both-players", {}, ...both), moveLegend()));
    layout.show(
      summary(analysis),
      row(linkButton("Play as Left", playAs("left")), linkButton("Play as Right", playAs("right"))),
      notation(value, true),
      card(
        "Thermograph",
        picture(analysis.picture, `Thermograph, with temperature ${temperature}`),
      ),
      card(
        "",
        ...["board", "thermograph", "tree"].map((draw) =>
          downloads(draw, "cgt/analyze", { ...fields, draw }),
        ),
        proofDownload("cgt/analyze", fields),
      ),
    );
  }

  /** @param {Steps} steps @param {{ruleset: string, position: string, misere: boolean}} fields */
  async function showWinner({ ask }, fields) {
    const decision = await ask("cgt/outcome", fields);
    const starts = PLAYERS.map((player) => {
      const { wins, move, position } = decision[player] ?? {};
      const result = h("span.muted", {}, wins ? "wins by starting" : "loses by starting");
      const lines = move &&
        position && [
          moveLine(
            move,
            () => goTo(position),
            editor.preview,
            h("span.grows"),
            badge("win", "wins"),
          ),
        ];
      return h(
        "div",
        {},
        h("h3", {}, playerName(player), result),
        lines && moveList(`${player}’s win`, lines),
      );
    });
    const rule = fields.misere
      ? "In misère play, a player who cannot move wins."
      : "This search needs no value, so it reaches larger boards.";
    fill(lists);
    layout.show(
      verdict(decision.outcome && OUTCOMES[decision.outcome], rule),
      card("Each start", ...starts),
      card("", downloads("board", "cgt/outcome", fields), proofDownload("cgt/outcome", fields)),
    );
  }

  return {
    element: layout.element,
    show(query) {
      const { name, position, ...found } = chosen(about, query);
      const find = query.get("find") ?? "";
      ruleset = found.ruleset;
      rulesets.show(ruleset.name);
      forms.element.hidden = !GRAPHS[ruleset.name];
      forms.show(shapeOf(ruleset, position)?.letters ? "" : "graph");
      finds.show(find);
      typed.show(position);
      help.textContent = helpFor(ruleset, find === "misere");
      const isShown = editor.show(ruleset, position);
      const instead = find ? undefined : button("Only find who wins", () => go({ find: "winner" }));
      /** @param {Steps} steps */
      async function analyse(steps) {
        if (!isShown) {
          const plain = await steps.ask("cgt/position", { ruleset: name, position });
          if (plain.position !== position)
            return go({ position: plain.position }, { replace: true });
          fill(editor.element, ...(await standIn(steps, name, position)));
        }
        if (find) await showWinner(steps, { ruleset: name, position, misere: find === "misere" });
        else await showValue(steps, name, position);
      }
      layout.run(analyse, { instead });
    },
  };
}
