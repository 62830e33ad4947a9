// Painting a board: the palette, strokes with the pointer, and letters from the keyboard.

import { fill, h, placeOf, placeUnder } from "../common/dom.js";
import { Board, face, symbolName } from "./board.js";
import { fits, lettersOf, textOf } from "./rulesets.js";

export class Brush {
  board = new Board();
  palette = h("div.palette", { role: "group", "aria-label": "Paint with" });
  #ruleset;
  #position = "";
  #letter = "";

  /** @param {Ruleset} ruleset @param {(position: string) => void} onPainted called after each stroke that changes something */
  constructor(ruleset, onPainted) {
    this.#ruleset = ruleset;
    const { element } = this.board;
    /** @type {string | null} */
    let before = null;
    /** @param {string | null | undefined} place */
    const dab = (place) => this.#paint(place) && onPainted(this.#position);
    element.classList.add("paintable");
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !placeOf(event.target)) return;
      before = this.#position;
      element.setPointerCapture(event.pointerId);
      this.#paint(placeOf(event.target));
    });
    element.addEventListener(
      "pointermove",
      (event) => before !== null && this.#paint(placeUnder(event)),
    );
    element.addEventListener("lostpointercapture", () => {
      if (before !== null && before !== this.#position) onPainted(this.#position);
      before = null;
    });
    // A click that no pointer made is Enter or Space.
    element.addEventListener("click", ({ detail, target }) => detail === 0 && dab(placeOf(target)));
    element.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, target }) => {
      const letter = [key, key.toUpperCase(), key.toLowerCase()].find((one) => this.#symbol(one));
      if (!letter || ctrlKey || metaKey || altKey) return;
      this.#choose(letter);
      dab(placeOf(target));
    });
  }

  /** @param {Ruleset} ruleset @param {string} position */
  show(ruleset, position) {
    const keepsLetter = ruleset === this.#ruleset && this.#letter;
    [this.#ruleset, this.#position] = [ruleset, position];
    this.#choose(keepsLetter || ruleset.symbols[0].letter);
    this.board.show(ruleset, position);
  }

  /** @param {string} letter */
  #symbol(letter) {
    return this.#ruleset.symbols.find((symbol) => symbol.letter === letter);
  }

  /** @param {string} chosen */
  #choose(chosen) {
    this.#letter = chosen;
    const swatches = this.#ruleset.symbols.map((symbol) => {
      const { letter, only } = symbol;
      const attributes = {
        type: "button",
        "data-key": letter,
        "aria-pressed": String(letter === chosen),
        title: `Key: ${letter}`,
      };
      const sample = h(
        "span.sample",
        { "aria-hidden": "true" },
        face(this.#ruleset, symbol, 0, only === "edge" ? 1 : 0),
      );
      return h(
        "button.swatch",
        { ...attributes, onclick: () => this.#choose(letter) },
        sample,
        symbolName(symbol),
      );
    });
    fill(this.palette, ...swatches);
  }

  /** Whether it changed anything. @param {string | null | undefined} place */
  #paint(place) {
    const [cell, symbol] = [this.board.cells.get(place ?? ""), this.#symbol(this.#letter)];
    const letters = lettersOf(this.#ruleset, this.#position);
    if (
      !cell ||
      !symbol ||
      !letters ||
      cell.symbol === symbol ||
      !fits(symbol, cell.row, cell.column)
    )
      return false;
    letters[cell.row][cell.column] = symbol.letter;
    this.#position = textOf(letters);
    this.board.show(this.#ruleset, this.#position);
    return true;
  }
}
