// Set a position up freely. The server says whether it is legal, and who wins it.

import { go, link } from "../common/address.js";
import { button, card, row } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { menu, options } from "../common/fields.js";
import { Layout } from "../common/layout.js";
import { remark, verdict } from "../common/results.js";
import { Board } from "./board.js";
import { standing } from "./outcomes.js";
import { drawPiece, pieceName } from "./piece.js";
import { coordinates, ownedBy, ownerOf, parse, parsePlain, pieceAt, write } from "./sfen.js";
import { chosenGame, gameMenu, sfenField, sfenIn, untilSolved } from "./tables.js";

/** @typedef {import("./sfen.js").Position} Position */

/** Removes the piece at a place, and returns it. @param {Position} position @param {string} place */
function take(position, place) {
  const piece = place.startsWith("hand") ? "" : pieceAt(position, place);
  const [rank, file] = coordinates(position, place);
  if (piece && place[1] === "*") position.hands.splice(position.hands.indexOf(piece), 1);
  else if (piece) position.rows[rank][file] = "";
  return piece;
}

/** @param {Position} position @param {string} place @param {string} piece */
function put(position, place, piece) {
  const kind = piece.slice(-1);
  const [rank, file] = coordinates(position, place);
  if (place.startsWith("hand")) position.hands.push(ownedBy(kind, place.endsWith("b") ? "b" : "w"));
  else if (place[1] === "*") position.hands.push(ownedBy(kind, ownerOf(place[0])));
  else position.rows[rank][file] = piece;
}

/** A piece that is in the way goes to the mover's hand, so that none is lost. @param {Position} position @param {string} from @param {string} to */
function move(position, from, to) {
  const piece = take(position, from);
  const displaced = to[1] === "*" ? "" : take(position, to);
  if (displaced) put(position, `hand-${ownerOf(piece)}`, displaced);
  put(position, to, piece);
}

/** @param {Variant} variant @param {string} tool `move`, `remove` or a piece @param {(tool: string) => void} choose */
function toolbox(variant, tool, choose) {
  const pieces = variant.pieces.flatMap(({ letter, promoted }) =>
    promoted ? [letter, `+${letter}`] : [letter],
  );
  /** @param {string} piece */
  const stamp = (piece) => {
    const attributes = {
      type: "button",
      "data-key": piece,
      "aria-pressed": String(tool === piece),
      "aria-label": `Place ${pieceName(variant, piece)}`,
    };
    return h(
      "button.held",
      { ...attributes, onclick: () => choose(piece) },
      drawPiece(variant, piece),
    );
  };
  /** @param {string} label */
  const plain = (label) =>
    button(label, () => choose(label.toLowerCase()), {
      "aria-pressed": String(tool === label.toLowerCase()),
    });
  return [
    row(plain("Move"), plain("Remove")),
    row(...pieces.map((piece) => stamp(piece.toLowerCase()))),
    row(...pieces.map(stamp)),
  ];
}

/** @param {About} about @returns {View} */
export function setupView(about) {
  let game = chosenGame(about, new URLSearchParams());
  let position = parsePlain(game.variant.start);
  let tool = "move";
  /** @type {string | null} */
  let picked = null;
  const board = new Board(pick, (place) => tool === "move" && hold(place));
  const games = gameMenu(about);
  const turns = menu(
    "To move",
    options([
      ["b", "Sente"],
      ["w", "Gote"],
    ]),
    (turn) => edit((next) => (next.turn = turn === "w" ? "w" : "b")),
  );
  const typed = sfenField(() => game);
  const tools = h("div.row.tools", { role: "group", "aria-label": "Tools" });

  /** @param {(next: Position) => unknown} change @param {string} [loss] */
  function edit(change, loss) {
    const next = structuredClone(position);
    change(next);
    go({ sfen: write(next), moves: null }, { loss });
  }

  /** @param {string | null} place */
  function hold(place) {
    picked = place && !place.startsWith("hand") && pieceAt(position, place) ? place : null;
    turns.show(position.turn);
    board.show({ variant: game.variant, position, bottom: "b", picked, handsAreTargets: true });
    fill(tools, ...toolbox(game.variant, tool, choose));
    return picked !== null;
  }

  /** @param {string} next */
  function choose(next) {
    tool = next;
    hold(null);
  }

  /** @param {string | null} place */
  function pick(place) {
    const from = picked;
    if (!place || place === from) hold(null);
    else if (tool === "remove") edit((next) => take(next, place));
    else if (tool !== "move") edit((next) => put(next, place, tool));
    else if (from) edit((next) => move(next, from, place));
    else hold(place);
  }

  /** @param {Position} next */
  function clear(next) {
    for (const rank of next.rows) rank.fill("");
    next.hands = [];
  }

  const controls = row(
    games.element,
    turns.element,
    button("Start", () => go({ sfen: null, moves: null })),
    button("Clear", () => edit(clear, "The board was cleared.")),
  );
  const help =
    "Move pieces anywhere, by two clicks or by dragging, or choose a piece and stamp it on squares and hands.";
  const layout = new Layout({
    stage: [controls, tools, board.element, typed.element],
    below: [card("Setting up", remark(help))],
  });
  return {
    element: layout.element,
    show(query) {
      const earlier = game.variant;
      game = chosenGame(about, query);
      const { variant, table, source } = game;
      const sfen = sfenIn(game, query);
      if (variant !== earlier) tool = "move";
      position = parse(sfen) ?? (variant === earlier ? position : parsePlain(variant.start));
      games.show(game);
      typed.show(sfen);
      hold(null);
      layout.run(async (steps) => {
        await untilSolved(steps, game);
        // After some moves the address keeps the game, and only an edit makes a position of it.
        if (!parse(sfen)) {
          position = parsePlain((await steps.ask("shogi/position", { ...source, sfen })).sfen);
          typed.show(write(position));
          hold(null);
        }
        await steps.ask("shogi/position", { ...source, sfen });
        const probe = table && (await steps.ask("shogi/probe", { table: source.table, sfen }));
        const href = link("shogi/board", {
          ...source,
          sfen: query.get("sfen"),
          moves: query.get("moves"),
        });
        layout.show(
          probe
            ? standing(probe)
            : verdict("A legal position", "Without a table, a search says who wins it."),
          row(
            h(
              "a.button.primary",
              { href, "data-key": "onward" },
              table ? "Play from here" : "Search or play from here",
            ),
          ),
        );
      });
    },
  };
}
