// A position of any ruleset, in whichever form it has.

import { fill, h, placeOf } from "../common/dom.js";
import { picture, remark } from "../common/results.js";
import { Cells, squaresOf } from "./cells.js";
import { GraphDrawing } from "./graph.js";
import { drawHeap } from "./heap.js";
import { shapeOf } from "./shapes.js";

/** The places that are chosen in turn to make a move. Only on cells are there several. @param {string} move */
export const placesOf = (move) => (/^[a-z]/.test(move) ? squaresOf(move) : [move]);

/** Outlines the places of a move within an element, or none. @param {HTMLElement} element @param {string} [move] */
export function preview(element, move) {
  const places = move ? placesOf(move) : [];
  for (const part of element.querySelectorAll("[data-place]"))
    part.classList.toggle("previewed", places.includes(placeOf(part) ?? ""));
}

/** What stands in for a position that the page cannot draw. @param {Steps} steps @param {string} ruleset @param {string} position */
export async function standIn({ ask }, ruleset, position) {
  const drawn = await ask("cgt/position", { ruleset, position, picture: "svg" }).catch((error) => {
    if (error.failure?.error.kind !== "limit") throw error;
  });
  if (!drawn) return [remark("This position is too large to show here.")];
  return [
    h("div.large", {}, picture(drawn.picture, "The position")),
    remark("It is too large to change here by hand."),
  ];
}

export class Board {
  #cells = new Cells();
  #graph = new GraphDrawing();
  element = h("div.stack");

  /** Whether it could. @param {Ruleset} ruleset @param {string} position @param {import("./marks.js").Marks} marks */
  show(ruleset, position, marks = {}) {
    const { letters, graph, heap } = shapeOf(ruleset, position) ?? {};
    if (letters) this.#cells.show(ruleset, letters, marks);
    else this.#cells.at.clear();
    if (graph) this.#graph.show(graph, marks);
    fill(
      this.element,
      letters && this.#cells.element,
      graph && this.#graph.element,
      heap && drawHeap(heap, marks),
    );
    return Boolean(letters ?? graph ?? heap);
  }

  /** @param {string} place */
  isEmpty(place) {
    return this.#cells.at.get(place)?.symbol.look === "empty";
  }

  /** @param {string} [move] */
  preview = (move) => preview(this.element, move);
}
