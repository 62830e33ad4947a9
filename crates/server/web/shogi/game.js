// Play through a table: every move ranked, and the best line.

import { go, linkWith } from "../common/address.js";
import { button, card, columns, labelled, row, select, textForm } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { badge, downloads, moveLine, verdict } from "../common/results.js";
import { Task } from "../common/task.js";
import { counted } from "../common/words.js";
import { Mover } from "./mover.js";
import { dropsPromoted, ends, other, parse, parsePlain, pieceAt, SIDES } from "./sfen.js";
import { drawPiece } from "./piece.js";
import { chosen, tableMenu } from "./tables.js";

const REPLY_AFTER = 450;

/** @param {ProbeAnswer} probe */
export function standing({ result, plies, moves, sfen }) {
  const { turn } = parsePlain(sfen);
  const winner = SIDES[result === "win" ? turn : other(turn)];
  if (result === "draw")
    return verdict("A draw", `${SIDES[turn]} is to move. Neither side can force a win.`);
  if (plies === null)
    return verdict(
      `${winner} wins by the perpetual-check rule`,
      `${SIDES[turn]} is to move. The loser can put off mate only by checking for ever. Only the first move listed is sure to make progress.`,
    );
  if (moves.length === 0) return verdict(`${winner} has won`, "The game is over.");
  return verdict(
    `${winner} wins in ${counted(plies, "ply", "plies")}`,
    `${SIDES[turn]} is to move. Distances are for best play on both sides.`,
  );
}

/** Each move links to the position after it. @param {string} start @param {string[]} earlier @param {string[]} line */
function lineLinks(start, earlier, line) {
  const links = line.map((move, index) => {
    const href = linkWith({ sfen: start, moves: [...earlier, ...line.slice(0, index + 1)] });
    return h("li", {}, h("a.chip", { href, "data-key": `${earlier.length + index}` }, move));
  });
  return h("ol.line-of-play", {}, ...links);
}

/** @param {Table} table @param {ProbeAnswer} probe @param {(usi: string) => void} play @param {(usi?: string) => void} preview */
function rankedMoves(table, { sfen, moves }, play, preview) {
  const position = parsePlain(sfen);
  const lines = moves.map(({ move, result, plies }) => {
    const lifted = pieceAt(position, ends(move, position.turn)[0]);
    const piece = dropsPromoted(move) ? `+${lifted}` : lifted;
    const outcome = badge(result, plies === null ? result : `${result} in ${plies}`);
    return moveLine(
      move,
      () => play(move),
      preview,
      h("span.grows", {}, drawPiece(table, piece, position.turn)),
      outcome,
    );
  });
  return h("ul.moves.tall", { "aria-label": "Ranked moves" }, ...lines);
}

/** @param {About} about @returns {View} */
export function gameView(about) {
  const [mover, tables] = [new Mover(), tableMenu(about)];
  const opponents = select(
    [
      ["", "Neither side"],
      ["w", "Gote"],
      ["b", "Sente"],
    ],
    (opponent) => go({ opponent }),
  );
  const typed = textForm("SFEN", "Set", (sfen) => ({ sfen, moves: null }));
  const [actions, results] = [row(), h("div.stack")];
  const task = new Task([results], typed.input);
  const controls = row(tables.element, labelled("Hissho plays", opponents), actions);
  return {
    element: columns([card("", controls, mover.element, typed.element, task.element)], [results]),
    show(query) {
      const { name, table, start, moves, sfen } = chosen(about, query);
      const [opponent, isFlipped] = [query.get("opponent") ?? "", query.has("flip")];
      const bottom = (opponent === "b") === isFlipped ? "b" : "w";
      /** @param {boolean} isReply whether the last move was Hissho's, which Undo takes back too */
      function showActions(isReply) {
        fill(
          actions,
          button("Undo", () => go({ moves: moves.slice(0, isReply ? -2 : -1) }), {
            disabled: moves.length < (isReply ? 2 : 1),
          }),
          button("Restart", () => go({ moves: null }), { disabled: moves.length === 0 }),
          button("Flip", () => go({ flip: isFlipped ? null : "1" }, { replace: true })),
        );
      }
      [tables.input.value, opponents.value, typed.input.value] = [table.name, opponent, sfen];
      showActions(false);
      if (moves.length > 0) mover.freeze();
      else
        mover.show(
          { table, position: parse(start) ?? parsePlain(table.start), bottom },
          [],
          () => {},
        );
      task.run(async ({ ask, wait }) => {
        const probe = await ask("shogi/probe", { table: name, sfen, line: true });
        const [position, line, last] = [
          parsePlain(probe.sfen),
          probe.best_line ?? [],
          moves.at(-1),
        ];
        const [isReplying, from] = [
          position.turn === opponent,
          moves.length > 0 ? start : probe.sfen,
        ];
        /** @param {string} move */
        const play = (move) => go({ sfen: from, moves: [...moves, move] }, { replace: isReplying });
        typed.input.value = probe.sfen;
        showActions(opponent === other(position.turn));
        mover.show(
          { table, position, bottom, last: last ? ends(last, other(position.turn)) : [] },
          isReplying ? [] : probe.moves,
          play,
        );
        fill(
          results,
          card("", standing(probe)),
          probe.moves.length > 0 &&
            card(
              `${counted(probe.moves.length, "move")} for ${SIDES[position.turn]}`,
              rankedMoves(table, probe, play, mover.preview),
            ),
          line.length > 0 && card("Best line", lineLinks(from, moves, line)),
          moves.length > 0 && card("Played", lineLinks(from, [], moves)),
          card("", downloads("position", "shogi/probe", { table: name, sfen: probe.sfen })),
        );
        if (!isReplying || probe.moves.length === 0) return;
        await wait(REPLY_AFTER);
        play(probe.moves[0].move);
      });
    },
  };
}
