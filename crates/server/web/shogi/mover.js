// A board on which only the moves that the server lists can be made.

import { button } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { hint } from "../common/results.js";
import { Board } from "./board.js";
import { outcomeWords } from "./outcomes.js";
import { dropsPromoted, ends } from "./sfen.js";

/** Without a table, a move has no result. @typedef {Pick<RankedMove, "move"> & Partial<RankedMove>} Move */

/** What tells a move from the other one between the same two places. @param {string} usi */
function faceWords(usi) {
  if (usi.includes("*")) return dropsPromoted(usi) ? "Drop promoted" : "Drop unpromoted";
  return usi.endsWith("+") ? "Promote" : "Do not promote";
}

export class Mover {
  board = new Board(
    (place) => this.#pick(place),
    (place) => this.#lift(place),
  );
  #question = h("div.promotion", {
    role: "group",
    "aria-label": "Promotion",
    onkeydown: ({ key }) => key === "Escape" && this.#lift(null),
  });
  element = h("div.mover", {}, this.board.element, this.#question);
  /** @type {import("./board.js").Scene | undefined} */
  #scene;
  /** @type {Move[]} */
  #moves = [];
  /** @type {(usi: string) => void} */
  #play = () => {};

  /** @param {import("./board.js").Scene} scene @param {Move[]} moves best first @param {(usi: string) => void} play */
  show(scene, moves, play) {
    this.#scene = scene;
    this.#moves = moves;
    this.#play = play;
    this.#lift(null);
  }

  /** Until the next position is shown, no move can be made. */
  freeze() {
    this.#moves = [];
    this.#lift(null);
  }

  /** @param {string} [usi] */
  preview = (usi) => this.board.preview(usi ? this.#ends(usi) : []);

  /** @param {string} usi */
  #ends(usi) {
    return ends(usi, this.#scene?.position.turn ?? "b");
  }

  /** @param {string | null | undefined} place */
  #movesFrom(place) {
    return this.#moves.filter(({ move }) => this.#ends(move)[0] === place);
  }

  /** @param {string | null} place */
  #lift(place) {
    if (!this.#scene) return false;
    const moves = this.#movesFrom(place);
    // Of two moves to one square, the better is entered last, and stays.
    const hints = new Map();
    for (const { move, result, plies = null } of moves.toReversed()) {
      const mark = result ? hint(result, String(plies ?? "")) : h("span.hint.open");
      hints.set(this.#ends(move)[1], {
        mark,
        words: result ? outcomeWords({ result, plies }) : "legal move",
      });
    }
    this.#scene = { ...this.#scene, picked: moves.length > 0 ? place : null, hints };
    fill(this.#question);
    this.board.show(this.#scene);
    return moves.length > 0;
  }

  /** @param {string | null} place */
  #pick(place) {
    const picked = this.#scene?.picked;
    const moves = this.#movesFrom(picked).filter(({ move }) => this.#ends(move)[1] === place);
    if (moves.length === 0) return void this.#lift(place === picked ? null : place);
    if (moves.length === 1) return this.#play(moves[0].move);
    // The answers keep their places, whichever is the better.
    const inOrder = moves.toSorted((one, other) => other.move.length - one.move.length);
    const answers = inOrder.map(({ move, result, plies = null }) => {
      const outcome = result ? `: ${outcomeWords({ result, plies })}` : "";
      return button(faceWords(move) + outcome, () => this.#play(move));
    });
    fill(
      this.#question,
      ...answers,
      button("Cancel", () => this.#lift(null)),
    );
    answers[0].focus();
  }
}
