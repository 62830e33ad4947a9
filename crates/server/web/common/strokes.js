// Painting the cells of a grid. A mouse or pen paints all that it is dragged over. A finger paints
// what it taps, so that a swipe scrolls. A key chooses its paint, and paints the cell in focus.

import { placeOf, placeUnder } from "./dom.js";

/** The pixels between two points of a stroke at which a cell is looked for. */
const SPACING = 5;

/**
 * @param {HTMLElement} element
 * @param {object} board
 * @param {(key: string) => boolean} board.chooseByKey tells whether the key names a paint
 * @param {(place: string) => boolean} board.paint tells whether the cell has changed
 * @param {() => void} board.onEdit called at the end of each stroke that has changed a cell
 * @returns {{ isWet: boolean }} whether such a stroke is under way
 */
export function onStrokes(element, board) {
  const stroke = { isWet: false };
  /** @type {PointerEvent | null} */
  let last = null;
  let isTouch = false;
  /** @param {string} place */
  function paint(place) {
    if (board.paint(place)) stroke.isWet = true;
  }
  function finish() {
    if (!stroke.isWet) return;
    stroke.isWet = false;
    board.onEdit();
  }
  /** @param {string | null | undefined} place */
  function dab(place) {
    if (!place) return;
    paint(place);
    finish();
  }
  element.classList.add("paintable");
  element.addEventListener("pointerdown", (event) => {
    const place = placeOf(event.target);
    isTouch = event.pointerType === "touch";
    if (isTouch || event.button !== 0 || !place) return;
    // What was being typed, such as a size, comes first. It may move the cells, so no drag follows.
    const address = location.hash;
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    if (location.hash !== address) return dab(place);
    last = event;
    element.setPointerCapture(event.pointerId);
    paint(place);
  });
  element.addEventListener("pointermove", (event) => {
    if (!last) return;
    const across = event.clientX - last.clientX;
    const down = event.clientY - last.clientY;
    const steps = Math.ceil(Math.hypot(across, down) / SPACING);
    /** @type {Set<string | null | undefined>} */
    const places = new Set();
    for (let step = 1; step <= steps; step++) {
      const clientX = last.clientX + (across * step) / steps;
      const clientY = last.clientY + (down * step) / steps;
      places.add(placeUnder({ clientX, clientY }));
    }
    last = event;
    for (const place of places) if (place) paint(place);
  });
  for (const type of ["pointerup", "lostpointercapture"]) {
    element.addEventListener(type, () => {
      if (last) finish();
      last = null;
    });
  }
  // A click that no pointer made is Enter or Space.
  element.addEventListener("click", ({ detail, target }) => {
    if (isTouch || detail === 0) dab(placeOf(target));
  });
  element.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, target }) => {
    if (!ctrlKey && !metaKey && !altKey && board.chooseByKey(key)) dab(placeOf(target));
  });
  return stroke;
}
