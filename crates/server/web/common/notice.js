// A remark that floats above the page, such as that some work was dropped.

import { fill, h } from "./dom.js";

const SHOWN_FOR = 20_000;

export const notices = h("div.notices", { role: "status" });
let timer = 0;

function dismiss() {
  clearTimeout(timer);
  fill(notices);
}

/** @param {string} message @param {string} [before] the address that undoes what it tells of */
export function notify(message, before) {
  dismiss();
  const undo = before && h("a.button.small", { href: before }, "Bring back");
  const close = h(
    "button.close",
    { type: "button", "aria-label": "Dismiss", onclick: dismiss },
    "×",
  );
  fill(notices, h("div.notice", {}, h("span", {}, message), undo, close));
  timer = setTimeout(dismiss, SHOWN_FOR);
}

addEventListener("popstate", dismiss);
