// A failure, in the page's words rather than the command line's.

import { limits } from "./api.js";
import { h } from "./dom.js";
import { capitalized, counted, grouped, prose } from "./words.js";

const CONTEXT = 40;
/** Advice on what to type at a prompt, which ends a message. */
const FOR_THE_COMMAND_LINE = /; (write (GUESS|WORD)=|[^;`]*--[a-z])[^;`]*$/;
/** A request's fields, by the labels of the controls that set them. @type {Record<string, string>} */
const LABELS = { seed: "Number", colors: "Colours", widths: "Widths up to", to: "Heaps up to" };

/** @param {string} message */
function reworded(message) {
  const [, field] = message.match(/^`(\w+)`: (invalid|.* is negative)/) ?? [];
  if (field) return `${LABELS[field] ?? capitalized(field)} is not a number that can be used here`;
  return capitalized(message.replace(FOR_THE_COMMAND_LINE, ""));
}

/** @param {ErrorKind} kind */
function advice(kind) {
  if (kind === "time")
    return `Each request gets ${counted(limits.seconds, "second")}. Start \`hissho serve\` with a longer \`--time-limit\` to allow more.`;
  if (kind === "memory")
    return `Each request gets ${grouped(Math.round(limits.memory / 2 ** 20))} MiB, an eighth of the server’s memory. Start \`hissho serve\` with a larger \`--memory\` to allow more.`;
  return "";
}

/** @param {Failure} failure */
export function explained({ error, known = {}, place }) {
  const bounds = Object.entries(known).map(
    ([name, bound]) => `${name.replaceAll("_", " ")} ${grouped(bound)}`,
  );
  const remedy = advice(error.kind);
  return h(
    "div.error",
    { role: "alert" },
    h("p", {}, ...prose(reworded(error.message))),
    place &&
      h(
        "p.mono",
        {},
        place.before.slice(-CONTEXT),
        h("mark", {}, place.at.slice(0, 2 * CONTEXT) || " "),
        place.after.slice(0, CONTEXT),
      ),
    bounds.length > 0 && h("p", {}, `Only a bound is known: ${bounds.join(", ")}.`),
    remedy && h("p.muted", {}, ...prose(remedy)),
  );
}
