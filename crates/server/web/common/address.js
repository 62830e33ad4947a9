// The address holds the page and its position, as in `#values/paint?ruleset=tiles&position=oL`.

import { notify } from "./notice.js";

/** @typedef {Record<string, string | number | string[] | null | undefined>} Query */

/** The parts of an address that are the user's work, and what is said when one is dropped. */
const WORK = {
  position: "The board was replaced.",
  sfen: "The position was replaced.",
  moves: "The moves were cleared.",
  ahead: "The moves were cleared.",
  clues: "The guesses were cleared.",
};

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

/** A list is joined by `;`. @param {Query[string]} value */
export const textOf = (value) => (Array.isArray(value) ? value.join(";") : String(value ?? ""));

/** Signs that are safe in a fragment stay legible. @param {string} path @param {Query} query */
export function link(path, query = {}) {
  const pairs = Object.entries(query).map(([name, value]) => [name, textOf(value)]);
  const text = String(new URLSearchParams(pairs.filter(([, value]) => value !== "")));
  return `#${path}${text && "?"}${text.replace(/%(7C|2F|2C|3B|3D)/g, decodeURIComponent)}`;
}

/** The current address with some of its query changed. @param {Query} changes */
export function linkWith(changes) {
  const { path, query } = current();
  // The moves that were taken back follow only from the moves that they were taken from.
  if ("moves" in changes) query.delete("ahead");
  return link(path, { ...Object.fromEntries(query), ...changes });
}

/**
 * Changes the address. A change that drops some of the user's work, by setting it to null, says so
 * and offers it back.
 * @param {Query} changes
 * @param {{replace?: boolean, loss?: string | false}} options `replace` adds no step for Back;
 *   `loss` tells of work that is lost in another way
 */
export function go(changes, { replace = false, loss = false } = {}) {
  const before = location.hash;
  const { query } = current();
  /** @param {string} name */
  const isDropped = (name) =>
    changes[name === "ahead" ? "moves" : name] === null && query.get(name);
  const dropped = Object.entries(WORK).find(([name]) => isDropped(name));
  const address = linkWith(changes);
  history[replace || address === before ? "replaceState" : "pushState"](null, "", address);
  changed();
  const message = loss || dropped?.[1];
  if (message) notify(message, before);
}

/** Offers back the work that a page had when it was left, if it now shows something else. @param {string} path @param {Query} left @param {URLSearchParams} query */
export function noticeReplaced(path, left, query) {
  /** @param {string} name */
  const isReplaced = (name) => left[name] && left[name] !== query.get(name);
  if (Object.keys(WORK).some(isReplaced))
    notify("This page had other work on it.", link(path, left));
}

/** @param {URLSearchParams} query @param {string} name */
export function listIn(query, name) {
  return (query.get(name) ?? "").split(";").filter(Boolean);
}
