// The user's work is never changed or dropped without a word.

import assert from "node:assert/strict";
import { solved } from "./files.js";
import { inTab, isFirefox, serve } from "./harness.js";
import { MATE_IN_THREE } from "./shogi.js";

const WIDE = "o" + ".".repeat(39);

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export default function keptWork(url, hastyUrl) {
  inTab("work: a size changes only its own side, and a cut is told", url, async (tab) => {
    await tab.open(`values/paint?position=${WIDE.slice(0, -2)}oL`);
    await tab.type("Rows", "2");
    await tab.labelled("an2: Filled");
    await tab.type("Columns", "");
    await tab.sees(".notice", "Columns: give a whole number from 1 to 200");
    assert.equal(await tab.input("Columns").inputValue(), "40");
    await tab.type("Columns", "39");
    await tab.headline("0");
    await tab.sees(".notice", "cut off");
    await tab.press("Bring back");
    await tab.headline("1");
  });

  inTab(
    "work: a quick drag skips no cell, and a click after a size counts",
    url,
    async (tab, page) => {
      await tab.open("values/paint?position=o.......");
      await tab.headline("0");
      await tab.drag("b1", "h1");
      await tab.headline("7");
      await tab.press("Right tile");
      await tab.input("Rows").press("Control+A");
      await tab.keys("2");
      const { x, y } = await middleOf(tab.place("h1"));
      await page.mouse.click(x, y);
      assert.equal(await tab.query("position"), "oLLLLLLR|........");
    },
  );

  // The driver of Firefox cannot touch the screen.
  if (!isFirefox) {
    const phone = { viewport: { width: 390, height: 720 }, hasTouch: true };
    async function swipe(tab, page) {
      await tab.open(`values/paint?position=${WIDE}`);
      await tab.headline("0");
      const { x, y } = await middleOf(tab.place("t1"));
      const session = await page.context().newCDPSession(page);
      const touch = (type, touchPoints) =>
        session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await touch("touchStart", [{ x, y }]);
      for (let step = 1; step <= 10; step++) await touch("touchMove", [{ x: x - 15 * step, y }]);
      await touch("touchEnd", []);
      await page.waitForFunction(() => document.querySelector(".board").scrollLeft > 50);
      assert.equal(await tab.query("position"), WIDE);
      await tab.open("values/paint?position=o..");
      await tab.place("b1").tap();
      await tab.headline("1");
      await tab.open("shogi/board");
      await tab.headline("A draw");
      for (const place of ["3d", "3c"]) await tab.place(place).tap();
      await tab.labelled("3c: Sente’s gold");
    }
    inTab("work: a swipe scrolls a wide board, and a tap paints or moves", url, swipe, phone);
  }

  inTab(
    "work: a tab takes over the board that is shown, and returns to a game",
    url,
    async (tab) => {
      await tab.open("values/build?value=3/4");
      await tab.headline("3/4");
      await tab.press("Paint");
      await tab.sees(".verdict", /^3\/4Left wins/);
      await tab.open("values/play?ruleset=domineering&position=...|...&moves=a1-a2;b1-c1");
      await tab.headline("You lose");
      await tab.press("Paint");
      assert.equal(await tab.query("position"), "###|#..");
      await tab.press("Play");
      assert.equal(await tab.query("moves"), "a1-a2;b1-c1");
      await tab.press("Problems");
      await tab.sees(".headline", /to move and win|is right|loses|The answer/);
      await tab.press("Play");
      await tab.press("Bring back");
      await tab.headline("You lose");
    },
  );

  inTab("work: a game of shogi survives Set up, another part and a typo", url, async (tab) => {
    await tab.open(`shogi/board?sfen=${MATE_IN_THREE}&moves=2a2b;1d1c&opponent=w`);
    await tab.headline("Sente wins in 1 ply");
    for (const name of ["Set up", "Statistics", "Board", "Puyo", "Shogi"]) await tab.press(name);
    await tab.type("SFEN", "nonsense");
    await tab.sees(".typed .error");
    await tab.headline("Sente wins in 1 ply");
    assert.deepEqual([await tab.query("moves"), await tab.query("opponent")], ["2a2b;1d1c", "w"]);
    await tab.choose("Game", "variant:minishogi");
    await tab.sees(".notice", "The position was replaced");
    await tab.press("Bring back");
    await tab.headline("Sente wins in 1 ply");
  });

  inTab(
    "work: a guess that is begun survives a correction, and a game survives Strategy",
    url,
    async (tab, page) => {
      await tab.open("mastermind/assist?clues=1122=1,0");
      await tab.figure("Secrets left", "256");
      await tab.press("Colour 6");
      await page.getByLabel("Black pegs for guess 1").selectOption("2");
      await tab.figure("Secrets left", "114");
      await tab.labelled("Peg 1: 6");
      await tab.press("Strategy");
      await tab.press("Best guess");
      await tab.figure("Secrets left", "114");
      await tab.labelled("Peg 1: 6");
      await tab.press("Add");
    },
  );

  inTab(
    "work: a longer search keeps to the limit, and cancelling it keeps the map",
    hastyUrl,
    async (tab, page) => {
      await tab.open("puyo/map?widths=3&seconds=0.4");
      await tab.sees(".verdict", "up to 0.4 seconds");
      // The longer search never answers, so there is always time to cancel it.
      await page.evaluate(() => {
        const real = fetch;
        window.fetch = async () => {
          window.fetch = real;
          const progress = new TextEncoder().encode('{"progress":{"stage":"held","done":0}}\n');
          return new Response(new ReadableStream({ start: (stream) => stream.enqueue(progress) }));
        };
      });
      await tab.press("Search longer");
      await tab.press("Cancel");
      await tab.sees(".verdict", "up to 0.4 seconds");
      await tab.sees(".map .grid");
      await tab.open("puyo/map?widths=3&seconds=192");
      await tab.sees(".verdict", "up to 1.6 seconds");
      await tab.sees(".side", "This server allows no longer search");
    },
  );

  inTab("work: a table that is solved again is shown as it is now", url, async (tab) => {
    const table = solved("again", "start = '2k/3/K2 b - 1'\npromotion_ranks = 0");
    tab.url = await serve(table);
    await tab.open("shogi/board");
    await tab.headline("A draw");
    solved("again", "start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0");
    await tab.press("Set up");
    await tab.labelled("2c: Sente’s silver");
    await tab.sees(".headline");
  });
}
