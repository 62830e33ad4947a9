// The frame around the pages: the navigation, the theme, and which page the address asks for.

import { current, link, onChange } from "./common/address.js";
import { fetchAbout } from "./common/api.js";
import { fill, h } from "./common/dom.js";
import { Task } from "./common/task.js";
import { assistView } from "./mastermind/assist.js";
import { strategyView } from "./mastermind/strategy.js";
import { ownTableView } from "./own/table.js";
import { loopView } from "./puyo/loop.js";
import { mapView } from "./puyo/map.js";
import { matchView } from "./puyo/match.js";
import { gameView } from "./shogi/game.js";
import { setupView } from "./shogi/setup.js";
import { statisticsView } from "./shogi/statistics.js";
import { buildView } from "./values/build.js";
import { paintView } from "./values/paint.js";
import { playView } from "./values/play.js";
import { problemsView } from "./values/problems.js";

/** @type {{path: string, name: string, make: (about: About) => View}[]} */
const PAGES = [
  { path: "values/paint", name: "Paint", make: paintView },
  { path: "values/play", name: "Play", make: playView },
  { path: "values/build", name: "Build", make: buildView },
  { path: "values/problems", name: "Problems", make: problemsView },
  { path: "shogi/board", name: "Board", make: gameView },
  { path: "shogi/setup", name: "Set up", make: setupView },
  { path: "shogi/statistics", name: "Statistics", make: statisticsView },
  { path: "puyo/map", name: "Map", make: mapView },
  { path: "puyo/play", name: "Play", make: () => matchView(["2", "5", "1"]) },
  { path: "puyo/watch", name: "Watch", make: () => matchView(["4", "3", "0"]) },
  { path: "puyo/loop", name: "Loops", make: loopView },
  { path: "mastermind/assist", name: "Best guess", make: assistView },
  { path: "mastermind/strategy", name: "Strategy", make: strategyView },
  { path: "own/table", name: "Table", make: ownTableView },
];

/** `carried` is what a part's pages take over from one another's addresses. */
const PARTS = [
  { id: "own", name: "Your game", title: "Your own game", carried: [] },
  { id: "values", name: "Values", title: "Game values", carried: ["ruleset", "position"] },
  { id: "shogi", name: "Shogi", title: "Small shogi", carried: ["table", "sfen", "moves"] },
  { id: "puyo", name: "Puyo", title: "Single-player Puyo Puyo", carried: [] },
  {
    id: "mastermind",
    name: "Mastermind",
    title: "Mastermind",
    carried: ["pegs", "colors", "no_repeats", "objective"],
  },
];

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
const pagesOf = (id) => PAGES.filter(({ path }) => path.startsWith(`${id}/`));

/** @param {string} name @param {string} href @param {boolean} isCurrent */
const tab = (name, href, isCurrent) =>
  h("a", { href, "data-key": name, "aria-current": isCurrent && "page" }, name);

/** @param {About} about */
function start(about) {
  /** @type {{path: string, view: View} | undefined} */
  let open;
  const parts = PARTS.filter(({ id }) => id !== "own" || about.own_table !== null);
  function show() {
    const { path, query } = current();
    const part = parts.find(({ id }) => id === path.split("/")[0]) ?? parts[0];
    const page = pagesOf(part.id).find((other) => other.path === path) ?? pagesOf(part.id)[0];
    const carried = Object.fromEntries(part.carried.map((name) => [name, query.get(name)]));
    fill(
      byId("parts"),
      ...parts.map(({ id, name }) => tab(name, link(pagesOf(id)[0].path), id === part.id)),
    );
    fill(
      byId("views"),
      ...pagesOf(part.id).map((other) =>
        tab(other.name, link(other.path, carried), other === page),
      ),
    );
    byId("title").textContent = part.title;
    document.title = `${page.name} · ${part.name} · Hissho`;
    if (open?.path !== page.path) {
      Task.stopAll();
      open = { path: page.path, view: page.make(about) };
      fill(byId("view"), open.view.element);
    }
    open.view.show(query);
  }
  onChange(show);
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

/** The page can show only rulesets whose positions may be written as cells. @param {About} about */
const withBoards = (about) => ({
  ...about,
  rulesets: about.rulesets.filter(({ symbols }) => symbols.length > 0),
});

fetchAbout().then(
  (about) => start(withBoards(about)),
  (error) => fill(byId("view"), h("p.error", { role: "alert" }, error.message)),
);
offerThemes();
