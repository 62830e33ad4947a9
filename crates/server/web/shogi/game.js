// Play through a game. With a table every move is ranked; without one, a position is searched.

import { go, link, linkWith } from "../common/address.js";
import { button, card, linkButton, row } from "../common/controls.js";
import { h } from "../common/dom.js";
import { downloads, proofDownload } from "../common/downloads.js";
import { menu, options } from "../common/fields.js";
import { History } from "../common/history.js";
import { Layout } from "../common/layout.js";
import { moveLine, moveList } from "../common/results.js";
import { counted } from "../common/words.js";
import { Mover } from "./mover.js";
import { outcomeBadge, standing, threatIn } from "./outcomes.js";
import { drawPiece } from "./piece.js";
import { isMatingProblem, search, searchOffer } from "./search.js";
import { dropsPromoted, ends, other, parse, parsePlain, pieceAt, SIDES } from "./sfen.js";
import { chosenGame, gameMenu, sfenField, sfenIn, untilSolved } from "./tables.js";

/** @typedef {import("./mover.js").Move} Move */

const REPLY_AFTER = 450;

/**
 * @param {string} label @param {string[]} line @param {number} earlier the plies before it
 * @param {(count: number) => import("../common/address.js").Query} changes that lead to so many of its moves
 * @param {number} played how many of them have not been taken back
 */
function lineLinks(label, line, earlier, changes, played = line.length) {
  const links = line.map((move, index) => {
    const attributes = {
      href: linkWith(changes(index + 1)),
      "data-key": earlier + index,
      class: index >= played && "ahead",
    };
    return h("li", {}, h("a.chip", attributes, move));
  });
  return h("ol.line-of-play", { "aria-label": label, "data-zone": label }, ...links);
}

/** @param {Variant} variant @param {string} sfen @param {Move[]} moves @param {(usi: string) => void} play @param {(usi?: string) => void} preview */
function moveLines(variant, sfen, moves, play, preview) {
  const position = parsePlain(sfen);
  return moves.map(({ move, result, plies = null }) => {
    const lifted = pieceAt(position, ends(move, position.turn)[0]);
    const piece = drawPiece(variant, dropsPromoted(move) ? `+${lifted}` : lifted, position.turn);
    const outcome = result && outcomeBadge({ result, plies });
    return moveLine(move, () => play(move), preview, h("span.grows", {}, piece), outcome);
  });
}

/** What to do if a solve or a search takes too long. @param {import("./tables.js").Game} game */
function wayOut({ table }) {
  if (!table) return button("Stop searching", () => go({ search: null }));
  return table.counts
    ? undefined
    : button("Search instead", () => go({ table: null, variant: table.name }));
}

