// Labelled inputs. What is typed changes the page only once it is known to be valid, and is not
// overwritten while it is being typed.

import { go } from "./address.js";
import { h } from "./dom.js";
import { notify } from "./notice.js";
import { Task } from "./task.js";
import { grouped } from "./words.js";

/** @param {string} label @param {HTMLElement} control */
export const labelled = (label, control) => h("label.labelled", {}, h("span", {}, label), control);

/** @typedef {readonly (readonly [value: string, text: string])[]} Choices */

/** @param {Choices} choices */
export const options = (choices) => choices.map(([value, text]) => h("option", { value }, text));

/** @param {string} label @param {HTMLElement[]} choices options, or groups of them @param {(value: string) => void} onChange */
export function menu(label, choices, onChange, attributes = {}) {
  const input = /** @type {HTMLSelectElement} */ (
    h("select", { onchange: () => onChange(input.value), ...attributes }, ...choices)
  );
  return {
    element: labelled(label, input),
    /** @param {string} value */
    show(value) {
      input.value = value;
    },
  };
}

/** Keeps an input in step with the address, apart from a draft. @param {HTMLInputElement | HTMLTextAreaElement} input */
function drafts(input) {
  let shown = "";
  const markDraft = () => input.toggleAttribute("data-draft", input.value !== shown);
  input.addEventListener("input", markDraft);
  return {
    /** Whether the text changed. @param {string} value */
    show(value) {
      const isDraft = input.value !== shown;
      const isKept = isDraft && (value === shown || input === document.activeElement);
      shown = value;
      if (!isKept) input.value = value;
      markDraft();
      return !isKept;
    },
    /** The draft has been taken, so the next value replaces it. */
    accept() {
      shown = input.value;
    },
    revert() {
      input.value = shown;
    },
  };
}

/** @param {string} label @param {number} min @param {number} max @param {(value: number) => void} onChange */
export function numberField(label, min, max, onChange) {
  const input = /** @type {HTMLInputElement} */ (
    h("input", { type: "number", required: true, min, max, class: max > 999 && "wide" })
  );
  const draft = drafts(input);
  input.addEventListener("change", () => {
    if (input.validity.valid) {
      draft.accept();
      onChange(input.valueAsNumber);
    } else {
      draft.revert();
      notify(`${label}: give a whole number from ${min} to ${grouped(max)}.`);
    }
  });
  return {
    element: labelled(label, input),
    /** @param {string | number} value */
    show: (value) => void draft.show(String(value)),
  };
}

/** @param {string} tag @param {import("./dom.js").Attributes} attributes */
export function textInput(tag, attributes) {
  const plain = { spellcheck: "false", autocomplete: "off", autocapitalize: "off" };
  return /** @type {HTMLInputElement} */ (h(`${tag}.mono`, { ...plain, ...attributes }));
}

/**
 * Text with a button. An error stands below it, and leaves the rest of the page as it was.
 * @param {string} label @param {string} action
 * @param {(text: string, steps: Steps) => Promise<import("./address.js").Query>} read has the server
 *   check the text, and gives the changes to the address
 * @param {{before?: Child[], rows?: number, placeholder?: string, loss?: () => string | false}} more other fields of the same line;
 *   `rows` makes it a box of several lines; `loss` tells of the work that the text replaces
 */
export function textField(label, action, read, { before = [], rows, placeholder, loss } = {}) {
  const input = textInput(rows ? "textarea" : "input", {
    type: !rows && "text",
    rows,
    placeholder,
  });
  const draft = drafts(input);
  const task = new Task([], input);
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    task.run(async (steps) => {
      const text = input.value;
      const changes = await read(text, steps);
      if (input.value === text) draft.accept();
      go(changes, { loss: loss?.() });
    });
  }
  const submit = h("button.button", {}, action);
  const form = h(
    "form.row.line",
    { onsubmit, novalidate: true },
    ...before,
    labelled(label, input),
    submit,
  );
  return {
    element: h("div.typed", {}, form, task.element),
    /** @param {string} value */
    show(value) {
      if (draft.show(value)) task.stop();
    },
  };
}
