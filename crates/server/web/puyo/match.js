// Take the losing side against a proof: place the adversary's pairs, or deal to the player's strategy.

import { go, link } from "../common/address.js";
import { card, linkButton, row } from "../common/controls.js";
import { fill, h, placeOf, reveal } from "../common/dom.js";
import { downloads } from "../common/downloads.js";
import { numberField } from "../common/fields.js";
import { History } from "../common/history.js";
import { Layout } from "../common/layout.js";
import { figures, remark, verdict } from "../common/results.js";
import { grouped } from "../common/words.js";
import { Aim } from "./aim.js";
import { Dealer } from "./dealer.js";
import { chainFrames, chainStrip, drawField, heightOf, MOST_ROWS, pair } from "./field.js";

const LEAST_ROWS = 8;
const FRAME = 800;
/** Watching pauses after so many pairs, as each is in the address. */
const WATCHED = 500;
const KEYS =
  "Click a column to drop the pair there. On the field, the arrow keys move, turn and drop it.";

/** @param {MatchState} match */
function standing({ side, height_at_most: height }) {
  if (side === "player")
    return verdict(
      "The adversary wins",
      "It is proved that it can deal so that nothing ever vanishes. You place the pairs: try to clear something.",
    );
  return verdict(
    "The player wins",
    `It is proved that this strategy keeps the settled field within ${height} rows for ever. You deal the pairs: try to bury it.`,
  );
}

/** @param {{width: number, colors: number, lookahead: number}} defaults @returns {View} */
export function matchView(defaults) {
  const widths = numberField("Width", 1, 16, (width) => go({ width, moves: null }));
  const colors = numberField("Colours", 1, 26, (count) => go({ colors: count, moves: null }));
  const lookaheads = numberField("Lookahead", 0, 6, (lookahead) => go({ lookahead, moves: null }));
  const aim = new Aim();
  const dealer = new Dealer();
  const history = new History();
  const field = h("div.shaft");
  const caption = h("p.caption");
  const well = h("div.well", {
    tabindex: 0,
    role: "group",
    "aria-label": "Field",
    "data-home": true,
  });
  const next = h("div.next");
  const machine = h("div.machine", {}, well, next);
  const table = h("div.stack.table");
  const controls = row(widths.element, colors.element, lookaheads.element, history.element);
  const layout = new Layout({ stage: [controls, table], outputs: [table] });
  /** The last field that was shown, to mark what lands on it. */
  let earlier = { moves: 0, field: "" };
  history.element.addEventListener("click", () => (dealer.isWatching = false), { capture: true });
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

  /** @param {MatchState} match @param {number} count of colours @param {(move: string) => void} play */
  function showControls({ side, field: rows, queue }, count, play) {
    const isPlacing = side === "player";
    const width = rows.split("|")[0].length;
    const waiting = queue.slice(isPlacing ? 1 : 0);
    if (isPlacing) aim.show(width, queue[0], play);
    else dealer.show(count, play);
    well.style.setProperty("--across", String(width));
    fill(well, isPlacing && aim.element, field);
    fill(next, waiting.length > 0 && h("span.muted", {}, "Next"), ...waiting.map(pair));
    fill(table, machine, ...(isPlacing ? [aim.buttons, remark(KEYS)] : [caption, dealer.element]));
  }

  /** @param {import("./field.js").Frame} frame @param {string} [before] */
  function showFrame(frame, before) {
    const rows = Math.min(Math.max(LEAST_ROWS, heightOf(frame.field)), MOST_ROWS);
    fill(field, drawField(frame.field, LEAST_ROWS, before));
    well.style.setProperty("--down", String(rows));
    caption.textContent = frame.caption;
    reveal(field, ".landed");
  }

  return {
    element: layout.element,
    show(query) {
      const game = {
        width: query.get("width") ?? String(defaults.width),
        colors: query.get("colors") ?? String(defaults.colors),
        lookahead: query.get("lookahead") ?? String(defaults.lookahead),
      };
      widths.show(game.width);
      colors.show(game.colors);
      lookaheads.show(game.lookahead);
      history.show(query);
      const { moves } = history;
      dealer.isWatching &&= moves.length % WATCHED !== 0;
      aim.freeze();
      dealer.freeze();
      /** @param {Steps} steps */
      async function showMatch({ ask, wait }) {
        const match = await ask("puyo/play", { ...game, moves });
        const before =
          earlier.moves === moves.length - 1 && match.chain === 0 ? earlier.field : undefined;
        earlier = { moves: moves.length, field: match.field };
        showControls(match, Number(game.colors), (move) =>
          go(
            { ...game, ...history.after(move) },
            { replace: dealer.isWatching && moves.length > 0 },
          ),
        );
        const counts = figures([
          [match.side === "player" ? "Pairs placed" : "Pairs dealt", grouped(moves.length)],
          ["Height", grouped(heightOf(match.field))],
        ]);
        layout.show(
          standing(match),
          card("", counts, downloads("field", "puyo/play", { ...game, moves })),
          match.chain > 0 &&
            card(`A chain of ${match.chain}`, chainStrip(match.steps, match.field)),
        );
        for (const frame of [...chainFrames(match.steps), { field: match.field, caption: "" }]) {
          showFrame(frame, before);
          await wait(FRAME);
        }
        if (dealer.isWatching) dealer.dealAtRandom();
      }
      layout.run(showMatch, {
        instead: linkButton(
          "See the settled games",
          link("puyo/map", { lookahead: game.lookahead }),
        ),
      });
    },
  };
}
