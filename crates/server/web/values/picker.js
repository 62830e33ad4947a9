// A board on which a move is made by choosing its places in turn.

import { fill, h, placeOf } from "../common/dom.js";
import { remark } from "../common/results.js";
import { Board, placesOf } from "./board.js";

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
  #prompt = h("div.prompt", { role: "status" });
  element = h("div.stack", {}, this.board.element, this.#prompt);
  /** @type {Turn | undefined} */
  #turn;
  /** @type {string[]} */
  #picked = [];

  constructor() {
    const { element } = this.board;
    element.addEventListener("click", ({ target }) => this.#pick(placeOf(target)));
    element.addEventListener("keydown", ({ key }) => key === "Escape" && this.#pick(null));
  }

  /** Whether the position can be drawn. @param {Turn} turn */
  show(turn) {
    this.#turn = turn;
    this.#picked = [];
    // Which moves may be begun at either end depends on the board.
    this.board.show(turn.ruleset, turn.position);
    return this.#draw(turn);
  }

  /** Until the next turn is shown, no move can be made. */
  freeze() {
    if (this.#turn) this.show({ ...this.#turn, choices: [] });
  }

  /** The moves that begin with these places. A piece that is placed may be begun at either end. @param {string[]} picked */
  #paths(picked) {
    const paths = (this.#turn?.choices ?? []).flatMap((choice) => {
      const places = placesOf(choice.move);
      const ways = this.board.isEmpty(places[0]) ? [places, places.toReversed()] : [places];
      return ways.map((path) => ({ choice, path }));
    });
    return paths.filter(({ path }) => picked.every((place, index) => path[index] === place));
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

  #instruction() {
    const [first] = this.#paths(this.#picked);
    if (!first) return "";
    if (this.#picked.length === 0)
      return first.path.length > 1 ? "Choose where your move begins." : "Choose a marked move.";
    // Only a move of Amazons has a third place.
    return this.#picked.length === 2
      ? "Now choose the square to shoot at."
      : "Now choose where it ends.";
  }

  /** @param {Turn} turn */
  #draw({ ruleset, position, showsResults, last }) {
    /** @type {Map<string, GameResult | null>} */
    const hints = new Map();
    for (const { choice, path } of this.#paths(this.#picked)) {
      const next = path[this.#picked.length];
      const result = choice.winning ? "win" : "loss";
      if (hints.get(next) !== "win") hints.set(next, showsResults ? result : null);
    }
    const marks = { picked: this.#picked, hints, last: last ? placesOf(last) : [] };
    const isDrawn = this.board.show(ruleset, position, marks);
    fill(this.#prompt, isDrawn && remark(this.#instruction()));
    return isDrawn;
  }
}
