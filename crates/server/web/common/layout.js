// The layout of every page. Its verdict, its progress and its error share a box that stays in view:
// beside the board on a wide screen, and at the foot of a narrow one.

import { card } from "./controls.js";
import { fill, h } from "./dom.js";
import { Task } from "./task.js";

export class Layout {
  #verdict = h("div.stack");
  #results = h("div.stack");
  #task;

  /**
   * @param {object} parts
   * @param {Child[]} parts.stage the controls, and the board or the like
   * @param {Child[]} [parts.below] cards that come last on a narrow screen
   * @param {HTMLElement[]} [parts.outputs] the parts of those two that show an answer
   */
  constructor({ stage, below = [], outputs = [] }) {
    this.#task = new Task([this.#verdict, this.#results, ...outputs]);
    const answer = h("section.card.answer", {}, this.#task.element, this.#verdict);
    this.element = h(
      "div.columns",
      {},
      h("div.stage", {}, card("", ...stage)),
      h("div.side", {}, answer, this.#results),
      h("div.stack", {}, ...below),
    );
  }

  /** @type {Task["run"]} */
  run(work, options) {
    return this.#task.run(work, options);
  }

  /** @param {HTMLElement} verdict @param {Child[]} cards */
  show(verdict, ...cards) {
    fill(this.#verdict, verdict);
    fill(this.#results, ...cards);
  }
}
