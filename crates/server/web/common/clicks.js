// A click acts only on what the user saw. It is ignored on a control that belongs to an outdated
// answer, and so is the second half of a double click, under which another control may have appeared.
// A control that is meant to be clicked again and again has `data-repeats`.

const DOUBLE_CLICK = 700;

export function guardClicks() {
  let lastTime = -Infinity;
  /** @type {string | null} */
  let lastKey = null;
  /** @param {MouseEvent} event */
  function onClick(event) {
    const control = /** @type {Element} */ (event.target).closest("a, button, [data-place]");
    if (!control) return;
    const key = control.getAttribute("data-key");
    const isSecond = event.detail > 1 && event.timeStamp - lastTime < DOUBLE_CLICK;
    const isRepeated = control.hasAttribute("data-repeats") && key === lastKey;
    const isStale = control.closest('[aria-busy="true"], [aria-disabled="true"]');
    if (isStale || (isSecond && !isRepeated)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    lastTime = event.timeStamp;
    lastKey = key;
  }
  addEventListener("click", onClick, { capture: true });
}
