// Set a position up freely. The server says whether it is legal, and who wins it.

import { go, link } from "../common/address.js";
import { button, card, columns, labelled, row, select, textForm } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { Task } from "../common/task.js";
import { Board } from "./board.js";
import { standing } from "./game.js";
import { drawPiece, pieceName } from "./piece.js";
import { coordinates, ownedBy, ownerOf, parse, parsePlain, pieceAt, write } from "./sfen.js";
import { chosen, tableMenu } from "./tables.js";

/** @typedef {import("./sfen.js").Position} Position */

/** Removes the piece at a place, and returns it. @param {Position} position @param {string} place */
function take(position, place) {
  const [piece, [rank, file]] = [
    place.startsWith("hand") ? "" : pieceAt(position, place),
    coordinates(position, place),
  ];
  if (piece && place[1] === "*") position.hands.splice(position.hands.indexOf(piece), 1);
  else if (piece) position.rows[rank][file] = "";
  return piece;
}

/** @param {Position} position @param {string} place @param {string} piece */
function put(position, place, piece) {
  const hand = place.startsWith("hand")
    ? place.endsWith("b")
      ? "b"
      : "w"
    : place[1] === "*" && ownerOf(place[0]);
  const [rank, file] = coordinates(position, place);
  if (hand) position.hands.push(ownedBy(piece.slice(-1), hand));
  else position.rows[rank][file] = piece;
}

/** A piece that is in the way goes to the mover's hand, so that none is lost. @param {Position} position @param {string} from @param {string} to */
function move(position, from, to) {
  const piece = take(position, from);
  const displaced = to[1] === "*" ? "" : take(position, to);
  if (displaced) put(position, `hand-${ownerOf(piece)}`, displaced);
  put(position, to, piece);
}

/** @param {Table} table @param {string} tool `move`, `remove` or a piece @param {(tool: string) => void} choose */
function toolbox(table, tool, choose) {
  const pieces = table.pieces.flatMap(({ letter, promoted }) =>
    promoted ? [letter, `+${letter}`] : [letter],
  );
  /** @param {string} piece */
  const stamp = (piece) => {
    const attributes = {
      type: "button",
      "data-key": piece,
      "aria-pressed": String(tool === piece),
      "aria-label": `Place ${pieceName(table, piece)}`,
    };
    return h(
      "button.held",
      { ...attributes, onclick: () => choose(piece) },
      drawPiece(table, piece),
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
  let [table] = about.tables;
  let position = parsePlain(table.start);
  let tool = "move";
  /** @type {string | null} */
  let picked = null;
  const board = new Board(pick, (place) => tool === "move" && hold(place));
  const tables = tableMenu(about);
  const turns = select(
    [
      ["b", "Sente"],
      ["w", "Gote"],
    ],
    (turn) => edit((next) => (next.turn = turn === "w" ? "w" : "b")),
  );
  const typed = textForm("SFEN", "Set", (sfen) => ({ sfen, moves: null }));
  const [tools, results] = [h("div.stack"), h("div.stack")];
  const task = new Task([results], typed.input);

  /** @param {(next: Position) => unknown} change */
  function edit(change) {
    const next = structuredClone(position);
    change(next);
    go({ sfen: write(next), moves: null });
  }

  /** @param {string | null} place */
  function hold(place) {
    picked = place && !place.startsWith("hand") && pieceAt(position, place) ? place : null;
    turns.value = position.turn;
    board.show({ table, position, bottom: "b", picked, handsAreTargets: true });
    fill(tools, ...toolbox(table, tool, choose));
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

  const controls = row(
    tables.element,
    labelled("To move", turns),
    button("Start", () => go({ sfen: null, moves: null })),
    button("Clear", () =>
      edit((next) =>
        Object.assign(next, { rows: next.rows.map((rank) => rank.fill("")), hands: [] }),
      ),
    ),
  );
  const help = h(
    "p.muted",
    {},
    "Move pieces anywhere, by two clicks or by dragging, or choose a piece and stamp it on squares and hands.",
  );
  return {
    element: columns(
      [card("", controls, board.element, typed.element, task.element)],
      [card("Tools", tools, help), results],
    ),
    show(query) {
      const { name, sfen, ...found } = chosen(about, query);
      position = parse(sfen) ?? (found.table === table ? position : parsePlain(found.table.start));
      table = found.table;
      [tables.input.value, typed.input.value] = [table.name, sfen];
      hold(null);
      task.run(async ({ ask }) => {
        const probe = await ask("shogi/probe", { table: name, sfen });
        if (!parse(sfen)) return go({ sfen: probe.sfen, moves: null }, { replace: true });
        const href = link("shogi/board", { table: name, sfen: probe.sfen });
        fill(
          results,
          card("", standing(probe), row(h("a.button.primary", { href }, "Play from here"))),
        );
      });
    },
  };
}
