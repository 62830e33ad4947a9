// Going back and forth in a game. The address has its `moves`, and those that were taken back as `ahead`.

import { go, listIn } from "./address.js";
import { button, enable, row, stepButton } from "./controls.js";

export class History {
  /** @type {string[]} */
  moves = [];
  /** @type {string[]} */
  ahead = [];
  /** @type {string[]} */
  #suggested = [];
  /** @type {(count: number) => boolean} */
  #isYours = () => true;
  #start = button("Restart", () => this.#goTo(0));
  #undo = stepButton("Undo", () =>
    this.#goTo(this.#stops().findLast((count) => count < this.moves.length)),
  );
  #redo;

  /** @param {string} forward the name of the button that goes forward */
  constructor(forward = "Redo") {
    this.#redo = stepButton(forward, () => {
      const next = this.#stops().find((count) => count > this.moves.length);
      this.#goTo(next ?? this.#line().length);
    });
    this.element = row(this.#start, this.#undo, this.#redo);
  }

  /** @param {URLSearchParams} query @param {(count: number) => boolean} isYours whether the user is to move after so many moves */
  show(query, isYours = () => true) {
    const moves = listIn(query, "moves");
    const line = [...this.moves, ...this.#suggested];
    // A suggestion holds while it is followed, so that a quick second step forward counts.
    const isFollowed =
      moves.length > this.moves.length && moves.every((move, index) => move === line[index]);
    this.moves = moves;
    this.ahead = listIn(query, "ahead");
    this.#isYours = isYours;
    this.suggest(isFollowed ? line.slice(moves.length) : []);
  }

  /** Where no move was taken back, forward follows this line. @param {string[]} line */
  suggest(line) {
    this.#suggested = line;
    enable(this.#start, this.moves.length > 0);
    enable(
      this.#undo,
      this.#stops().some((count) => count < this.moves.length),
    );
    enable(this.#redo, this.#line().length > this.moves.length);
  }

  /** The changes to the address that make these moves. @param {string[]} more */
  after(...more) {
    const isRedone = more.every((move, index) => move === this.ahead[index]);
    return {
      moves: [...this.moves, ...more],
      ahead: isRedone ? this.ahead.slice(more.length) : [],
    };
  }

  /** The changes to the address that lead to the position after so many moves. @param {number} count */
  at(count) {
    return {
      moves: this.#line().slice(0, count),
      ahead: [...this.moves, ...this.ahead].slice(count),
    };
  }

  #line() {
    return [...this.moves, ...(this.ahead.length > 0 ? this.ahead : this.#suggested)];
  }

  /** The numbers of moves after which the user is to move. */
  #stops() {
    return [...Array(this.#line().length + 1).keys()].filter(this.#isYours);
  }

  /** @param {number | undefined} count */
  #goTo(count) {
    if (count !== undefined) go(this.at(count));
  }
}
