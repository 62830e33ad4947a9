// A graph whose vertices are buttons, and in Hackenbush its edges too.

import { fill, h, svg } from "../common/dom.js";
import { GROUND, HEIGHT, laidOut, WIDTH } from "./graph-layout.js";
import { marked } from "./marks.js";
import { edgeName } from "./shapes.js";

/** Who may play a vertex of Col or Snort. @type {Record<string, string>} */
export const VERTEX_NAMES = { ".": "Both", L: "Left only", R: "Right only", "#": "Nobody" };
/** @type {Record<string, string>} */
export const EDGE_NAMES = { l: "Left edge", r: "Right edge", e: "Green edge" };

/** @param {string} mark of a vertex, or the colour of an edge @param {string} text */
export const disc = (mark, text) => h("span.disc", { "data-mark": mark }, text);

export class GraphDrawing {
  element = h("div.graph", { role: "group", "aria-label": "Graph", "data-zone": "graph" });

  /**
   * @param {import("./shapes.js").Graph} graph @param {import("./marks.js").Marks} marks
   * @param {boolean} isEditable whether the vertices of Hackenbush are buttons
   */
  show(graph, marks = {}, isEditable = false) {
    const { points, curves } = laidOut(graph);
    /** @param {string} kind @param {string} place @param {string} name @param {import("./graph-layout.js").Point} point @param {Child} face */
    function node(kind, place, name, { x, y }, face) {
      const where = { "--x": x / WIDTH, "--y": y / HEIGHT };
      if (!graph.marks && !isEditable && kind !== "handle")
        return h(`span.node.${kind}`, where, face);
      const { words, attributes, mark } = marked(place, marks);
      const { "aria-selected": isPicked, ...others } = attributes;
      const own = {
        type: "button",
        "data-place": place,
        "data-key": place,
        "aria-pressed": isPicked,
      };
      return h(
        `button.node.${kind}`,
        { ...own, ...others, ...where, "aria-label": name + words },
        face,
        mark,
      );
    }
    const vertices = [...points]
      .sort(([one], [other]) => one - other)
      .map(([vertex, point]) => {
        const place = String(vertex);
        const mark = graph.marks?.[vertex];
        if (mark) {
          const text = mark === "L" || mark === "R" ? `${place}${mark}` : place;
          return node(
            "vertex",
            place,
            `Vertex ${place}: ${VERTEX_NAMES[mark]}`,
            point,
            disc(mark, text),
          );
        }
        if (vertex === 0)
          return node("ground", place, "The ground", { x: WIDTH / 2, y: GROUND }, "ground 0");
        return node("joint", place, `Vertex ${place}`, point, disc(".", place));
      });
    const handles = graph.edges.map((edge, index) => {
      const name = `${edgeName(edge)}: ${EDGE_NAMES[edge.color]}`;
      const face = disc(edge.color, edge.color === "e" ? "G" : edge.color.toUpperCase());
      return edge.color && node("handle", edgeName(edge), name, curves[index].middle, face);
    });
    const lines = curves.map(({ path }, index) =>
      svg("path", { d: path, "data-mark": graph.edges[index].color }),
    );
    const sheet = svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" },
      ...lines,
    );
    this.element.classList.toggle("crowded", points.size > (graph.marks ? 18 : 10));
    fill(this.element, sheet, ...vertices, ...handles);
  }
}
