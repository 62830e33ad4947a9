// The forms that a position in plain text can have: cells, a graph, or a heap.

import { lettersOf } from "./rulesets.js";

export const MOST_CELLS = 7000;
export const MOST_VERTICES = 40;

/** @typedef {{from: number, to: number, color: string}} Edge */
/** In Col and Snort, `marks` says who may play each vertex. Hackenbush has none, and its edges have colours. @typedef {{marks: string[] | null, edges: Edge[]}} Graph */
/** @typedef {{left: string, right: string, size: string}} Heap */
/** @typedef {{letters?: string[][], graph?: Graph, heap?: Heap}} Shape */

/** The rulesets that are also played on graphs, each with an example. @type {Record<string, string | undefined>} */
export const GRAPHS = {
  col: ".....;0-1 0-4 1-2 1-3 2-3",
  snort: ".....;0-1 0-4 1-2 1-3 2-3",
  hackenbush: "0-1l 0-4r 1-2r 1-3l 2-3e 4-5l",
};

/** @param {Edge} edge */
export const edgeName = ({ from, to, color }) =>
  `${Math.min(from, to)}-${Math.max(from, to)}${color}`;

/** @param {Graph} graph */
export function graphText({ marks, edges }) {
  const text = edges.map(edgeName).join(" ");
  return marks ? `${marks.join("")};${text}` : text || "0";
}

/** @param {string} text @returns {Edge[]} */
const edgesIn = (text) =>
  [...text.matchAll(/(\d+)-(\d+)([lre]?)/g)].map(([, from, to, color]) => ({
    from: Number(from),
    to: Number(to),
    color,
  }));

/** The vertices of Hackenbush, each with its children on a shortest way from the ground. @param {Edge[]} edges */
export function grown(edges) {
  /** @type {Map<number, number[]>} */
  const children = new Map([[0, []]]);
  for (const [vertex, above] of children) {
    for (const { from, to } of edges) {
      const other = from === vertex ? to : to === vertex ? from : vertex;
      if (children.has(other)) continue;
      children.set(other, []);
      above.push(other);
    }
  }
  return children;
}

/** @param {string} name @param {string} position @returns {Graph | undefined} */
function graphOf(name, position) {
  if (!GRAPHS[name] || position.length > 4000) return undefined;
  const edges = edgesIn(position);
  if (name === "hackenbush") {
    const vertices = grown(edges);
    const isDrawable =
      vertices.size <= MOST_VERTICES &&
      edges.every(({ from, color }) => color && vertices.has(from));
    const graph = { marks: null, edges };
    return isDrawable && graphText(graph) === position ? graph : undefined;
  }
  const marks = [...(position.match(/^([.LR#]*);/)?.[1] ?? "")];
  const isDrawable =
    marks.length <= MOST_VERTICES &&
    edges.every(({ from, to, color }) => !color && from < to && to < marks.length);
  const graph = { marks, edges };
  return isDrawable && graphText(graph) === position ? graph : undefined;
}

/** It has no form if only the server can read the text, or if it is too large to draw. @param {Ruleset} ruleset @param {string} position @returns {Shape | null} */
export function shapeOf(ruleset, position) {
  const letters = lettersOf(ruleset, position);
  if (letters) return letters.length * letters[0].length <= MOST_CELLS ? { letters } : null;
  const graph = graphOf(ruleset.name, position);
  if (graph) return { graph };
  const [, left, right, size] = position.match(/^([\d,]*);([\d,]*);(\d+)$/) ?? [];
  return size && ruleset.symbols.length === 0 ? { heap: { left, right, size } } : null;
}
