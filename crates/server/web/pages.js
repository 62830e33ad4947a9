// Every page, in its part of the explorer.

import { assistView } from "./mastermind/assist.js";
import { strategyView } from "./mastermind/strategy.js";
import { wordleView } from "./mastermind/wordle.js";
import { ownTableView } from "./own/table.js";
import { loopView } from "./puyo/loop.js";
import { mapView } from "./puyo/map.js";
import { matchView } from "./puyo/match.js";
import { puzzleView } from "./puyo/puzzle.js";
import { gameView } from "./shogi/game.js";
import { recordView } from "./shogi/record.js";
import { setupView } from "./shogi/setup.js";
import { statisticsView } from "./shogi/statistics.js";
import { startView } from "./start.js";
import { buildView } from "./values/build.js";
import { heapsView } from "./values/heaps.js";
import { paintView } from "./values/paint.js";
import { playView } from "./values/play.js";
import { problemsView } from "./values/problems.js";

/** @typedef {{id: string, name: string, title: string, pages: import("./common/tabs.js").Page[]}} Part */

const BOARD = ["ruleset", "position"];
const SHOGI_GAME = ["table", "variant", "sfen", "moves", "ahead"];
const CODES = ["pegs", "colors", "no_repeats"];

/** @type {Part} */
export const START = {
  id: "start",
  name: "Start",
  title: "Games, solved exactly",
  pages: [{ path: "start", name: "Welcome", make: startView }],
};

/** @type {Part} */
export const OWN = {
  id: "own",
  name: "Your game",
  title: "Your own game",
  pages: [{ path: "own/table", name: "Table", make: ownTableView }],
};

/** @type {Part[]} */
export const PARTS = [
  {
    id: "values",
    name: "Values",
    title: "Game values",
    pages: [
      { path: "values/paint", name: "Paint", make: paintView, takes: BOARD, keeps: ["find"] },
      {
        path: "values/play",
        name: "Play",
        make: playView,
        takes: BOARD,
        keeps: ["side", "first", "hints"],
      },
      { path: "values/build", name: "Build", make: buildView },
      { path: "values/problems", name: "Problems", make: problemsView },
      { path: "values/heaps", name: "Heaps", make: heapsView },
    ],
  },
  {
    id: "shogi",
    name: "Shogi",
    title: "Small shogi",
    pages: [
      {
        path: "shogi/board",
        name: "Board",
        make: gameView,
        takes: SHOGI_GAME,
        keeps: ["opponent", "flip"],
      },
      { path: "shogi/setup", name: "Set up", make: setupView, takes: SHOGI_GAME },
      {
        path: "shogi/record",
        name: "Record",
        make: recordView,
        takes: ["table"],
        keeps: ["record"],
      },
      { path: "shogi/statistics", name: "Statistics", make: statisticsView, takes: ["table"] },
    ],
  },
  {
    id: "puyo",
    name: "Puyo",
    title: "Single-player Puyo Puyo",
    pages: [
      { path: "puyo/map", name: "Map", make: mapView },
      {
        path: "puyo/play",
        name: "Play",
        make: () => matchView({ width: 2, colors: 5, lookahead: 1 }),
      },
      {
        path: "puyo/watch",
        name: "Watch",
        make: () => matchView({ width: 4, colors: 3, lookahead: 0 }),
      },
      { path: "puyo/loop", name: "Loops", make: loopView },
      { path: "puyo/puzzle", name: "Puzzles", make: puzzleView },
    ],
  },
  {
    id: "mastermind",
    name: "Mastermind",
    title: "Mastermind and Wordle",
    pages: [
      {
        path: "mastermind/assist",
        name: "Best guess",
        make: assistView,
        takes: CODES,
        keeps: ["objective"],
      },
      {
        path: "mastermind/strategy",
        name: "Strategy",
        make: strategyView,
        takes: CODES,
        keeps: ["objective"],
      },
      { path: "mastermind/wordle", name: "Wordle", make: wordleView },
    ],
  },
];
