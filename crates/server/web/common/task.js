// Work that an input starts, with its progress, its Cancel button and its error.

import { call, Refusal } from "./api.js";
import { button, row } from "./controls.js";
import { fill, h } from "./dom.js";
import { explained } from "./failure.js";
import { capitalized, grouped } from "./words.js";

/**
 * @typedef {object} Options
 * @property {string} [question] if the outputs already answer it, the work only improves on them:
 *   they stay in use meanwhile, and survive a failure
 * @property {HTMLElement} [instead] offered while the work is slow, and if it passes a limit
 */

/** @type {ErrorKind[]} */
const LIMITS = ["time", "memory", "limit"];
let made = 0;

/** @param {unknown} error @returns {Failure} */
function failureOf(error) {
  if (error instanceof Refusal) return error.failure;
  return { error: { kind: "input", message: error instanceof Error ? error.message : `${error}` } };
}

export class Task {
  /** @type {Set<Task>} */
  static #running = new Set();

  element = h("div.task", { id: `task-${++made}`, "data-zone": `task-${made}` });
  #controller = new AbortController();
  #outputs;
  #input;
  /** @type {string | undefined} */
  #answered;

  static stopAll() {
    for (const task of Task.#running) task.stop();
  }

  /**
   * @param {HTMLElement[]} outputs dimmed and deaf during the work, and emptied if it fails, so that
   *   no answer stands beside another question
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

  /** Stops any earlier work. @param {(steps: Steps) => Promise<void>} work @param {Options} options */
  async run(work, options = {}) {
    this.stop();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    if (options.question !== this.#answered) this.#answered = undefined;
    const retry = button("Try again", () => this.run(work, options));
    /** @type {Steps} */
    const steps = {
      ask: (route, fields) => this.#ask(route, fields, signal, retry, options.instead),
      async wait(milliseconds) {
        await new Promise((resolve) => setTimeout(resolve, milliseconds));
        signal.throwIfAborted();
      },
    };
    Task.#running.add(this);
    try {
      await work(steps);
      if (signal.aborted) return;
      this.#answered = options.question;
      Task.#running.delete(this);
    } catch (error) {
      if (signal.aborted) return;
      const failure = failureOf(error);
      const { kind } = failure.error;
      const offers = row(kind === "io" && retry, LIMITS.includes(kind) && options.instead);
      this.#giveUp(explained(failure), offers);
      if (kind === "input") this.#input?.setAttribute("aria-invalid", "true");
    }
  }

  /**
   * @template {Route} R
   * @param {R} route @param {object} fields @param {AbortSignal} signal
   * @param {HTMLElement} retry @param {HTMLElement} [instead]
   */
  async #ask(route, fields, signal, retry, instead) {
    const label = h("span");
    const bar = h("progress", { "aria-label": "Progress" });
    const cancel = button("Cancel", () =>
      this.#giveUp(
        h("div.working", {}, h("span", { role: "status" }, "Cancelled."), retry, instead),
      ),
    );
    const working = h("div.working", {}, label, bar, cancel, instead);
    this.#setBusy(true);
    /** @param {Progress} progress */
    const showProgress = ({ stage, done, total }) => {
      label.textContent = `${capitalized(stage)}${!total && done ? `: ${grouped(done)} steps` : "…"}`;
      if (total) bar.setAttribute("value", String(done / total));
      else bar.removeAttribute("value");
      if (!working.isConnected) fill(this.element, working);
    };
    return call(route, fields, signal, showProgress).finally(() => {
      signal.throwIfAborted();
      this.#setBusy(false);
    });
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    fill(this.element);
    const isOutdated = isBusy && this.#answered === undefined;
    for (const output of this.#outputs) output.setAttribute("aria-busy", String(isOutdated));
  }

  /** @param {Child[]} notice */
  #giveUp(...notice) {
    this.stop();
    if (this.#answered === undefined) for (const output of this.#outputs) fill(output);
    fill(this.element, ...notice);
    if (this.#input) this.element.scrollIntoView({ block: "nearest" });
  }
}