/** @param {About} about @returns {View} */
export function gameView(about) {
  let game = chosenGame(about, new URLSearchParams());
  /** The game and the first position that the board shows. */
  let onBoard = "";
  const mover = new Mover();
  const history = new History("Next");
  const games = gameMenu(about);
  const opponents = menu(
    "Hissho plays",
    options([
      ["", "Neither side"],
      ["w", "Gote"],
      ["b", "Sente"],
    ]),
    (opponent) => go({ opponent }),
  );
  const typed = sfenField(() => game);
  let isFlipped = false;
  history.element.append(
    button("Flip", () => go({ flip: isFlipped ? null : "1" }, { replace: true })),
  );
  const controls = row(games.element, opponents.element, history.element);
  const layout = new Layout({ stage: [controls, mover.element, typed.element] });

  /** What is known of a position: the verdict, its moves, and a line of play. @param {Steps} steps @param {string} sfen @param {ShogiSituation} situation @param {string | null} goal @param {boolean} needsChecks */
  async function judge(steps, sfen, situation, goal, needsChecks) {
    if (game.table) {
      const probe = await steps.ask("shogi/probe", { table: game.source.table, sfen, line: true });
      return {
        verdict: standing(probe),
        result: probe.result,
        moves: probe.moves,
        line: probe.best_line ?? [],
      };
    }

    const moves = situation.moves.map((move) => ({ move }));
    if (!goal && moves.length > 0)
      return { verdict: searchOffer(game.variant.name, needsChecks), moves, line: [] };
    const fields = {
      variant: game.source.variant,
      sfen,
      checks_only: goal === "checks" || needsChecks,
    };
    const { found, verdict } = await search(steps, fields);
    const proof = Boolean(found?.plies_at_most) && proofDownload("shogi/search", fields);
    return { verdict, result: found?.result, moves, line: found?.variation ?? [], proof };
  }

  return {
    element: layout.element,
    show(query) {
      game = chosenGame(about, query);
      isFlipped = query.has("flip");
      const { variant, table, source } = game;
      const sfen = sfenIn(game, query);
      const start = parse(query.get("sfen") ?? "") ?? parsePlain(variant.start);
      const opponent = (table && query.get("opponent")) || "";
      const bottom = (opponent === "b") === isFlipped ? "b" : "w";
      const earlier = history.moves.length;
      history.show(query, (count) => (count % 2 ? other(start.turn) : start.turn) !== opponent);
      const { moves: played, ahead } = history;
      // A search is quick along its line, but may be long before it.
      if (played.length < earlier && query.has("search"))
        return go({ search: null }, { replace: true });
      const origin = `${variant.name} ${query.get("sfen")}`;
      games.show(game);
      opponents.show(opponent);
      opponents.element.hidden = !table;
      if (played.length > 0 && onBoard === origin) mover.freeze();
      else mover.show({ variant, position: start, bottom }, [], () => {});
      if (played.length === 0 || onBoard !== origin) typed.show(sfen);
      onBoard = origin;
      /** @param {Steps} steps */
      async function showPosition(steps) {
        await untilSolved(steps, game);
        const situation = await steps.ask("shogi/position", { ...source, sfen });
        if (played.length === 0 && !parse(sfen) && situation.moves.length > 0)
          return go({ sfen: situation.sfen }, { replace: true });
        const position = parsePlain(situation.sfen);
        const isReplying = position.turn === opponent;
        const last = played.slice(-1).flatMap((move) => ends(move, other(position.turn)));
        /** @type {string[]} */
        let line = [];
        /** A search goes on along its own line, where it is quick. @param {string} move */
        function play(move) {
          const goal = move === line[0] ? query.get("search") : null;
          go({ ...history.after(move), search: goal }, { replace: isReplying });
        }
        /** @param {Move[]} moves @param {string} [result] */
        function showBoard(moves, result) {
          const scene = { variant, position, bottom, last, threat: threatIn(situation, result) };
          mover.show(
            /** @type {import("./board.js").Scene} */ (scene),
            isReplying ? [] : moves,
            play,
          );
        }
        typed.show(situation.sfen);
        if (!table) showBoard(situation.moves.map((move) => ({ move })));
        const known = await judge(
          steps,
          sfen,
          situation,
          query.get("search"),
          isMatingProblem(variant, start),
        );
        line = known.line;
        history.suggest(line);
        showBoard(known.moves, known.result);
        const lines = moveLines(variant, situation.sfen, known.moves, play, mover.preview);
        const lineName = table ? "Best line" : "One line of play";
        const review = link("shogi/record", { ...source, record: sfen });
        layout.show(
          known.verdict,
          lines.length > 0 &&
            card(
              `${counted(lines.length, "move")} for ${SIDES[position.turn]}`,
              moveList(table ? "Ranked moves" : "Legal moves", lines, {
                isLive: !isReplying,
                isTall: true,
              }),
            ),
          line.length > 0 &&
            card(
              lineName,
              lineLinks(lineName, line, played.length, (count) =>
                history.after(...line.slice(0, count)),
              ),
            ),
          played.length + ahead.length > 0 &&
            card(
              "Played",
              lineLinks(
                "Played",
                [...played, ...ahead],
                0,
                (count) => history.at(count),
                played.length,
              ),
              table && played.length > 0 && row(linkButton("Find the mistakes", review)),
            ),
          card("", downloads("position", "shogi/position", { ...source, sfen }), known.proof),
        );
        if (!isReplying || known.moves.length === 0) return;
        await steps.wait(REPLY_AFTER);
        play(known.moves[0].move);
      }
      layout.run(showPosition, { instead: wayOut(game) });
    },
  };
}
