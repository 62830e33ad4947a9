// The best next guess, for pegs and for words.

import { go } from "../common/address.js";
import { button, card, row } from "../common/controls.js";
import { h } from "../common/dom.js";
import { longer, secondsIn } from "../common/patience.js";
import { badge, figures, remark, verdict } from "../common/results.js";
import { counted, grouped } from "../common/words.js";

/** Whether a search has found less than an earlier one, as it may when the machine is busy. @param {Assistance} advice @param {Assistance} earlier @param {boolean} isForWorst */
function isWorse(advice, earlier, isForWorst) {
  /** @param {Assistance} one */
  const cost = (one) => (isForWorst ? one.worst : one.total) ?? Infinity;
  return !advice.optimal && (earlier.optimal || cost(advice) > cost(earlier));
}

export class Adviser {
  #layout;
  #draw;
  /** @type {{question: string, advice: Assistance} | undefined} */
  #best;

  /** @param {import("../common/layout.js").Layout} layout @param {(guess: string) => HTMLElement} draw */
  constructor(layout, draw) {
    this.#layout = layout;
    this.#draw = draw;
  }

  /**
   * @param {Fields<"mastermind/assist">} fields @param {URLSearchParams} query
   * @param {(advice: Assistance) => void} onAdvice
   * @param {string} [obstacle] why no search can prove a guess best, however long
   */
  advise(fields, query, onAdvice, obstacle) {
    const think = secondsIn(query, "think");
    const question = JSON.stringify(fields);
    /** @param {Steps} steps */
    const work = async ({ ask }) => {
      /** @type {Assistance} */
      let advice = await ask("mastermind/assist", { ...fields, think, review: false });
      const earlier = this.#best?.question === question && this.#best.advice;
      if (earlier && isWorse(advice, earlier, fields.objective === "worst")) advice = earlier;
      this.#best = { question, advice };
      onAdvice(advice);
      const restart =
        query.has("clues") && row(button("New game", () => go({ clues: null, think: null })));
      // With no strategy at all, the time was too short to begin a search, so a little more is no use.
      const factor = advice.total === null ? Infinity : undefined;
      this.#show(
        advice,
        obstacle ? remark(obstacle) : longer("Think longer", "think", think, factor),
        restart,
      );
    };
    this.#layout.run(work, { question });
  }

  /** @param {Assistance} advice @param {Child} remedy if it is not proved best @param {Child} restart */
  #show(
    { guess, remaining, optimal, solved, ruled_out: ruledOut, total, worst, secrets },
    remedy,
    restart,
  ) {
    /** @param {string} title @param {Child[]} details */
    const titled = (title, ...details) =>
      h("div.stack.advice", {}, h("h2", {}, title), verdict(this.#draw(guess), ...details));
    if (remaining === 1 && !ruledOut)
      return this.#layout.show(
        titled(solved ? "Solved" : "The secret", "Nothing else fits these answers."),
        restart,
      );
    /** @type {[string, string][]} */
    const prospects =
      total === null
        ? []
        : [
            ["On average", (total / remaining).toFixed(3)],
            ["At most", String(worst)],
          ];
    this.#layout.show(
      titled(optimal ? "Best guess" : "Best guess so far"),
      card(
        "",
        optimal
          ? row(badge("win", "proved best"))
          : row(h("span.tag", {}, "not proved best"), remedy),
        ruledOut && remark(`It is a test, and cannot be the secret: ${ruledOut}.`),
        figures([["Secrets left", grouped(remaining)], ...prospects]),
        total !== null && remark("Both count the guesses from here on."),
      ),
      secrets &&
        card(
          counted(remaining, "possible secret"),
          h("div.row.secrets", {}, ...secrets.map(this.#draw)),
        ),
      restart,
    );
  }
}

/** @param {string[]} clues @param {number} index */
export function removeButton(clues, index) {
  const name = `guess ${index + 1}`;
  const remove = () =>
    go({ clues: clues.toSpliced(index, 1), think: null }, { loss: "The guess was removed." });
  return button("Remove", remove, { "aria-label": `Remove ${name}`, "data-key": name });
}
