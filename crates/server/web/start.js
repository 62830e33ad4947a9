// The opening page: what each part answers.

import { link } from "./common/address.js";
import { card } from "./common/controls.js";
import { h } from "./common/dom.js";
import { remark } from "./common/results.js";
import { code } from "./mastermind/pegs.js";
import { puyo } from "./puyo/field.js";
import { drawPiece } from "./shogi/piece.js";
import { sample } from "./values/cells.js";
import { basicNotation } from "./values/notation.js";

/** @param {Child[]} emblem @param {string} title @param {string} question @param {Record<string, string>} links by their text */
function part(emblem, title, question, links) {
  const items = Object.entries(links).map(([text, href]) => h("li", {}, h("a", { href }, text)));
  return h(
    "section.card.part",
    {},
    h("div.emblem", { "aria-hidden": "true" }, ...emblem),
    h("h3", {}, title),
    h("p", {}, question),
    h("ul", {}, ...items),
  );
}

/** @param {About} about @returns {View} */
export function startView({ rulesets: [tiles], variants: [shogi], own_table: ownTable }) {
  const parts = [
    part(
      [0, 3, 1, 2].map((index) => sample(tiles, tiles.symbols[index])),
      "Game values",
      "Who wins a board of Domineering, Konane or Turning Tiles, and by how much?",
      {
        "Paint a board, and see its value": link("values/paint"),
        "Draw a graph for Snort": link("values/paint", {
          ruleset: "snort",
          position: ".....;0-1 0-4 1-2 1-3 2-3",
        }),
        "Find the period of a heap game": link("values/heaps"),
      },
    ),
    part(
      shogi.pieces.map(({ letter }) => drawPiece(shogi, letter)),
      "Small shogi",
      "Is this position won, in how many moves, and where was a game thrown away?",
      {
        "Play against a perfect table": link("shogi/board", { opponent: "w" }),
        "Search a position of minishogi": link("shogi/board", {
          variant: "minishogi",
          sfen: "2k2/3Pb/1Rp2/2S2/1KS1R b Gbg 1",
        }),
        "Find the mistakes in a record": link("shogi/record"),
      },
    ),
    part(
      [..."RGBY"].map(puyo),
      "Puyo Puyo",
      "Can one player last for ever against the worst pairs? What solves a puzzle?",
      {
        "See who wins each width": link("puyo/map"),
        "Try to beat a proof": link("puyo/play"),
        "Solve a puzzle": link("puyo/puzzle"),
      },
    ),
    part(
      [code("1123")],
      "Mastermind and Wordle",
      "Which guess finds the secret soonest, on average or at worst?",
      {
        "Get the best next guess": link("mastermind/assist"),
        "Follow an optimal strategy": link("mastermind/strategy"),
        "Play Wordle with your own list": link("mastermind/wordle"),
      },
    ),
  ];
  const ownGame = card(
    "Your own game",
    ownTable === null
      ? remark(
          "Write its rules in Python, solve it with `hissho own solve`, and `hissho own serve` shows its table here.",
        )
      : h("a.button.primary", { href: link("own/table") }, `Play through ${ownTable}`),
    remark(
      "Every answer here is exact, or says that it is only a bound. Many come with a proof that `hissho verify` checks.",
    ),
  );
  return {
    element: h("div.start", {}, ...parts, basicNotation(), ownGame),
    show() {},
  };
}
