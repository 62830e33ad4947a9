// Where the vertices and edges of a graph are drawn, on a sheet of 160 by 100.

import { grown } from "./shapes.js";

/** @typedef {import("./shapes.js").Graph} Graph */
/** @typedef {{x: number, y: number}} Point */

export const WIDTH = 160;
export const HEIGHT = 100;
export const GROUND = 90;
/** How far apart two edges with the same ends are bent. */
const BEND = 24;
const LOOP = 26;

/** In a ring, so that no vertex moves when an edge is added. @param {number} count */
function ring(count) {
  const reach = Math.min(68, 24 + 6 * count);
  /** @type {Map<number, Point>} */
  const points = new Map();
  for (let vertex = 0; vertex < count; vertex++) {
    const angle = (2 * Math.PI * vertex) / count;
    points.set(vertex, {
      x: WIDTH / 2 + reach * Math.sin(angle),
      y: HEIGHT / 2 - 40 * Math.cos(angle),
    });
  }
  return points;
}

/** Upwards from the ground. Each leaf has a column, and any other vertex stands below its children. @param {Graph} graph */
function bush({ edges }) {
  const children = grown(edges);
  /** @type {Map<number, {column: number, level: number}>} */
  const places = new Map();
  const hasGroundLoop = edges.some(({ from, to }) => from === 0 && to === 0);
  let columns = hasGroundLoop ? 1 : 0;
  /** @param {number} vertex @param {number} level */
  function place(vertex, level) {
    const first = columns;
    for (const child of children.get(vertex) ?? []) place(child, level + 1);
    if (columns === first) columns++;
    places.set(vertex, { column: vertex === 0 ? 0 : (first + columns - 1) / 2, level });
  }
  place(0, 0);
  const levels = Math.max(...[...places.values()].map(({ level }) => level));
  const across = Math.min(40, (WIDTH - 16) / columns);
  const up = Math.min(30, (GROUND - 16) / (levels || 1));
  /** @type {Map<number, Point>} */
  const points = new Map();
  for (const [vertex, { column, level }] of places)
    points.set(vertex, {
      x: WIDTH / 2 + across * (column - (columns - 1) / 2),
      y: GROUND - up * level,
    });
  return points;
}

/** @param {Point} start @param {Point} end @param {number} bend */
function arc(start, end, bend) {
  const scale = bend / Math.hypot(end.x - start.x, end.y - start.y);
  const x = (start.x + end.x) / 2;
  const y = (start.y + end.y) / 2;
  const across = (start.y - end.y) * scale;
  const down = (end.x - start.x) * scale;
  return {
    path: `M${start.x} ${start.y}Q${x + across} ${y + down} ${end.x} ${end.y}`,
    middle: { x: x + across / 2, y: y + down / 2 },
  };
}

/**
 * One of `count` loops on a vertex. They narrow so as to fit round it, or above the ground.
 * @param {Point} point @param {number} offset from the middle loop
 * @param {number} count @param {boolean} isGround
 */
function loop({ x, y }, offset, count, isGround) {
  // Angles are in radians, from straight up.
  const spacing = Math.min(1.3, ((isGround ? 1 : 2) * Math.PI) / count);
  const turn = spacing * offset + (isGround ? 0 : 1.1);
  const halfWidth = 0.46 * spacing;
  /** @param {number} angle @param {number} length */
  const towards = (angle, length) => ({
    x: x + length * Math.sin(angle),
    y: y - length * Math.cos(angle),
  });
  const out = towards(turn - halfWidth, LOOP);
  const back = towards(turn + halfWidth, LOOP);
  return {
    path: `M${x} ${y}C${out.x} ${out.y} ${back.x} ${back.y} ${x} ${y}`,
    middle: towards(turn, 0.75 * LOOP * Math.cos(halfWidth)),
  };
}

/** Each vertex's point, and each edge's SVG path and middle. @param {Graph} graph */
export function laidOut(graph) {
  const points = graph.marks ? ring(graph.marks.length) : bush(graph);
  /** @param {number} vertex */
  const pointOf = (vertex) => /** @type {Point} */ (points.get(vertex));
  const curves = graph.edges.map((edge) => {
    const twins = graph.edges.filter(({ from, to }) => from === edge.from && to === edge.to);
    const offset = twins.indexOf(edge) - (twins.length - 1) / 2;
    const end = pointOf(edge.to);
    if (edge.from === edge.to) return loop(end, offset, twins.length, edge.to === 0);
    if (graph.marks) return arc(pointOf(edge.from), end, 0);
    const start = edge.from === 0 ? { x: end.x, y: GROUND } : pointOf(edge.from);
    // A level edge is arched, to pass the vertices between its ends.
    const arch = start.y === end.y ? Math.sign(start.x - end.x) * 0.6 : 0;
    return arc(start, end, BEND * (offset + arch));
  });
  return { points, curves };
}
