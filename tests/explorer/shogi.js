// The tables that the server solves itself, some from files, and the search.

import assert from "node:assert/strict";
import { verified } from "./files.js";
import { inTab } from "./harness.js";

export const MATE_IN_THREE = "2K1/kS2/g3/3g+b+S+1";

export default function shogi(url, filesUrl) {
  inTab(
    "shogi: with no table, 4x4 is solved and played by click and drag",
    url,
    async (tab, page) => {
      await tab.open("shogi/board");
      await tab.headline("A draw");
      await tab.labelled("4d: Sente’s king");
      await tab.type("SFEN", MATE_IN_THREE.replaceAll("+", " "));
      await tab.headline("Sente wins in 3 plies");
      const ranked = await page.locator(".move .badge").allTextContents();
      assert.deepEqual(
        [ranked.length, ranked[0], ranked[1], ranked[3]],
        [18, "✓win in 3", "✓win in 51", "=draw"],
      );
      assert.deepEqual(await page.locator(".line-of-play a").allTextContents(), [
        "2a2b",
        "1d1c",
        "S*3a",
      ]);
      await tab.click("2a", "4d");
      assert.equal(await tab.query("moves"), null);
      await tab.click("2a");
      await tab.labelled("2b: empty, win in 3 plies");
      await tab.click("2b");
      await tab.headline("Sente wins in 2 plies");
      await tab.drag("1d", "1c");
      await tab.headline("Sente wins in 1 ply");
      await tab.drag("S*", "3a");
      await tab.headline("Sente has won");
      await tab.labelled("4b: Gote’s king, mated");
      assert.equal(await tab.query("moves"), "2a2b;1d1c;S*3a");
      await tab.press("Undo");
      await tab.headline("Sente wins in 1 ply");
      assert.match((await tab.download("position", "SVG")).text, /Sente \(to move\), in hand: S/);
      await page.goBack();
      await tab.headline("Sente has won");
    },
  );

  inTab("shogi: the table replies, and Undo takes back both moves", url, async (tab, page) => {
    await tab.open(`shogi/board?sfen=${MATE_IN_THREE}&opponent=w`);
    await page.locator(".move", { hasText: "2a2b" }).click();
    await tab.headline("Sente wins in 1 ply");
    await tab.press("Undo");
    await tab.headline("Sente wins in 3 plies");
    await tab.press("Flip");
    assert.equal(await page.locator(".cell").first().getAttribute("data-place"), "1d");
  });

  inTab("shogi: a position is set up, and an illegal one explained", url, async (tab) => {
    await tab.open("shogi/setup");
    await tab.headline("A draw");
    await tab.press("Remove");
    await tab.click("3d");
    await tab.sees(".error", "it has 1 gold, but the variant has 2");
    await tab.press("Place Gote’s gold");
    await tab.click("hand-w");
    await tab.press("Move");
    await tab.drag("2d", "hand-b");
    await tab.click("4d", "4c");
    await tab.choose("To move", "w");
    await tab.press("Play from here");
    await tab.sees("h2", "moves for Gote");
    assert.equal(await tab.query("sfen"), "1sgk/4/K3/4 w Sg 1");
  });

  inTab("shogi: the statistics lead to the longest win", url, async (tab, page) => {
    await tab.open("shogi/statistics");
    await tab.figure("Positions", "13,423,120");
    await page.locator(".thumbnail").first().click();
    await tab.headline("Sente wins in 63 plies");
  });

  inTab(
    "shogi: a table from a file asks about promotion, and its names stay text",
    filesUrl,
    async (tab, page) => {
      await tab.open("shogi/board");
      await tab.sees(".move");
      assert.equal(await tab.input("Game").locator("option").first().textContent(), "<i>own");
      await tab.click("4b", "4a");
      await page.getByRole("button", { name: /^Promote/ }).click();
      await tab.labelled("4a: Sente’s promoted <img src=x>");
      assert.equal(await tab.query("moves"), "4b4a+");
      assert.equal(await page.locator("main :is(img, i)").count(), 0);
    },
  );

  inTab("shogi: a drop asks for its face, and a piece turns back", filesUrl, async (tab, page) => {
    await tab.open("shogi/board?table=turning");
    await tab.sees(".move");
    await tab.click("S*", "3d");
    await page.getByRole("button", { name: /^Drop promoted/ }).click();
    await tab.labelled("3d: Sente’s promoted silver");
    await tab.click("1a", "1b");
    await tab.labelled("1b: Gote’s king");
    await tab.click("3d", "2d");
    await tab.labelled("2d: Sente’s silver");
    assert.equal(await tab.query("moves"), "+S*3d;1a1b;3d2d-");
  });

  inTab("shogi: a position with no table is searched, and its proof checks", url, async (tab) => {
    await tab.open("shogi/board");
    await tab.choose("Game", "variant:minishogi");
    await tab.type("SFEN", "4k/5/5/5/5 b RBG");
    await tab.press("Search for a mate");
    await tab.sees(".headline", /Sente wins in at most \d+ plies/);
    assert.match(verified(await tab.download("proof", "Text")), /^Valid: .*4k\/5\/5\/5\/5/);
    await tab.press("Next");
    await tab.sees(".hand .tag", "in check");
    await tab.sees(".headline", "Sente wins in");
    await tab.type("SFEN", "4k/5/4P/5/5 b G");
    await tab.headline("Not searched yet");
    await tab.click("G*", "1b");
    await tab.headline("Sente has won");
    await tab.type("SFEN", "4k/5/5/5/K4 b -");
    await tab.press("Search for a win");
    await tab.headline("A draw");
  });

  inTab("shogi: a pasted record has its mistakes marked", url, async (tab, page) => {
    await tab.open("shogi/record");
    await tab.headline("Paste a game");
    const box = tab.input("Record: KIF, CSA, or moves in USI notation");
    await box.fill("2K1/kS2/g3/3g b S 1 moves 3b3a 4b4a");
    await tab.press("Review");
    await tab.headline("Gote threw it away at move 2");
    assert.deepEqual(await page.locator(".mistake").allTextContents(), [
      "? better 2a2b",
      "? better 4b3c",
    ]);
    const kif = await tab.download("review", "KIF");
    await box.fill(kif.text);
    await tab.press("Review");
    await tab.press("Back");
    await tab.sees(".verdict", "1. Sente plays 3b3a: a draw, where 2a2b is a win in 3 plies");
    await tab.labelled("4b: Gote’s king, in check");
    await tab.press("Board");
    await tab.headline("A draw");
    await tab.press("Next");
    await tab.headline("Sente wins in 1 ply");
  });

  inTab("shogi: a win by perpetual check is called so", filesUrl, async (tab) => {
    await tab.open("shogi/statistics?table=shogi-2");
    await tab.sees("h2", "Perpetual check");
    await tab.open("shogi/board?table=shogi-2&sfen=3/K2/Ssk+b+-+1");
    await tab.sees(".headline", "wins by the perpetual-check rule");
    await tab.sees(".move .badge", "by perpetual check");
  });

  inTab("shogi: the position in which a king was taken downloads", filesUrl, async (tab) => {
    await tab.open("shogi/board?table=capture&moves=2c2b;2a2b");
    await tab.headline("Gote has won");
    assert.match((await tab.download("position", "SVG")).text, /^<svg/);
  });
}
