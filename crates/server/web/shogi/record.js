// A pasted game, move by move, with its mistakes marked.

import { current, go } from "../common/address.js";
import { card, enable, row, stepButton } from "../common/controls.js";
import { h, reveal } from "../common/dom.js";
import { fileDownload } from "../common/downloads.js";
import { textField } from "../common/fields.js";
import { Layout } from "../common/layout.js";
import { moveLine, moveList, verdict } from "../common/results.js";
import { handOver } from "../common/tabs.js";
import { capitalized, counted } from "../common/words.js";
import { Board } from "./board.js";
import { outcomeBadge, outcomeWords, threatIn } from "./outcomes.js";
import { ends, other, parsePlain } from "./sfen.js";
import { chosenTable, tableMenu, untilSolved, withMoves } from "./tables.js";

const RESIGN = "resign";

/** @param {ReviewedMove} reviewed */
const titleOf = ({ number, player, move }) =>
  `${number}. ${capitalized(player)} ${move === RESIGN ? "resigns" : `plays ${move}`}`;

/** @param {ReviewedMove | undefined} reviewed */
function comment(reviewed) {
  if (!reviewed) return "This is the first position.";
  const { better } = reviewed;
  if (reviewed.move === RESIGN)
    return `${titleOf(reviewed)}${better ? `, where ${better.move} is a ${outcomeWords(better)}` : ""}.`;
  if (!better) return `${titleOf(reviewed)}: a ${outcomeWords(reviewed)}.`;
  return `${titleOf(reviewed)}: a ${outcomeWords(reviewed)}, where ${better.move} is a ${outcomeWords(better)}.`;
}

/** @param {Review} review */
function headline({ moves, thrown_away: number }) {
  const decisive = moves.find((reviewed) => reviewed.number === number);
  return decisive
    ? `${capitalized(decisive.player)} threw it away at move ${number}`
    : "No move is a mistake";
}

/** @param {ReviewedMove} reviewed @param {number} ply */
function reviewedLine(reviewed, ply) {
  const { number, move, better } = reviewed;
  const mistake = h("span.grows", {}, better && h("span.mistake", {}, `? better ${better.move}`));
  const line = moveLine(
    `${number}. ${move}`,
    () => go({ ply: number }, { replace: true }),
    () => {},
    mistake,
    move !== RESIGN && outcomeBadge(reviewed),
  );
  if (number === ply) line.setAttribute("aria-current", "step");
  return line;
}

/** @param {About} about @returns {View} */
export function recordView(about) {
  let game = chosenTable(about, new URLSearchParams());
  /** The moves of the record, once it is reviewed. @type {ReviewedMove[]} */
  let moves = [];
  let ply = 0;
  const board = new Board(
    () => {},
    () => false,
  );
  const tables = tableMenu(about);
  /** @param {string} record @param {Steps} steps */
  async function read(record, steps) {
    await untilSolved(steps, game);
    await steps.ask("shogi/review", { ...game.source, record });
    return { record, ply: null };
  }
  const typed = textField("Record: KIF, CSA, or moves in USI notation", "Review", read, {
    rows: 2,
  });
  /** @param {number | undefined} next */
  const goTo = (next) => next !== undefined && go({ ply: next }, { replace: true });
  const nextMistake = () => moves.find(({ number, better }) => better && number > ply)?.number;
  const back = stepButton("Back", () => goTo(ply - 1));
  const forward = stepButton("Next", () => goTo(ply + 1));
  const skip = stepButton("Next mistake", () => goTo(nextMistake()));
  const layout = new Layout({
    stage: [typed.element, row(tables.element, back, forward, skip), board.element],
  });

  /** Without a ply in the address, it is the one that threw the game away. @param {number | null} usual */
  function showPly(usual) {
    const asked = Number(current().query.get("ply") ?? usual ?? moves.length);
    ply = Math.max(0, Math.min(Math.floor(asked) || 0, moves.length));
    enable(back, ply > 0);
    enable(forward, ply < moves.length);
    enable(skip, nextMistake() !== undefined);
  }

  return {
    element: layout.element,
    show(query) {
      game = chosenTable(about, query);
      const { variant, source } = game;
      const record = query.get("record") ?? "";
      tables.show(variant.name);
      typed.show(record);
      if (!query.has("ply")) {
        moves = [];
        board.show({ variant, position: parsePlain(variant.start), bottom: "b" });
      }
      showPly(null);
      layout.run(async (steps) => {
        await untilSolved(steps, game);
        if (!record)
          return layout.show(
            verdict("Paste a game", "The table then marks each move that gave up a win or a draw."),
          );
        const review = await steps.ask("shogi/review", { ...source, record });
        moves = review.moves;
        showPly(review.thrown_away);
        const line = moves.map(({ move }) => move).filter((move) => move !== RESIGN);
        const played = line.slice(0, ply);
        const situation = await steps.ask("shogi/position", {
          ...source,
          sfen: withMoves(review.sfen, played),
        });
        const position = parsePlain(situation.sfen);
        const reviewed = moves[ply - 1];
        const last = played.slice(-1).flatMap((move) => ends(move, other(position.turn)));
        const threat = threatIn(situation, reviewed?.result === "win" ? "loss" : undefined);
        board.show({ variant, position, bottom: "b", last, threat });
        handOver({
          table: query.get("table"),
          variant: null,
          sfen: review.sfen,
          moves: played,
          ahead: line.slice(ply),
        });
        const list = moveList(
          "Moves of the record",
          moves.map((one) => reviewedLine(one, ply)),
          { isTall: true },
        );
        const mistakes = moves.filter(({ better }) => better).length;
        const checker = review.perpetual_checker;
        layout.show(
          verdict(
            headline(review),
            comment(reviewed),
            checker && `${capitalized(checker)} loses by perpetual check.`,
          ),
          moves.length > 0 &&
            card(`${counted(moves.length, "move")}, ${counted(mistakes, "mistake")}`, list),
          card("", fileDownload("review", "KIF", "kifu", "shogi/review", { ...source, record })),
        );
        reveal(list, "[aria-current]");
      });
    },
  };
}
