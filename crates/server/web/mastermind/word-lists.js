// The lists of words for Wordle. They are too long for the address, so the browser keeps them.

import { button, row } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { labelled, textInput } from "../common/fields.js";
import { remark } from "../common/results.js";
import { Task } from "../common/task.js";
import { counted } from "../common/words.js";

const STORED = "word-lists";
const SAMPLE = `about apple beach black board brain bread brick bring chair chess claim clock cloud count
crane cream dance dream drink earth eight field flame floor fruit games ghost glass grape grass green
guess heart horse house judge knife lemon light match money month mouse music night north ocean paint
paper party peach piece place plane plant point power proof queen quick right river round score shape
share sheep shore sight slate small smile snake solve sound south space spoon stair stare stone store
storm sugar table think tiger tiles touch tower train truth value voice watch water wheel white world`;

/** @typedef {{words: string[], guesses: string[]}} Lists */

export class WordLists {
  #answers = textInput("textarea", {
    rows: 4,
    placeholder: "One word on each line, or as a file would have them",
  });
  #guesses = textInput("textarea", { rows: 4, placeholder: "Optional" });
  #summary = h("summary");
  /** How the lists were read. */
  notes = h("div.stack");
  #task = new Task();
  element = h(
    "details.word-lists",
    {},
    this.#summary,
    h(
      "div.stack",
      {},
      h(
        "div.both-lists",
        {},
        labelled("Possible answers", this.#answers),
        labelled("More words that may be guessed", this.#guesses),
      ),
      row(
        button("Use these lists", () => this.#task.run((steps) => this.#read(steps)), {
          class: "primary",
        }),
      ),
      this.#task.element,
      remark("This browser keeps the lists. With no answers, the sample is used."),
    ),
  );
  /** @type {Lists} */
  lists = { words: [], guesses: [] };
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    const {
      answers = "",
      guesses = "",
      lists = this.lists,
    } = JSON.parse(localStorage.getItem(STORED) ?? "{}");
    this.#answers.value = answers;
    this.#guesses.value = guesses;
    this.#use(lists);
    for (const box of [this.#answers, this.#guesses])
      box.addEventListener("change", () => this.#store());
  }

  /** @param {Lists} lists */
  #use({ words, guesses }) {
    const isSample = words.length === 0;
    this.lists = { words: isSample ? SAMPLE.split(/\s+/) : words, guesses };
    const more =
      guesses.length > 0 ? `, and ${counted(guesses.length, "more guess", "more guesses")}` : "";
    const count = counted(this.lists.words.length, "answer");
    this.#summary.textContent = isSample
      ? `A sample of ${count}. Paste your own list`
      : `Your list of ${count}${more}`;
  }

  /** Text that has not been used yet is kept too. */
  #store() {
    const lists =
      this.lists.words.join(" ") === SAMPLE.replaceAll("\n", " ") ? undefined : this.lists;
    localStorage.setItem(
      STORED,
      JSON.stringify({ answers: this.#answers.value, guesses: this.#guesses.value, lists }),
    );
  }

  /** @param {Steps} steps */
  async #read({ ask }) {
    const none = { words: [], notes: [] };
    /** @param {HTMLInputElement} box @param {string} [like] */
    const wordsIn = async ({ value }, like) =>
      value.trim() ? await ask("mastermind/words", { text: value, like }) : none;
    const answers = await wordsIn(this.#answers);
    const guesses = answers === none ? none : await wordsIn(this.#guesses, answers.words[0]);
    const notes = [...answers.notes, ...guesses.notes];
    this.#use({ words: answers.words, guesses: guesses.words });
    this.#store();
    fill(this.notes, ...notes.map(remark));
    this.element.removeAttribute("open");
    this.#summary.focus();
    this.#onChange();
  }
}
