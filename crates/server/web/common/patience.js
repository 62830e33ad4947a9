// Searches that can be given longer, within the server's limit.

import { go } from "./address.js";
import { limits } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { counted, prose } from "./words.js";

const FIRST_SECONDS = 3;
const LONGER = 4;
/** A search must end by itself, before the limit ends it. */
const SHARE_OF_LIMIT = 0.8;

const mostSeconds = () => Math.round(10 * limits.seconds * SHARE_OF_LIMIT) / 10;

/** @param {URLSearchParams} query @param {string} name */
export const secondsIn = (query, name) =>
  Math.min(Number(query.get(name)) || FIRST_SECONDS, mostSeconds());

/** A button that asks for a longer search, or the reason why there is none. @param {string} label @param {string} name @param {number} seconds @param {number} factor */
export function longer(label, name, seconds, factor = LONGER) {
  const next = Math.min(seconds * factor, mostSeconds());
  if (next > seconds)
    return button(label, () => go({ [name]: next }, { replace: true }), {
      title: `For ${counted(next, "second")}`,
    });
  const reason = "This server allows no longer search. `hissho serve --time-limit 10m` would.";
  return h("p.muted", {}, ...prose(reason));
}
