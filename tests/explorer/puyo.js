// The map, matches against proofs, and loops.

import assert from "node:assert/strict";
import { verified } from "./files.js";
import { inTab } from "./harness.js";

export default function puyo(url) {
  inTab("puyo: the map leads to a match against the winner", url, async (tab) => {
    // Every game this narrow is settled, which ends the search however long it may take.
    await tab.open("puyo/map?widths=1&seconds=600");
    await tab.labelled("Width 1, 1 colour: the player wins");
    await tab.labelled("Width 1, 2 colours: the adversary wins");
    assert.match((await tab.download("map", "SVG")).text, /Lookahead 0/);
    await tab.click("1-2");
    await tab.headline("The adversary wins");
  });

  inTab("puyo: nothing vanishes against the proved adversary", url, async (tab, page) => {
    await tab.open("puyo/play");
    await tab.figure("Pairs placed", "0");
    await tab.click("2");
    await tab.figure("Height", "2");
    await tab.press("Turn");
    await tab.press("Drop");
    await tab.figure("Height", "3");
    await page.getByRole("group", { name: "Field" }).focus();
    await tab.keys("ArrowUp", "ArrowLeft", "ArrowDown");
    await tab.figure("Pairs placed", "3");
    assert.equal((await tab.query("moves")).replace(/[A-E]{2} /g, ""), "2;1 2;1");
    assert.equal(await page.locator(".well .field .puyo").count(), 6);
    await tab.press("Undo");
    await tab.figure("Pairs placed", "2");
  });

  inTab(
    "puyo: a winning strategy takes dealt pairs, and can be watched",
    url,
    async (tab, page) => {
      await tab.open("puyo/watch?width=1&colors=1");
      for (const dealt of ["0", "1"]) {
        await tab.figure("Pairs dealt", dealt);
        await tab.press("Deal A");
        await tab.press("Deal A");
      }
      await tab.sees(".verdict", "within 2 rows for ever");
      await tab.sees("h2", "A chain of 1");
      assert.equal(await page.locator(".strip .vanishing").count(), 4);
      await tab.open("puyo/watch");
      await tab.figure("Pairs dealt", "0");
      await tab.press("Watch random pairs");
      await page.waitForFunction(() => /moves=[A-C]{2};/.test(location.hash));
      await page.getByRole("button", { name: "Pause" }).press("Enter");
      await tab.sees("button", "Watch random pairs");
    },
  );

  inTab("puyo: a loop shows its chains round by round, and comes round", url, async (tab, page) => {
    await tab.open("puyo/loop");
    await tab.headline("Height 4, for ever");
    await tab.type("Width", "1");
    await tab.type("Pairs, dealt round and round", "aa");
    await tab.headline("Height 2, for ever");
    for (const caption of [
      "Pair 1, AA, lands",
      "Round 1: 4 puyos vanish",
      "The field is empty again, so the loop repeats",
      "Pair 1",
    ]) {
      await tab.press("Step on");
      await tab.sees(".caption", caption);
      assert.equal(
        await page.locator(".well .vanishing").count(),
        caption.startsWith("Round") ? 4 : 0,
      );
    }
    await tab.press("Run");
    await page.waitForFunction(() => /step=[23]/.test(location.hash));
    await page.getByRole("button", { name: "Pause" }).press("Enter");
    await tab.sees("button", "Run");
  });

  inTab("puyo: a puzzle is painted, or opened from its URL", url, async (tab, page) => {
    await tab.open("puyo/puzzle");
    await tab.headline("1 solution");
    assert.match(verified(await tab.download("solutions", "Text")), /^Valid: the Puyo puzzle/);
    const address = await page.locator("a.link").getAttribute("href");
    await tab.press("Clear the field");
    await tab.headline("No solution");
    await tab.press("Green");
    await tab.drag("1-1", "3-1");
    await tab.type("Pairs", "zz9");
    await tab.sees(".typed .error");
    await tab.type("Pairs", "GB");
    await tab.headline("No solution");
    await tab.type("Goal", "longest");
    await tab.headline("The longest chain is 1");
    assert.equal(await tab.query("field"), "GGG...");
    await tab.type("Or a puzzle’s URL", address);
    await tab.sees("h2", "The solution 4S 3N");
    await tab.labelled("Column 2, row 4: Red");
  });
}
