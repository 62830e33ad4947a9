// A board on which a move is made by choosing its squares in turn.

import { placeOf } from "../common/dom.js";
import { Board, squaresOf } from "./board.js";

/**
 * @typedef {object} Turn
 * @property {Ruleset} ruleset
 * @property {string} position
 * @property {Choice[]} choices
 * @property {boolean} showsResults whether the hints tell which moves win
 * @property {(choice: Choice) => void} play
 * @property {string} [last] the move that led here
 */

export class Picker {
  board = new Board();
  /** @type {Turn | undefined} */
  #turn;
  /** @type {string[]} */
  #picked = [];

  constructor() {
    this.board.element.addEventListener("click", ({ target }) => this.#pick(placeOf(target)));
    this.board.element.addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && this.#pick(null),
    );
  }

  /** @param {Turn} turn */
  show(turn) {
    [this.#turn, this.#picked] = [turn, []];
    this.board.show(turn.ruleset, turn.position);
    this.#draw(turn);
  }

  /** Until the next turn is shown, no move can be made. */
  freeze() {
    if (this.#turn) this.show({ ...this.#turn, choices: [] });
  }

  /** The moves that begin with these squares. A piece that is placed may be begun at either end. @param {string[]} picked */
  #paths(picked) {
    const paths = (this.#turn?.choices ?? []).flatMap((choice) => {
      const squares = squaresOf(choice.move);
      const isPlaced = this.board.cells.get(squares[0])?.symbol.look === "empty";
      return (isPlaced ? [squares, squares.toReversed()] : [squares]).map((path) => ({
        choice,
        path,
      }));
    });
    return paths.filter(({ path }) => picked.every((square, index) => path[index] === square));
  }

  /** @param {string | null | undefined} place */
  #pick(place) {
    if (!this.#turn) return;
    const tries = place ? [[...this.#picked, place], this.#picked[0] === place ? [] : [place]] : [];
    this.#picked = tries.find((picked) => this.#paths(picked).length > 0) ?? [];
    const whole = this.#paths(this.#picked).find(({ path }) => path.length === this.#picked.length);
    if (whole) this.#turn.play(whole.choice);
    else this.#draw(this.#turn);
  }

  /** @param {Turn} turn */
  #draw({ ruleset, position, showsResults, last }) {
    /** @type {Map<string, GameResult | null>} */
    const hints = new Map();
    for (const { choice, path } of this.#paths(this.#picked)) {
      const next = path[this.#picked.length];
      if (hints.get(next) !== "win")
        hints.set(next, !showsResults ? null : choice.winning ? "win" : "loss");
    }
    this.board.show(ruleset, position, {
      picked: this.#picked,
      hints,
      last: last ? squaresOf(last) : [],
    });
  }
}
