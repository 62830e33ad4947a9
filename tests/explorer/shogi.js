// The table that the server solves itself, and one from a file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { inTab, program } from "./harness.js";

const MATE_IN_THREE = "2K1/kS2/g3/3g+b+S+1";

/** Solves a variant, and gives its table's path. */
function solved(name, rules) {
  const folder = mkdtempSync(join(tmpdir(), "hissho-"));
  after(() => rmSync(folder, { recursive: true, force: true }));
  const variant = join(folder, "variant.toml");
  const table = join(folder, `${name}.table`);
  writeFileSync(variant, rules);
  execFileSync(program, ["shogi", "solve", variant, "-o", table]);
  return table;
}

/** A variant with a promotion, and markup wherever its author can put text. */
export function ownTable() {
  const piece =
    "[pieces.X]\nname = '<img src=x>'\nsteps = [[0, 1], [0, -1]]\npromoted.steps = [[1, 0], [-1, 0]]";
  return solved("<i>own", `start = '3k/X3/K3 b - 1'\npromotion_ranks = 1\n${piece}`);
}

/** A variant whose silver turns over at every move, and is dropped with either face. */
export function turningTable() {
  const keys = "promotion_ranks = 0\nturning = 'move'\ndrop_either_face = true";
  return solved("turning", `start = '3k/4/4/K3 b S 1'\n${keys}`);
}

export default function shogi(url, ownUrl, turningUrl) {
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
      assert.equal(tab.query("moves"), null);
      await tab.click("2a");
      await tab.labelled("2b: empty, win in 3 plies");
      await tab.click("2b");
      await tab.headline("Sente wins in 2 plies");
      await tab.drag("1d", "1c");
      await tab.headline("Sente wins in 1 ply");
      await tab.drag("S*", "3a");
      await tab.headline("Sente has won");
      assert.equal(tab.query("moves"), "2a2b;1d1c;S*3a");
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
    await tab.input("To move").selectOption("w");
    await tab.press("Play from here");
    await tab.sees("h2", "moves for Gote");
    assert.equal(tab.query("sfen"), "1sgk/4/K3/4 w Sg 1");
  });

  inTab("shogi: the statistics lead to the longest win", url, async (tab, page) => {
    await tab.open("shogi/statistics");
    await tab.figure("Positions", "13,423,120");
    await page.locator(".thumbnail").first().click();
    await tab.headline("Sente wins in 63 plies");
  });

  inTab(
    "shogi: a table from a file asks about promotion, and its names stay text",
    ownUrl,
    async (tab, page) => {
      await tab.open("shogi/board");
      await tab.sees(".move");
      assert.equal(await tab.input("Table").textContent(), "<i>own");
      await tab.click("4b", "4a");
      await page.getByRole("button", { name: /^Promote/ }).click();
      await tab.labelled("4a: Sente’s promoted <img src=x>");
      assert.equal(tab.query("moves"), "4b4a+");
      assert.equal(await page.locator("main :is(img, i)").count(), 0);
    },
  );

  inTab(
    "shogi: a drop asks for its face, and a piece turns back",
    turningUrl,
    async (tab, page) => {
      await tab.open("shogi/board");
      await tab.sees(".move");
      await tab.click("S*", "3d");
      await page.getByRole("button", { name: /^Drop promoted/ }).click();
      await tab.labelled("3d: Sente’s promoted silver");
      await tab.click("1a", "1b");
      await tab.labelled("1b: Gote’s king");
      await tab.click("3d", "2d");
      await tab.labelled("2d: Sente’s silver");
      assert.equal(tab.query("moves"), "+S*3d;1a1b;3d2d-");
    },
  );
}
