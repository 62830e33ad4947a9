// The address holds the page and its position, as in `#values/paint?ruleset=tiles&position=oL`.

/** @typedef {Record<string, string | number | string[] | null | undefined>} Query */

/** @type {() => void} */
let changed = () => {};

/** @param {() => void} listener */
export function onChange(listener) {
  changed = listener;
  addEventListener("popstate", listener);
}

export function current() {
  const [path, ...query] = location.hash.slice(1).split("?");
  return { path, query: new URLSearchParams(query.join("?")) };
}

/** A list is joined by `;`. Signs that are safe in a fragment stay legible. @param {string} path @param {Query} query */
export function link(path, query = {}) {
  const pairs = Object.entries(query).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.join(";") : String(value ?? ""),
  ]);
  const text = String(new URLSearchParams(pairs.filter(([, value]) => value !== "")));
  return `#${path}${text && "?"}${text.replace(/%(7C|2F|2C|3B|3D)/g, decodeURIComponent)}`;
}

/** The current address with some of its query changed. @param {Query} changes */
export function linkWith(changes) {
  const { path, query } = current();
  return link(path, { ...Object.fromEntries(query), ...changes });
}

/** @param {Query} changes @param {{replace?: boolean}} options `replace` adds no step for Back */
export function go(changes, { replace = false } = {}) {
  const address = linkWith(changes);
  history[replace || address === location.hash ? "replaceState" : "pushState"](null, "", address);
  changed();
}

/** @param {URLSearchParams} query @param {string} name */
export function listIn(query, name) {
  return (query.get(name) ?? "").split(";").filter(Boolean);
}
