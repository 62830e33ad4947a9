// The pieces that answers are made of. A result always has a sign or a word as well as its colour.

import { button, row } from "./controls.js";
import { h } from "./dom.js";
import { Task } from "./task.js";

export const SIGNS = { win: "✓", loss: "✕", draw: "=" };

/** @param {GameResult} result @param {string} text */
export function badge(result, text) {
  return h(`span.badge.${result}`, {}, h("span", { "aria-hidden": "true" }, SIGNS[result]), text);
}

/** On a square to which a move may go. @param {GameResult} result */
export const hint = (result, text = "") => h(`span.hint.${result}`, {}, SIGNS[result] + text);

/** A puyo or a peg. @param {string} classes @param {number} hue @param {string} symbol */
export function ball(classes, hue, symbol) {
  // Yellow is muddy unless it is lighter than the rest.
  const lightness = Math.abs(hue - 100) < 20 ? 0.88 : 0.74;
  return h(`span.ball.${classes}`, { "--hue": hue, "--lightness": lightness }, symbol);
}

/** The answer in a line, and what there is to add. @param {Child} headline @param {Child[]} details */
export function verdict(headline, ...details) {
  return h(
    "div.verdict",
    { role: "status" },
    h("p.headline", {}, headline),
    ...details.map((detail) => detail && h("p.muted", {}, detail)),
  );
}

/** @param {[string, string][]} entries each one's name and figure */
export function figures(entries) {
  return h(
    "dl.figures",
    {},
    ...entries.map(([name, figure]) => h("div", {}, h("dt", {}, name), h("dd", {}, figure))),
  );
}

/**
 * A line in a list of moves.
 * @param {string} name @param {() => void} onclick
 * @param {(name?: string) => void} preview called with the name while the line is pointed at
 * @param {Child[]} details
 */
export function moveLine(name, onclick, preview, ...details) {
  const [enter, leave] = [() => preview(name), () => preview()];
  const listeners = {
    onclick,
    onpointerenter: enter,
    onfocus: enter,
    onpointerleave: leave,
    onblur: leave,
  };
  return h(
    "li",
    {},
    h(
      "button.move",
      { type: "button", "data-key": name, ...listeners },
      h("span.mono.name", {}, name),
      ...details,
    ),
  );
}

/** As an image, an SVG can run nothing. @param {string | undefined} text @param {string} alt */
export function picture(text, alt) {
  return h("img.picture", { alt, src: `data:image/svg+xml,${encodeURIComponent(text ?? "")}` });
}

/** Buttons that save a request's picture. @param {string} name @param {Route} route @param {object} fields */
export function downloads(name, route, fields) {
  const task = new Task();
  /** @param {string} label @param {string} ending */
  const offer = (label, ending) =>
    button(
      label,
      () =>
        task.run(async ({ ask }) => {
          const reply = await ask(route, { ...fields, picture: label.toLowerCase() });
          const href = URL.createObjectURL(new Blob([reply.picture ?? ""]));
          h("a", { href, download: `${name.replaceAll(" ", "-")}.${ending}` }).click();
          setTimeout(() => URL.revokeObjectURL(href), 60_000);
        }),
      {
        class: "small",
        "aria-label": `Download the ${name} as ${label}`,
        "data-key": name + label,
      },
    );
  return h(
    "div.downloads",
    {},
    row(h("span.muted", {}, `Download the ${name}`), offer("SVG", "svg"), offer("TikZ", "tex")),
    task.element,
  );
}
