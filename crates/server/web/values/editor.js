// The editor that suits a position: a brush for cells, or the one for graphs or for a heap.

import { fill, h } from "../common/dom.js";
import { preview } from "./board.js";
import { Brush } from "./brush.js";
import { GraphEditor } from "./graph-editor.js";
import { HeapEditor } from "./heap.js";
import { shapeOf } from "./shapes.js";

export class Editor {
  controls = h("div.contents");
  element = h("div.stack");
  #brush;
  #graphs;
  #heaps;

  /** @param {Ruleset} ruleset @param {(position: string, loss?: string | false) => void} onEdit `loss` tells of work that the edit has dropped */
  constructor(ruleset, onEdit) {
    this.#brush = new Brush(ruleset, onEdit);
    this.#graphs = new GraphEditor(onEdit);
    this.#heaps = new HeapEditor(onEdit);
  }

  /** Whether it could. @param {Ruleset} ruleset @param {string} position */
  show(ruleset, position) {
    const { letters, graph, heap } = shapeOf(ruleset, position) ?? {};
    if (letters) this.#brush.show(ruleset, letters);
    if (graph) this.#graphs.show(graph);
    if (heap) this.#heaps.show(heap);
    const editor = (letters && this.#brush) ?? (graph && this.#graphs) ?? (heap && this.#heaps);
    fill(this.controls, editor?.controls);
    fill(this.element, editor?.element);
    return editor !== undefined;
  }

  /** @param {string} [move] */
  preview = (move) => preview(this.element, move);
}
