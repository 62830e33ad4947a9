// Work that an input starts. Its progress, its Cancel button and its error appear beside that input.

import { call, Refusal } from "./api.js";
import { button } from "./controls.js";
import { fill, h } from "./dom.js";
import { capitalized, grouped } from "./words.js";

const CONTEXT = 40;
let made = 0;

/** @param {Failure} failure */
function explained({ error, known = {}, place }) {
  // Messages quote what was typed in backticks.
  const parts = capitalized(error.message).split("`");
  const bounds = Object.entries(known).map(
    ([name, bound]) => `${name.replaceAll("_", " ")} ${grouped(bound)}`,
  );
  return h(
    "div.error",
    { role: "alert" },
    h("p", {}, ...parts.map((part, index) => (index % 2 ? h("code", {}, part) : part))),
    place &&
      h(
        "p.mono",
        {},
        place.before.slice(-CONTEXT),
        h("mark", {}, place.at.slice(0, 2 * CONTEXT) || " "),
        place.after.slice(0, CONTEXT),
      ),
    bounds.length > 0 && h("p", {}, `Only a bound is known: ${bounds.join(", ")}.`),
  );
}

export class Task {
  /** @type {Set<Task>} */
  static #running = new Set();

  element = h("div.task", { id: `task-${++made}` });
  #controller = new AbortController();
  #outputs;
  #input;

  static stopAll() {
    for (const task of Task.#running) task.stop();
  }

  /**
   * @param {HTMLElement[]} outputs dimmed during the work and emptied if it fails, so that no
   *   answer stands beside another question
   * @param {HTMLElement} [input] marked as invalid if the server says so
   */
  constructor(outputs = [], input = undefined) {
    this.#outputs = outputs;
    this.#input = input;
    input?.setAttribute("aria-describedby", this.element.id);
  }

  stop() {
    this.#controller.abort();
    Task.#running.delete(this);
    this.#input?.removeAttribute("aria-invalid");
    this.#setBusy(false);
  }

  /** Stops any earlier work. @param {(steps: Steps) => Promise<void>} work */
  async run(work) {
    this.stop();
    const { signal } = (this.#controller = new AbortController());
    const retry = button("Try again", () => this.run(work));
    /** @param {number} milliseconds */
    const wait = (milliseconds) =>
      new Promise((resolve) => setTimeout(resolve, milliseconds)).then(() =>
        signal.throwIfAborted(),
      );
    Task.#running.add(this);
    try {
      await work({ ask: (route, fields) => this.#ask(route, fields, signal, retry), wait });
      if (!signal.aborted) Task.#running.delete(this);
    } catch (error) {
      if (signal.aborted) return;
      const message = error instanceof Error ? error.message : String(error);
      /** @type {Failure} */
      const failure =
        error instanceof Refusal ? error.failure : { error: { kind: "input", message } };
      this.#giveUp(explained(failure), failure.error.kind === "io" && retry);
      if (failure.error.kind === "input") this.#input?.setAttribute("aria-invalid", "true");
    }
  }

  /** @template {Route} R @param {R} route @param {object} fields @param {AbortSignal} signal @param {HTMLElement} retry */
  async #ask(route, fields, signal, retry) {
    const [label, bar] = [h("span"), h("progress", { "aria-label": "Progress" })];
    const cancel = button("Cancel", () =>
      this.#giveUp(h("div.working", {}, h("span", { role: "status" }, "Cancelled."), retry)),
    );
    const working = h("div.working", {}, label, bar, cancel);
    this.#setBusy(true);
    const reply = await call(route, fields, signal, ({ stage, done, total }) => {
      if (signal.aborted) return;
      label.textContent = `${capitalized(stage)}${!total && done ? `: ${grouped(done)} steps` : "…"}`;
      if (total) bar.setAttribute("value", String(done / total));
      else bar.removeAttribute("value");
      if (!working.isConnected) fill(this.element, working);
    });
    signal.throwIfAborted();
    this.#setBusy(false);
    return reply;
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    fill(this.element);
    for (const output of this.#outputs) output.setAttribute("aria-busy", String(isBusy));
  }

  /** @param {Child[]} notice */
  #giveUp(...notice) {
    const hadFocus = this.element.contains(document.activeElement);
    this.stop();
    for (const output of this.#outputs) fill(output);
    fill(this.element, ...notice);
    if (hadFocus) this.element.querySelector("button")?.focus();
  }
}
