// Browse an optimal strategy, answer by answer.

import { linkWith, listIn } from "../common/address.js";
import { card } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { downloads } from "../common/downloads.js";
import { Layout } from "../common/layout.js";
import { figures, verdict } from "../common/results.js";
import { counted, grouped } from "../common/words.js";
import { gameControls } from "./game.js";
import { code, keys } from "./pegs.js";

/** The steps from the first guess, as far as the answers lead. @param {Branch} tree @param {string[]} answers */
function follow(tree, answers) {
  const path = [tree];
  for (const answer of answers) {
    const next = path[path.length - 1].next.find((branch) => branch.answer === answer);
    if (!next) break;
    path.push(next);
  }
  return path;
}

/** @param {Branch[]} path */
const linkTo = (path) => linkWith({ answers: path.slice(1).map(({ answer }) => answer) });

/** @param {Branch[]} path */
function trail(path) {
  const lines = path.map(({ guess, secrets }, index) => {
    const after = path[index + 1];
    const attributes = {
      href: linkTo(path.slice(0, index + 1)),
      "data-key": `guess${index}`,
      "aria-current": !after && "step",
      tabindex: !after && 0,
    };
    const count = h("span.muted.grows", {}, counted(secrets, "secret"));
    return h(
      "li",
      {},
      h(
        "a.branch",
        attributes,
        h("span.muted", {}, `Guess ${index + 1}`),
        code(guess),
        after && keys(after.answer, guess.length),
        count,
      ),
    );
  });
  return h("ol.trail", { "aria-label": "Guesses so far", "data-home": true }, ...lines);
}

/** @param {Branch[]} path */
function branches(path) {
  const { guess, next, may_be_secret: mayBeSecret } = path[path.length - 1];
  if (next.length === 0)
    return verdict(
      "That is the secret",
      `This game took ${counted(path.length, "guess", "guesses")}.`,
    );
  const most = Math.max(...next.map(({ secrets }) => secrets));
  const lines = next.map((branch) =>
    h(
      "li",
      {},
      h(
        "a.branch",
        { href: linkTo([...path, branch]), "data-key": branch.answer },
        keys(branch.answer, guess.length),
        h("span.mono.muted", { "aria-hidden": "true" }, branch.answer),
        h(
          "span.grows.bar",
          { "--share": branch.secrets / most },
          counted(branch.secrets, "secret"),
        ),
        code(branch.guess),
      ),
    ),
  );
  const right = `${guess.length},0`;
  const found = h(
    "li.branch",
    {},
    keys(right, guess.length),
    h("span.mono.muted", { "aria-hidden": "true" }, right),
    h(
      "span.grows.muted",
      {},
      mayBeSecret ? "This guess is the secret." : "This guess cannot be the secret.",
    ),
  );
  const list = h(
    "ul.branches",
    { "aria-label": "Answers", "data-zone": "answers" },
    ...lines,
    found,
  );
  return h("div", {}, h("h3", {}, "Choose the answer"), list);
}

/** @param {FoundStrategy} strategy */
function claim({ objective, total, worst }) {
  if (objective === "total")
    return verdict(
      `${counted(total, "guess", "guesses")} in all`,
      "It is proved that no strategy finds all the secrets with fewer.",
    );
  return verdict(
    `At most ${counted(worst, "guess", "guesses")}`,
    "It is proved that no strategy has a better worst case.",
  );
}

/** @returns {View} */
export function strategyView() {
  const controls = gameControls();
  const browser = h("div.stack");
  const layout = new Layout({ stage: [controls.element, browser], outputs: [browser] });
  return {
    element: layout.element,
    show(query) {
      const game = controls.read(query);
      layout.run(async ({ ask }) => {
        const strategy = await ask("mastermind/solve", { ...game, tree: true });
        const { total, worst, secrets, tree } = strategy;
        if (!tree) throw new Error("the server sent no strategy");
        const path = follow(tree, listIn(query, "answers"));
        const counts = figures([
          ["Secrets", grouped(secrets)],
          ["On average", (total / secrets).toFixed(4)],
          ["At most", String(worst)],
        ]);
        fill(browser, trail(path), branches(path));
        layout.show(
          claim(strategy),
          card("This strategy", counts, downloads("strategy", "mastermind/solve", game)),
        );
      });
    },
  };
}
