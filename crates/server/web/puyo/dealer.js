// The adversary's controls: deal a pair by its two colours, or let random pairs be dealt.

import { button, row, stepButton } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { puyo } from "./field.js";

export class Dealer {
  element = h("div.stack");
  isWatching = false;
  #watch = button("", () => this.#toggle(), { class: "primary", "data-key": "watch" });
  #random = row(
    this.#watch,
    stepButton("Deal one", () => this.dealAtRandom()),
  );
  #colors = 1;
  #first = "";
  /** @type {((pair: string) => void) | null} */
  #play = null;

  /** @param {number} colors @param {(pair: string) => void} play */
  show(colors, play) {
    this.#colors = colors;
    this.#play = play;
    this.#first = "";
    this.#draw();
  }

  /** Until it is shown again, no pair can be dealt. */
  freeze() {
    this.#play = null;
  }

  dealAtRandom() {
    const color = () => String.fromCharCode(65 + Math.floor(Math.random() * this.#colors));
    this.#play?.(color() + color());
  }

  /** @param {string} letter */
  #choose(letter) {
    if (this.#first) return this.#play?.(this.#first + letter);
    this.#first = letter;
    this.isWatching = false;
    this.#draw();
  }

  #toggle() {
    this.isWatching = !this.isWatching;
    this.#draw();
    if (this.isWatching) this.dealAtRandom();
  }

  #draw() {
    const letters = Array.from({ length: this.#colors }, (_, number) =>
      String.fromCharCode(65 + number),
    );
    const choices = letters.map((letter) => {
      const attributes = {
        type: "button",
        "data-key": letter,
        "data-repeats": true,
        "aria-label": `Deal ${letter}`,
        "aria-pressed": String(letter === this.#first),
      };
      return h(
        "button.swatch",
        { ...attributes, onclick: () => this.#choose(letter) },
        puyo(letter),
      );
    });
    const prompt = h(
      "span.muted",
      {},
      this.#first ? "And the second colour" : "Or choose two colours",
    );
    this.#watch.textContent = this.isWatching ? "Pause" : "Watch random pairs";
    fill(this.element, this.#random, row(prompt, ...choices));
  }
}
