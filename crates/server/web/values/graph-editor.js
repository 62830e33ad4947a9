// Drawing a graph: for Col and Snort its vertices and who may play them, and for Hackenbush its edges.

import { button, enable, row, swatch } from "../common/controls.js";
import { fill, h, placeOf } from "../common/dom.js";
import { remark } from "../common/results.js";
import { counted } from "../common/words.js";
import { disc, EDGE_NAMES, GraphDrawing, VERTEX_NAMES } from "./graph.js";
import { edgeName, graphText, grown, MOST_VERTICES } from "./shapes.js";

/** @typedef {import("./shapes.js").Graph} Graph */

const JOIN = "Join";
const ERASE = "Erase";

export class GraphEditor {
  #drawing = new GraphDrawing();
  #palette = h("div.palette", { role: "group", "aria-label": "Draw with" });
  #prompt = h("div.prompt");
  #add = button("Add a vertex", () => this.#addVertex(), { class: "small", "data-repeats": true });
  #loop = button("Add a loop", () => this.#join(this.#picked ?? 0, this.#picked ?? 0), {
    class: "small",
  });
  controls = null;
  element = h(
    "div.stack",
    {},
    row(this.#palette, this.#add, this.#loop),
    this.#drawing.element,
    this.#prompt,
  );
  /** @type {Graph} */
  #graph = { marks: [], edges: [] };
  /** `JOIN`, `ERASE`, a vertex's mark or an edge's colour. */
  #tool = JOIN;
  /** @type {number | null} */
  #picked = null;
  #onEdit;

  /** @param {(position: string, loss?: string | false) => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
    this.#drawing.element.addEventListener("click", ({ target }) => this.#pick(placeOf(target)));
    this.#drawing.element.addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && this.#pick(null),
    );
  }

  /** @param {Graph} graph */
  show(graph) {
    this.#graph = graph;
    const vertices = this.#vertices();
    const names = graph.marks ? { [JOIN]: JOIN, ...VERTEX_NAMES } : EDGE_NAMES;
    const tools = Object.entries({ ...names, [ERASE]: ERASE });
    if (!tools.some(([tool]) => tool === this.#tool)) this.#tool = tools[0][0];
    if (this.#picked !== null && !vertices.includes(this.#picked)) this.#picked = null;
    const swatches = tools.map(([tool, name]) =>
      swatch(
        tool,
        tool === this.#tool,
        () => this.#choose(tool),
        tool !== name && disc(tool, ""),
        name,
      ),
    );
    fill(this.#palette, ...swatches);
    fill(this.#prompt, remark(this.#instruction()));
    enable(this.#add, vertices.length < MOST_VERTICES);
    this.#loop.hidden = graph.marks !== null;
    this.#drawing.show(
      graph,
      { picked: this.#picked === null ? [] : [String(this.#picked)] },
      true,
    );
  }

  #vertices() {
    return [...(this.#graph.marks ?? grown(this.#graph.edges)).keys()];
  }

  #instruction() {
    const isHackenbush = !this.#graph.marks;
    if (this.#tool === ERASE)
      return `Choose ${isHackenbush ? "an edge or " : ""}a vertex to erase.`;
    if (this.#picked !== null)
      return `Choose another vertex to join to ${this.#picked}, or add a new one.`;
    if (isHackenbush) return "Choose two vertices to join them, or an edge to colour it.";
    return this.#tool === JOIN
      ? "Choose two vertices to join or part them."
      : "Choose a vertex to say who may play it.";
  }

  /** @param {string} tool */
  #choose(tool) {
    this.#tool = tool;
    if (tool === ERASE || tool in VERTEX_NAMES) this.#picked = null;
    this.show(this.#graph);
  }

  /** @param {string | null | undefined} place */
  #pick(place) {
    const from = this.#picked;
    const vertex = Number(place);
    this.#picked = null;
    if (!place || vertex === from) this.show(this.#graph);
    else if (Number.isNaN(vertex)) this.#editEdge(place);
    else if (this.#tool === ERASE) this.#eraseVertex(vertex);
    else if (this.#tool in VERTEX_NAMES)
      this.#edit({ marks: this.#graph.marks?.with(vertex, this.#tool) });
    else if (from !== null) this.#join(from, vertex);
    else {
      this.#picked = vertex;
      this.show(this.#graph);
    }
  }

  /** In Col and Snort, two vertices that are joined already are parted. @param {number} from @param {number} to */
  #join(from, to, marks = this.#graph.marks) {
    const { edges } = this.#graph;
    const edge = { from, to, color: marks ? "" : this.#tool in EDGE_NAMES ? this.#tool : "e" };
    const others = marks ? edges.filter((other) => edgeName(other) !== edgeName(edge)) : edges;
    this.#edit({ marks, edges: others.length < edges.length ? others : [...edges, edge] });
  }

  /** It is joined to the picked vertex and then picked itself, so that a path or a stalk grows. */
  #addVertex() {
    const vertex = Math.max(-1, ...this.#vertices()) + 1;
    const marks = this.#graph.marks && [...this.#graph.marks, "."];
    const from = this.#picked ?? (marks ? null : 0);
    if (from === null) return this.#edit({ marks });
    this.#picked = vertex;
    this.#join(from, vertex, marks);
  }

  /** @param {string} name */
  #editEdge(name) {
    const { edges } = this.#graph;
    const index = edges.findIndex((edge) => edgeName(edge) === name);
    if (this.#tool === ERASE) this.#edit({ edges: edges.toSpliced(index, 1) });
    else this.#edit({ edges: edges.with(index, { ...edges[index], color: this.#tool }) });
  }

  /** @param {number} vertex */
  #eraseVertex(vertex) {
    const { marks } = this.#graph;
    const edges = this.#graph.edges.filter(({ from, to }) => from !== vertex && to !== vertex);
    if (!marks) return vertex === 0 ? undefined : this.#edit({ edges });
    /** @param {number} other */
    const renumbered = (other) => (other > vertex ? other - 1 : other);
    this.#edit({
      marks: marks.toSpliced(vertex, 1),
      edges: edges.map((edge) => ({
        ...edge,
        from: renumbered(edge.from),
        to: renumbered(edge.to),
      })),
    });
  }

  /** @param {Partial<Graph>} changes */
  #edit(changes) {
    const { marks, edges } = { ...this.#graph, ...changes };
    const grounded = grown(edges);
    const standing = marks ? edges : edges.filter(({ from }) => grounded.has(from));
    const fallen = edges.length - standing.length;
    const loss = fallen > 0 && `${counted(fallen, "more edge")} fell, having no way to the ground.`;
    this.#onEdit(graphText({ marks, edges: standing }), loss);
  }
}
