// Take the losing side against a proof: place the adversary's pairs, or deal to the player's strategy.

import { go, listIn } from "../common/address.js";
import { button, card, columns, labelled, numberInput, row } from "../common/controls.js";
import { fill, h, placeOf } from "../common/dom.js";
import { downloads, figures, verdict } from "../common/results.js";
import { Task } from "../common/task.js";
import { grouped } from "../common/words.js";
import { Aim } from "./aim.js";
import { Dealer } from "./dealer.js";
import { chainFrames, chainStrip, drawField, heightOf, MOST_ROWS, pair } from "./field.js";

const NAMES = ["width", "colors", "lookahead"];
const LEAST_ROWS = 8;
const FRAME = 800;
/** Watching pauses after so many pairs, as each is in the address. */
const WATCHED = 500;

/** @param {MatchState} match @param {number} moves */
function standing({ side, field }, moves) {
  const claim =
    side === "player"
      ? verdict(
          "The adversary wins",
          "It is proved that it can deal so that nothing ever vanishes. You place the pairs: try to clear something.",
        )
      : verdict(
          "The player wins",
          "It is proved that this strategy keeps the field low for ever. You deal the pairs: try to bury it.",
        );
  return card(
    "",
    claim,
    figures([
      [side === "player" ? "Pairs placed" : "Pairs dealt", grouped(moves)],
      ["Height", grouped(heightOf(field))],
    ]),
  );
}

/** @param {string[]} defaults the width, colours and lookahead @returns {View} */
export function matchView(defaults) {
  const inputs = [
    [1, 16],
    [1, 26],
    [0, 6],
  ].map(([min, max], index) =>
    numberInput(min, max, (value) => go({ [NAMES[index]]: value, moves: null })),
  );
  const [aim, dealer] = [new Aim(), new Dealer()];
  const [field, caption, actions] = [h("div"), h("p.caption"), row()];
  const well = h("div.well", { tabindex: 0, role: "group", "aria-label": "Field" });
  const [table, results] = [h("div.stack.table"), h("div.stack")];
  const task = new Task([table, results]);
  well.addEventListener("keydown", (event) => {
    if (!aim.element.isConnected || !aim.keys[event.key] || event.altKey) return;
    event.preventDefault();
    aim.keys[event.key]?.();
  });
  field.addEventListener(
    "pointermove",
    ({ target }) => placeOf(target) && aim.moveTo(Number(placeOf(target))),
  );
  field.addEventListener("click", ({ target }) => {
    if (!placeOf(target)) return;
    aim.moveTo(Number(placeOf(target)));
    aim.drop();
  });

  /** @param {MatchState} match @param {number} colors @param {(move: string) => void} play */
  function showControls({ side, field: rows, queue }, colors, play) {
    const [isPlacing, width] = [side === "player", rows.split("|")[0].length];
    const waiting = queue.slice(isPlacing ? 1 : 0);
    if (isPlacing) aim.show(width, queue[0], play);
    else dealer.show(colors, play);
    well.style.setProperty("--across", String(width));
    fill(well, isPlacing && aim.element, field);
    const next =
      waiting.length > 0 && h("div.next", {}, h("span.muted", {}, "Next"), ...waiting.map(pair));
    const help = h(
      "p.muted",
      {},
      "Click a column to drop the pair there. On the field, the arrow keys move, turn and drop it.",
    );
    fill(
      table,
      h("div.machine", {}, well, next),
      ...(isPlacing ? [aim.buttons, help] : [caption, dealer.element]),
    );
  }

  const controls = row(
    labelled("Width", inputs[0]),
    labelled("Colours", inputs[1]),
    labelled("Lookahead", inputs[2]),
    actions,
  );
  return {
    element: columns([card("", controls, task.element, table)], [results]),
    show(query) {
      const game = Object.fromEntries(
        NAMES.map((name, index) => [
          name,
          (inputs[index].value = query.get(name) ?? defaults[index]),
        ]),
      );
      const moves = listIn(query, "moves");
      dealer.isWatching &&= moves.length % WATCHED !== 0;
      /** @param {string[]} kept */
      function backTo(kept) {
        dealer.isWatching = false;
        go({ moves: kept });
      }
      const disabled = moves.length === 0;
      fill(
        actions,
        button("Undo", () => backTo(moves.slice(0, -1)), { disabled }),
        button("Restart", () => backTo([]), { disabled }),
      );
      aim.freeze();
      dealer.freeze();
      task.run(async ({ ask, wait }) => {
        const match = await ask("puyo/play", { ...game, moves });
        showControls(match, Number(game.colors), (move) =>
          go({ ...game, moves: [...moves, move] }, { replace: dealer.isWatching && !disabled }),
        );
        fill(
          results,
          standing(match, moves.length),
          match.chain > 0 &&
            card(`A chain of ${match.chain}`, chainStrip(match.steps, match.field)),
          card("", downloads("field", "puyo/play", { ...game, moves })),
        );
        for (const frame of [...chainFrames(match.steps), { field: match.field, caption: "" }]) {
          fill(field, drawField(frame.field, LEAST_ROWS));
          well.style.setProperty(
            "--down",
            String(Math.min(Math.max(LEAST_ROWS, heightOf(frame.field)), MOST_ROWS)),
          );
          caption.textContent = frame.caption;
          await wait(FRAME);
        }
        if (dealer.isWatching) dealer.dealAtRandom();
      });
    },
  };
}
