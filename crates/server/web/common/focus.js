// The keyboard keeps its place when the focused control is drawn again, moved or removed.
//
// The focus goes to the control with the same `data-key` in the same `data-zone`, which is a list or
// the like; or else to the first of that zone; or else to the page's board, which has `data-home`.

/** @param {Element} element */
const zoneOf = (element) => element.closest("[data-zone]")?.getAttribute("data-zone");

/** @param {HTMLElement} root @param {{element: HTMLElement, zone?: string | null}} held */
function successor(root, { element, zone }) {
  if (element.isConnected) return element;
  const keyed = [...root.querySelectorAll(/** @type {"a"} */ ("[data-key]"))];
  const near = keyed.filter((other) => zoneOf(other) === zone);
  const same = near.find(({ dataset }) => dataset.key === element.dataset.key);
  if (same || (zone && near.length > 0)) return same ?? near[0];
  // An answer that is on its way may bring the zone back.
  if (root.querySelector('[aria-busy="true"]')) return null;
  const home = '[data-home][tabindex="0"], [data-home] [tabindex="0"]';
  return root.querySelector(/** @type {"a"} */ (home)) ?? root;
}

/** @param {HTMLElement} root */
export function keepFocus(root) {
  /** @type {{element: HTMLElement, zone?: string | null, isLost: boolean} | null} */
  let held = null;
  addEventListener("focusin", ({ target }) => {
    const isOurs = target instanceof HTMLElement && root.contains(target);
    held = isOurs ? { element: target, zone: zoneOf(target), isLost: false } : null;
  });
  addEventListener("pointerdown", ({ target }) => {
    if (!held?.element.contains(/** @type {Node} */ (target))) held = null;
  });
  /** @param {MutationRecord[]} records */
  function restore(records) {
    if (!held || document.activeElement !== document.body) return;
    const { element } = held;
    const removed = records.flatMap(({ removedNodes }) => [...removedNodes]);
    held.isLost ||= removed.some((node) => node.contains(element));
    if (held.isLost) successor(root, held)?.focus({ preventScroll: true });
  }
  const changes = { subtree: true, childList: true, attributeFilter: ["aria-busy"] };
  new MutationObserver(restore).observe(root, changes);
}
