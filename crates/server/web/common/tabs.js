// Where a tab leads. A page takes over what the open one shows, and is otherwise as it was left.

import { link, noticeReplaced, textOf } from "./address.js";

/** @typedef {import("./address.js").Query} Query */
/**
 * @typedef {object} Page
 * @property {string} path
 * @property {string} name
 * @property {(about: About) => View} make
 * @property {string[]} [takes] the parts of its address that it takes over from another page
 * @property {string[]} [keeps] its settings, which stay when it does so
 */

/** Each page's last address, and what it showed. @type {Map<string, {query: Query, subject: Query}>} */
const visits = new Map();
let openPath = "";
/** @type {() => void} */
let handedOver = () => {};

/** @param {() => void} listener */
export function onHandOver(listener) {
  handedOver = listener;
}

/** Until the page says otherwise, it shows what its address says. @param {Page} page @param {URLSearchParams} query */
export function visit({ path, takes = [] }, query) {
  const last = visits.get(path);
  if (last && path !== openPath) noticeReplaced(path, last.query, query);
  openPath = path;
  visits.delete(path);
  visits.set(path, {
    query: Object.fromEntries(query),
    subject: Object.fromEntries(takes.map((name) => [name, query.get(name)])),
  });
}

/** Tells the other pages what the open one shows. @param {Query} subject */
export function handOver(subject) {
  const open = visits.get(openPath);
  if (open) open.subject = subject;
  handedOver();
}

/** A page of the same part as the open one. @param {Page} page */
export function linkToPage({ path, takes = [], keeps = [] }) {
  const offered = Object.entries(visits.get(openPath)?.subject ?? {});
  const taken = offered.filter(([name]) => takes.includes(name));
  const last = visits.get(path);
  if (last && taken.every(([name, value]) => textOf(value) === textOf(last.subject[name])))
    return link(path, last.query);
  const kept = keeps.map((name) => [name, last?.query[name]]);
  return link(path, Object.fromEntries([...taken, ...kept]));
}

/** The one of these pages that was open last, as it was left. @param {Page[]} pages */
export function linkToPart(pages) {
  const paths = pages.map(({ path }) => path);
  const path = [...visits.keys()].findLast((visited) => paths.includes(visited)) ?? paths[0];
  return link(path, visits.get(path)?.query);
}
