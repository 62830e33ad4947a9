// What matters is in view, on a small laptop and on a phone.

import assert from "node:assert/strict";
import { inTab } from "./harness.js";

const SCREENS = [
  { width: 1366, height: 650 },
  { width: 390, height: 720 },
];
/** Each page, and what must be in view beside its verdict. */
const PAGES = {
  "values/paint": ".grid",
  "values/paint?ruleset=hackenbush&position=0-1l+1-2r": ".graph",
  "values/play?ruleset=door": ".grid",
  "values/play?ruleset=partizan-subtraction": ".heap",
  "values/build?ruleset=lattice": ".typed",
  "values/problems?answer=shown": ".grid",
  "values/heaps": ".plot",
  "shogi/board?moves=3d3c": ".shogi",
  "shogi/board?variant=minishogi": ".grid",
  "shogi/setup": ".tools, .grid",
  "shogi/record?record=3d3c": ".typed, .grid",
  "shogi/statistics": ".shares",
  "puyo/map?widths=7&seconds=0.1": ".grid",
  "puyo/play": ".well, .table .row",
  "puyo/watch": ".well, .table .row",
  "puyo/loop": ".well",
  "puyo/puzzle": ".painter",
  "mastermind/assist?clues=1122=1,0": ".entry",
  "mastermind/strategy?answers=1,0": ".trail",
  "mastermind/wordle?clues=crane=BBYBG": ".entry",
};

/** Those of the elements that are off the screen or under something else. */
function hidden(page, selector) {
  return page.evaluate((wanted) => {
    const elements = [...document.querySelectorAll(wanted)];
    if (elements.length === 0) return ["nothing is there"];
    const isShown = (element) => {
      const { top, bottom, left, width } = element.getBoundingClientRect();
      return [top + 3, bottom - 3].every((y) =>
        element.contains(document.elementFromPoint(left + width / 2, y)),
      );
    };
    return elements.filter((element) => !isShown(element)).map((element) => element.className);
  }, selector);
}

export default function screens(url, hastyUrl) {
  for (const viewport of SCREENS) {
    const size = `${viewport.width}x${viewport.height}`;
    async function everyPage(tab, page) {
      await page.setViewportSize(viewport);
      for (const [address, board] of Object.entries(PAGES)) {
        await tab.open("start");
        await tab.sees(".start");
        await tab.open(address);
        await tab.sees(".answer .headline");
        await tab.settled();
        assert.equal(await page.locator(".error").count(), 0, address);
        assert.deepEqual(await hidden(page, `.answer .verdict, ${board}`), [], address);
        assert.ok(
          await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
          address,
        );
        const nameless = await page.evaluate(() =>
          [...document.querySelectorAll("a, button, input, select, textarea")]
            .filter(
              (control) => !(control.ariaLabel || control.labels?.length || control.textContent),
            )
            .map((control) => control.className),
        );
        assert.deepEqual(nameless, [], address);
      }
      await tab.open("shogi/setup?sfen=1sgk/4/4/K3+b+-+1");
      await tab.sees(".error");
      assert.deepEqual(await hidden(page, ".error"), []);

      await tab.open(
        `values/paint?ruleset=domineering&position=${Array(9).fill(".........").join("|")}`,
      );
      await tab.sees(".working");
      assert.deepEqual(await hidden(page, ".working"), []);
    }
    inTab(`screens: at ${size}, verdicts, boards, progress and errors are in view`, url, everyPage);
  }

  inTab("screens: a pair that lands low on a tall field is seen", url, async (tab, page) => {
    await tab.open("puyo/play?width=2&colors=5");
    for (let placed = 0; placed < 12; placed++) {
      await tab.figure("Pairs placed", String(placed));
      await page.getByRole("group", { name: "Field" }).press("ArrowDown");
    }
    await tab.figure("Height", "24");
    await tab.keys("ArrowRight", "ArrowDown");
    await tab.figure("Pairs placed", "13");
    assert.deepEqual(await hidden(page, ".landed"), []);
  });

  inTab(
    "screens: no control restarts the solve of a table",
    hastyUrl,
    async (tab, page) => {
      await tab.open("start");
      // The solve never ends here, and each request for it is counted.
      await page.evaluate(() => {
        const real = fetch;
        window.solves = 0;
        window.fetch = async (address, request) => {
          if (!address.endsWith("shogi/probe")) return real(address, request);
          window.solves++;
          const progress = new TextEncoder().encode('{"progress":{"stage":"solving","done":0}}\n');
          return new Response(
            new ReadableStream({
              start: (stream) => setInterval(() => stream.enqueue(progress), 50),
            }),
          );
        };
      });
      await tab.press("Shogi");
      await tab.sees(".working", "Solving");
      await tab.press("Flip");
      await tab.press("Set up");
      await tab.click("4d", "4c");
      await tab.sees(".working", "Solving");
      assert.equal(await page.evaluate(() => window.solves), 1);
    },
    {},
  );
}
