// Buttons that save a picture or a proof.

import { button, row } from "./controls.js";
import { h } from "./dom.js";
import { Task } from "./task.js";
import { prose } from "./words.js";

/** @param {string} text @param {string} name */
function save(text, name) {
  const href = URL.createObjectURL(new Blob([text]));
  h("a", { href, download: name.replaceAll(" ", "-") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} what @param {Route} route @param {object} fields
 * @param {{label: string, ending: string, asks: object}[]} formats
 */
function offer(what, route, fields, formats) {
  const task = new Task();
  const buttons = formats.map(({ label, ending, asks }) => {
    /** @param {Steps} steps */
    async function download({ ask }) {
      const reply = await ask(route, { ...fields, ...asks });
      save(reply.picture ?? reply.file ?? "", `${what}.${ending}`);
    }
    const attributes = {
      class: "small",
      "aria-label": `Download the ${what} as ${label}`,
      "data-key": what + label,
    };
    return button(label, () => task.run(download), attributes);
  });
  const title = h("span.muted", {}, `Download the ${what}`);
  return h("div.downloads", {}, row(title, ...buttons), task.element);
}

/** A request's picture. @param {string} what @param {Route} route @param {object} fields */
export const downloads = (what, route, fields) =>
  offer(what, route, fields, [
    { label: "SVG", ending: "svg", asks: { picture: "svg" } },
    { label: "TikZ", ending: "tex", asks: { picture: "tikz" } },
  ]);

/** A request's file. @param {string} what @param {string} label @param {string} ending @param {Route} route @param {object} fields */
export const fileDownload = (what, label, ending, route, fields) =>
  offer(what, route, fields, [{ label, ending, asks: { with_file: true } }]);

/** @param {Route} route @param {object} fields */
export function proofDownload(route, fields, what = "proof") {
  const element = fileDownload(what, "Text", "txt", route, fields);
  element.append(
    h("p.muted", {}, ...prose(`Anyone can check it with \`hissho verify ${what}.txt\`.`)),
  );
  return element;
}
