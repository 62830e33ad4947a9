// Numbers and names in prose.

import { h } from "./dom.js";

/** @param {number} count */
export const grouped = (count) => count.toLocaleString("en");

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) =>
  `${grouped(count)} ${count === 1 ? one : many}`;

/** @param {number} plies */
export const inPlies = (plies) => counted(plies, "ply", "plies");

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Text in which backticks quote what is typed, as in the server's messages. @param {string} text */
export const prose = (text) =>
  text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
