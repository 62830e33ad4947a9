// The best next guess in Wordle, with any list of words.

import { current, go, listIn } from "../common/address.js";
import { card, row } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { labelled, menu, options, textInput } from "../common/fields.js";
import { Layout } from "../common/layout.js";
import { notify } from "../common/notice.js";
import { remark } from "../common/results.js";
import { counted } from "../common/words.js";
import { Adviser, removeButton } from "./advice.js";
import { WordLists } from "./word-lists.js";

/** A mark's name, its sign, and the mark that a click turns it into. @type {Record<string, {name: string, sign: string, next: string}>} */
const MARKS = {
  B: { name: "absent", sign: "", next: "Y" },
  Y: { name: "elsewhere", sign: "↔", next: "G" },
  G: { name: "in place", sign: "✓", next: "B" },
};
const HELP =
  "Type the word that you guessed, and click each letter until it has the colour that it got. In hard mode, a guess must keep every green letter in its place and use every yellow one.";

/** @param {string} word */
const lettersOf = (word) => [...word.normalize("NFC")];

/** @param {string} word */
const plainTiles = (word) =>
  h(
    "span.tiles",
    { role: "img", "aria-label": word },
    ...lettersOf(word).map((letter) => h("span.tile", {}, letter)),
  );

/** @param {string[]} letters @param {string[]} marks @param {string} name @param {(marks: string[]) => void} onChange */
function markedTiles(letters, marks, name, onChange) {
  const tiles = letters.map((letter, index) => {
    const mark = marks[index] in MARKS ? marks[index] : "B";
    const { name: meaning, sign, next } = MARKS[mark];
    const attributes = {
      type: "button",
      "data-key": `${name} ${index}`,
      "data-repeats": true,
      "data-mark": mark,
      "aria-label": `Letter ${index + 1} of ${name}, ${letter}: ${meaning}`,
      onclick: () =>
        onChange(letters.map((_, other) => (other === index ? next : (marks[other] ?? "B")))),
    };
    return h("button.tile", attributes, letter, h("small", {}, sign));
  });
  return h("span.tiles", {}, ...tiles);
}

/** @param {string[]} clues @param {number} index */
function clueLine(clues, index) {
  const [word, marks = ""] = clues[index].split("=");
  const tiles = markedTiles(
    lettersOf(word),
    [...marks.toUpperCase()].map((mark) => "BYG"[Number(mark)] ?? mark),
    `guess ${index + 1}`,
    (changed) =>
      go(
        { clues: clues.with(index, `${word}=${changed.join("")}`), think: null },
        { replace: true },
      ),
  );
  return h("li.guess", {}, tiles, removeButton(clues, index));
}

/** The guess that is being entered. It is not replaced once the user has begun it. */
class WordEntry {
  #input = textInput("input", { type: "text", class: "short", size: 8 });
  #tiles = h("span");
  element = h(
    "form.entry.guess",
    { onsubmit: (event) => this.#submit(event) },
    this.#tiles,
    row(
      labelled("Your guess", this.#input),
      h("button.button.primary", { "data-key": "Add" }, "Add"),
    ),
  );
  /** @type {string[]} */
  #marks = [];
  #length = 0;
  #isTouched = false;

  constructor() {
    this.#input.addEventListener("input", () => this.#setMarks(this.#marks));
  }

  /** @param {number} length of a word */
  show(length) {
    if (length !== this.#length) this.#isTouched = false;
    this.#length = length;
    this.suggest("");
  }

  /** @param {string} word */
  suggest(word) {
    if (this.#isTouched) return;
    this.#input.value = word;
    this.#marks = Array(this.#length).fill("B");
    this.#draw();
  }

  /** @param {string[]} marks */
  #setMarks(marks) {
    this.#marks = marks;
    this.#isTouched = true;
    this.#draw();
  }

  #draw() {
    this.element.toggleAttribute("data-draft", this.#isTouched);
    const typed = lettersOf(this.#input.value.trim());
    const letters = this.#marks.map((_, index) => typed[index] ?? "");
    fill(
      this.#tiles,
      markedTiles(letters, this.#marks, "the new guess", (marks) => this.#setMarks(marks)),
    );
  }

  /** @param {Event} event */
  #submit(event) {
    event.preventDefault();
    const word = this.#input.value.trim();
    if (lettersOf(word).length !== this.#length || /[;=]/.test(word))
      return notify(`A guess has ${counted(this.#length, "letter")}.`);
    this.#isTouched = false;
    go({
      clues: [...listIn(current().query, "clues"), `${word}=${this.#marks.join("")}`],
      think: null,
    });
  }
}

/** @returns {View} */
export function wordleView() {
  const wordLists = new WordLists(() => go({ think: null }));
  const modes = menu(
    "Mode",
    options([
      ["", "Normal"],
      ["1", "Hard"],
    ]),
    (hard) => go({ hard, think: null }),
  );
  const played = h("ol.guesses", { "data-zone": "guesses" });
  const entry = new WordEntry();
  const layout = new Layout({
    stage: [row(modes.element), wordLists.element, wordLists.notes, played, entry.element],
    below: [card("How to use it", remark(HELP))],
  });
  const adviser = new Adviser(layout, plainTiles);
  return {
    element: layout.element,
    show(query) {
      const clues = listIn(query, "clues");
      const hard = query.has("hard");
      const { lists } = wordLists;
      modes.show(hard ? "1" : "");
      fill(played, ...clues.map((_, index) => clueLine(clues, index)));
      entry.show(lettersOf(lists.words[0]).length);
      entry.element.hidden = false;
      adviser.advise({ ...lists, clues, hard }, query, ({ guess, solved }) => {
        entry.suggest(guess);
        entry.element.hidden = solved;
      });
    },
  };
}
