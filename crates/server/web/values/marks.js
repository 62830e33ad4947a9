// What a board shows beside its position: the places that are picked, the last move, and hints.

import { h } from "../common/dom.js";
import { hint } from "../common/results.js";

/** @typedef {{picked?: string[], last?: string[], hints?: Map<string, GameResult | null>}} Marks */

const HINT_WORDS = { win: ", winning move", loss: ", losing move", draw: "", open: ", legal move" };

/** @param {string} place @param {Marks} marks */
export function marked(place, { picked = [], last = [], hints = new Map() }) {
  const result = /** @type {GameResult | null | undefined} */ (hints.get(place));
  const isHinted = hints.has(place);
  return {
    words: isHinted ? HINT_WORDS[result ?? "open"] : "",
    attributes: {
      "aria-selected": picked.includes(place) && "true",
      // A domino that falls alone is chosen twice.
      "data-repeats": isHinted && picked.at(-1) === place,
      class: last.includes(place) && "last",
    },
    mark: isHinted && (result ? hint(result) : h("span.hint.open")),
  };
}
