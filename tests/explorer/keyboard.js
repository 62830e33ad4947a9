// The keyboard keeps its place, through several moves in a row.

import assert from "node:assert/strict";
import { inTab } from "./harness.js";
import { MATE_IN_THREE } from "./shogi.js";

export default function keyboard(url, filesUrl) {
  inTab("keyboard: boards work by arrows, and keep a visible focus", url, async (tab, page) => {
    const focus = () =>
      page.evaluate(() => [
        document.activeElement.dataset.place,
        getComputedStyle(document.activeElement).outlineWidth,
      ]);
    await tab.open("values/paint?ruleset=tiles&position=o..");
    await tab.headline("0");
    await page.getByRole("button", { name: "Filled", exact: true }).focus();
    await tab.keys("Tab", "ArrowRight", "Enter");
    await tab.headline("1");
    await tab.keys("ArrowRight", "g");
    await tab.labelled("c1: Green tile");
    assert.deepEqual(await focus(), ["c1", "3px"]);

    await tab.open("shogi/board");
    await tab.headline("A draw");
    await tab.place("4a").focus();
    await tab.keys(
      "ArrowDown",
      "ArrowDown",
      "ArrowDown",
      "ArrowRight",
      "Space",
      "ArrowUp",
      "Enter",
    );
    await tab.labelled("3c: Sente’s gold");
    assert.deepEqual(await focus(), ["3c", "3px"]);
  });

  inTab("keyboard: L and R paint the players’ stones", url, async (tab) => {
    await tab.open("values/paint?ruleset=konane&position=...");
    await tab.place("a1").focus();
    await tab.keys("l", "ArrowRight", "Shift+R");
    assert.equal(await tab.query("position"), "xo.");
  });

  inTab("keyboard: Enter plays one listed move after another", url, async (tab, page) => {
    await tab.open("values/paint?position=oLLL");
    await tab.headline("3");
    await page.locator(".move").first().focus();
    for (const value of ["2", "1"]) {
      await tab.keys("Enter");
      await tab.headline(value);
      assert.equal(await tab.focused(), "Left’s moves");
    }
    await tab.keys("Enter");
    await tab.headline("0");
    assert.equal(await tab.focused(), "a1: Filled");

    await tab.open("values/play?position=LLoLL|.....|RRoRR");
    await tab.headline("Your move");
    await page.locator(".move").first().press("Enter");
    await tab.sees(".verdict", "Hissho played");
    assert.equal(await tab.focused(), "moves");
  });

  inTab(
    "keyboard: Enter follows the best line, and Undo and Next go to and fro",
    url,
    async (tab, page) => {
      await tab.open(`shogi/board?sfen=${MATE_IN_THREE}`);
      const line = page.getByRole("list", { name: "Best line" });
      await line.getByRole("link").first().focus();
      const { y } = await line.boundingBox();
      for (const plies of ["2 plies", "1 ply"]) {
        await tab.keys("Enter");
        await tab.headline(`Sente wins in ${plies}`);
        assert.deepEqual([await tab.focused(), (await line.boundingBox()).y], ["Best line", y]);
      }
      await tab.control("Undo").focus();
      await tab.keys("Enter", "Enter", "Enter");
      await tab.headline("Sente wins in 3 plies");
      await tab.keys("Tab", "Enter", "Enter");
      await tab.headline("Sente wins in 1 ply");
      await tab.keys("Enter");
      await tab.headline("Sente has won");
      assert.equal(await tab.focused(), "Next");
    },
  );

  inTab(
    "keyboard: the focus returns to the board from the question of promotion",
    filesUrl,
    async (tab) => {
      await tab.open("shogi/board");
      await tab.sees(".move");
      await tab.place("4b").focus();
      await tab.keys("Enter", "ArrowUp", "Enter", "Enter");
      await tab.sees('[aria-label="Played"]');
      assert.match(await tab.focused(), /^4a: Sente’s promoted/);
    },
  );

  inTab("keyboard: pairs are dropped one after another", url, async (tab, page) => {
    await tab.open("puyo/play");
    await tab.figure("Pairs placed", "0");
    await page.getByRole("group", { name: "Field" }).focus();
    for (const placed of ["1", "2", "3"]) {
      await tab.keys("ArrowDown");
      await tab.figure("Pairs placed", placed);
    }
    assert.equal(await tab.focused(), "Field");
  });
}
