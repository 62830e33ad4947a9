// The frame around the pages: the navigation, the theme, and which page the address asks for.

import { current, onChange } from "./common/address.js";
import { fetchAbout, forgetReplies } from "./common/api.js";
import { guardClicks } from "./common/clicks.js";
import { fill, h } from "./common/dom.js";
import { keepFocus } from "./common/focus.js";
import { notices } from "./common/notice.js";
import { linkToPage, linkToPart, onHandOver, visit } from "./common/tabs.js";
import { Task } from "./common/task.js";
import { prose } from "./common/words.js";
import { OWN, PARTS, START } from "./pages.js";

/** @typedef {import("./pages.js").Part} Part */
/** @typedef {import("./common/tabs.js").Page} Page */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** A tab stays the same element, so that no click on it is lost. @type {Map<Part | Page, HTMLElement>} */
const tabs = new Map();

/** @param {Part | Page} target @param {string} href @param {boolean} isCurrent */
function tab(target, href, isCurrent) {
  const element = tabs.get(target) ?? h("a", {}, target.name);
  tabs.set(target, element);
  element.setAttribute("href", href);
  if (isCurrent) element.setAttribute("aria-current", "page");
  else element.removeAttribute("aria-current");
  return element;
}

/** @param {About} about */
function start(about) {
  const parts = about.own_table === null ? PARTS : [OWN, ...PARTS];
  /** @type {{part: Part, page: Page, view: View} | undefined} */
  let open;
  /** The pages that were left with something half typed. @type {Map<Page, View>} */
  const unfinished = new Map();

  function showTabs() {
    if (!open) return;
    const { part, page } = open;
    const pages = part.pages.length > 1 ? part.pages : [];
    fill(byId("parts"), ...parts.map((one) => tab(one, linkToPart(one.pages), one === part)));
    fill(byId("views"), ...pages.map((one) => tab(one, linkToPage(one), one === page)));
  }

  function show() {
    const { path, query } = current();
    const asked = [START, ...parts].find(({ id }) => id === path.split("/")[0]);
    const part = asked ?? (parts.includes(OWN) ? OWN : START);
    const page = part.pages.find((other) => other.path === path) ?? part.pages[0];
    byId("title").textContent = part.title;
    document.title = `${page.name} · ${part.name} · Hissho`;
    if (open?.page !== page) {
      Task.stopAll();
      if (open?.view.element.querySelector("[data-draft]")) unfinished.set(open.page, open.view);
      open = { part, page, view: unfinished.get(page) ?? page.make(about) };
      unfinished.delete(page);
      fill(byId("view"), open.view.element);
      scrollTo(0, 0);
    }
    visit(page, query);
    showTabs();
    open.view.show(query);
    followTables();
  }

  /** A table may be solved again while it is served, and all that was known of it is then outdated. */
  async function followTables() {
    if (open?.part.id !== "shogi") return;
    const now = await fetchAbout().catch(() => about);
    if (JSON.stringify(now.tables) === JSON.stringify(about.tables)) return;
    about = now;
    open = undefined;
    unfinished.clear();
    forgetReplies();
    show();
  }

  onChange(show);
  onHandOver(showTabs);
  addEventListener("focus", followTables);
  show();
}

function offerThemes() {
  const { dataset } = document.documentElement;
  dataset.theme = localStorage.getItem("theme") ?? "";
  byId("theme").addEventListener("click", () => {
    const isDark = dataset.theme
      ? dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
    localStorage.setItem("theme", dataset.theme);
  });
}

document.body.append(notices);
guardClicks();
keepFocus(byId("view"));
offerThemes();
fetchAbout().then(start, (error) =>
  fill(byId("view"), h("p.error", { role: "alert" }, ...prose(error.message))),
);
