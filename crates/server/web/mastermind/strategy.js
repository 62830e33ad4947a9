// Browse an optimal strategy, answer by answer.

import { linkWith, listIn } from "../common/address.js";
import { card, columns } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { downloads, figures, verdict } from "../common/results.js";
import { Task } from "../common/task.js";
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
  return h("ol.trail", { "aria-label": "Guesses so far" }, ...lines);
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
  const title = h(
    "h3",
    {},
    "Choose the answer",
    h(
      "span.muted",
      {},
      mayBeSecret ? "unless this guess is the secret" : "this guess cannot be the secret",
    ),
  );
  return h("div", {}, title, h("ul.branches", { "aria-label": "Answers" }, ...lines));
}

/** @returns {View} */
export function strategyView() {
  const [controls, browser, results] = [gameControls(), h("div.stack"), h("div.stack")];
  const task = new Task([browser, results]);
  return {
    element: columns([card("", controls.element, task.element, browser)], [results]),
    show(query) {
      const game = controls.read(query);
      task.run(async ({ ask }) => {
        const { total, worst, secrets, objective, tree } = await ask("mastermind/solve", {
          ...game,
          tree: true,
        });
        if (!tree) throw new Error("the server sent no strategy");
        const path = follow(tree, listIn(query, "answers"));
        const claim =
          objective === "total"
            ? verdict(
                `${counted(total, "guess", "guesses")} in all`,
                "It is proved that no strategy finds all the secrets with fewer.",
              )
            : verdict(
                `At most ${counted(worst, "guess", "guesses")}`,
                "It is proved that no strategy has a better worst case.",
              );
        fill(browser, trail(path), branches(path));
        fill(
          results,
          card(
            "An optimal strategy",
            claim,
            figures([
              ["Secrets", grouped(secrets)],
              ["On average", (total / secrets).toFixed(4)],
              ["At most", String(worst)],
            ]),
          ),
          card("", downloads("strategy", "mastermind/solve", game)),
        );
      });
    },
  };
}
