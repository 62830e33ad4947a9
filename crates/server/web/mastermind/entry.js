// Entering a guess peg by peg, and the answer that it got.

import { button, row } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { menu, options } from "../common/fields.js";
import { peg } from "./pegs.js";

/** Menus for the black and white pegs of an answer. @param {string} answer @param {number} pegs @param {string} name @param {(answer: string) => void} onChange */
export function answerMenus(answer, pegs, name, onChange) {
  const counts = answer.split(",");
  const menus = ["Black", "White"].map((kind, index) => {
    const choices = options(
      Array.from({ length: pegs + 1 }, (_, count) => [String(count), String(count)]),
    );
    /** @param {string} count */
    function choose(count) {
      counts[index] = count;
      onChange(counts.join(","));
    }
    const { element, show } = menu(kind, choices, choose, {
      "aria-label": `${kind} pegs for ${name}`,
      "data-key": kind + name,
    });
    show(counts[index]);
    return element;
  });
  return row(...menus);
}

export class Entry {
  element = h("div.entry", { "data-zone": "entry" });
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

  /** A guess that has been begun stays, unless the game is another. @param {number} pegs @param {string[]} symbols @param {(clue: string) => void} add */
  show(pegs, symbols, add) {
    const isSameGame = pegs === this.#guess.length && symbols.length === this.#symbols.length;
    this.#symbols = symbols;
    this.#add = add;
    if (!isSameGame || !this.#isTouched) this.#clear(pegs);
  }

  /** @param {number} pegs */
  #clear(pegs) {
    this.#guess = Array(pegs).fill("");
    this.#answer = "0,0";
    this.#slot = 0;
    this.#isTouched = false;
    this.#draw();
  }

  #submit() {
    this.#isTouched = false;
    this.#add(`${this.#guess.join("")}=${this.#answer}`);
  }

  /** @param {string} answer */
  #setAnswer(answer) {
    this.#answer = answer;
    this.#isTouched = true;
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
    this.#guess[this.#slot] = symbol;
    this.#isTouched = true;
    this.#select((this.#slot + 1) % this.#guess.length);
  }

  /** @param {number} slot */
  #select(slot) {
    this.#slot = slot;
    this.#draw();
  }

  #draw() {
    this.element.toggleAttribute("data-draft", this.#isTouched);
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
          "data-repeats": true,
          "aria-label": `Colour ${symbol}`,
          onclick: () => this.#place(symbol),
        },
        peg(symbol),
      ),
    );
    const menus = answerMenus(this.#answer, slots.length, "the new guess", (answer) =>
      this.#setAnswer(answer),
    );
    const add = button("Add", () => this.#submit(), {
      class: "primary",
      "aria-disabled": String(this.#guess.includes("")),
    });
    fill(
      this.element,
      h("div.guess", {}, h("span.code", {}, ...slots), row(menus, add)),
      h("div.colors", {}, h("span.muted", {}, "Colours"), ...colors),
    );
  }
}
