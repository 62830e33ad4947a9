// Entering a guess peg by peg, and the answer that it got.

import { button, labelled, row, select } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { peg } from "./pegs.js";

/** Menus for the black and white pegs of an answer. @param {string} answer @param {number} pegs @param {string} name @param {(answer: string) => void} onChange */
export function answerMenus(answer, pegs, name, onChange) {
  /** @type {[string, string][]} */
  const counts = Array.from({ length: pegs + 1 }, (_, count) => [String(count), String(count)]);
  const menus = ["Black", "White"].map((kind, index) => {
    const menu = select(counts, () => onChange(menus.map(({ value }) => value).join(",")), {
      "aria-label": `${kind} pegs for ${name}`,
      "data-key": kind + name,
    });
    menu.value = answer.split(",")[index];
    return menu;
  });
  return row(labelled("Black", menus[0]), labelled("White", menus[1]));
}

export class Entry {
  element = h("div.entry");
  /** @type {string[]} */
  #guess = [];
  /** @type {string[]} */
  #symbols = [];
  #answer = "0,0";
  #slot = 0;
  #isTouched = false;
  /** @type {(clue: string) => void} */
  #add = () => {};

  constructor() {
    this.element.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
      if (target instanceof HTMLSelectElement || ctrlKey || metaKey || altKey) return;
      if (this.#symbols.includes(key.toUpperCase())) this.#place(key.toUpperCase());
    });
  }

  /** @param {number} pegs @param {string[]} symbols @param {(clue: string) => void} add */
  reset(pegs, symbols, add) {
    [this.#guess, this.#symbols, this.#add] = [Array(pegs).fill(""), symbols, add];
    [this.#answer, this.#slot, this.#isTouched] = ["0,0", 0, false];
    this.#draw();
  }

  /** Fills the guess in, unless the person has begun one. @param {string} guess */
  suggest(guess) {
    if (this.#isTouched) return;
    this.#guess = [...guess];
    this.#draw();
  }

  /** @param {string} symbol */
  #place(symbol) {
    [this.#guess[this.#slot], this.#isTouched] = [symbol, true];
    this.#select((this.#slot + 1) % this.#guess.length);
  }

  /** @param {number} slot */
  #select(slot) {
    this.#slot = slot;
    this.#draw();
  }

  #draw() {
    const slots = this.#guess.map((symbol, slot) => {
      const attributes = {
        type: "button",
        "data-key": `slot${slot}`,
        "aria-label": `Peg ${slot + 1}: ${symbol || "empty"}`,
        "aria-pressed": String(slot === this.#slot),
      };
      return h(
        "button.hole",
        { ...attributes, onclick: () => this.#select(slot) },
        symbol && peg(symbol),
      );
    });
    const colors = this.#symbols.map((symbol) =>
      h(
        "button.hole",
        {
          type: "button",
          "data-key": symbol,
          "aria-label": `Colour ${symbol}`,
          onclick: () => this.#place(symbol),
        },
        peg(symbol),
      ),
    );
    const menus = answerMenus(
      this.#answer,
      slots.length,
      "the new guess",
      (answer) => (this.#answer = answer),
    );
    const add = button("Add", () => this.#add(`${this.#guess.join("")}=${this.#answer}`), {
      class: "primary",
      disabled: this.#guess.includes(""),
    });
    fill(
      this.element,
      h("div.guess", {}, h("span.code", {}, ...slots), row(menus, add)),
      h("div.colors", {}, h("span.muted", {}, "Colours"), ...colors),
    );
  }
}
