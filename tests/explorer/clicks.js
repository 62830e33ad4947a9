// A second click, or a click on an outdated control, acts on nothing else.

import assert from "node:assert/strict";
import { inTab } from "./harness.js";
import { MATE_IN_THREE } from "./shogi.js";

/**
 * A double click at its worst: the second half lands just after `changed` has appeared. It is made
 * in the page, so that it is as quick on a slow machine as on a fast one.
 */
function doubleClick(locator, changed) {
  return locator.evaluate(async (element, selector) => {
    element.scrollIntoView({ block: "center" });
    const { x, y, width, height } = element.getBoundingClientRect();
    const [first, second] = [1, 2].map(
      (detail) => new MouseEvent("click", { detail, bubbles: true, cancelable: true }),
    );
    element.dispatchEvent(first);
    while (!document.querySelector(selector) || document.querySelector('[aria-busy="true"]'))
      await new Promise(requestAnimationFrame);
    const under = document.elementFromPoint(x + width / 2, y + height / 2);
    under.dispatchEvent(second);
    return under.closest("a, button")?.textContent;
  }, changed);
}

export default function clicks(url, filesUrl) {
  inTab("clicks: a double click in a list of moves plays one", url, async (tab, page) => {
    await tab.open(`shogi/board?sfen=${MATE_IN_THREE}`);
    await tab.headline("Sente wins in 3 plies");
    assert.match(await doubleClick(page.locator(".move").first(), '[aria-label="Played"]'), /1d1c/);
    assert.equal(await tab.query("moves"), "2a2b");
    await tab.open(`shogi/board?sfen=${MATE_IN_THREE}&opponent=w`);
    await tab.headline("Sente wins in 3 plies");
    await doubleClick(page.locator(".move").first(), '[aria-label="Played"]');
    await tab.headline("Sente wins in 1 ply");
    assert.equal(await tab.query("moves"), "2a2b;1d1c");
  });

  inTab("clicks: a quick second Undo counts", url, async (tab) => {
    await tab.open(`shogi/board?sfen=${MATE_IN_THREE}&moves=2a2b;1d1c;S*3a`);
    await tab.control("Undo").dblclick();
    await tab.headline("Sente wins in 2 plies");
  });

  inTab(
    "clicks: a double click does not answer the question of promotion",
    filesUrl,
    async (tab, page) => {
      await tab.open("shogi/board");
      await tab.sees(".move");
      await tab.click("4b");
      // Wherever the board's size puts the question, the second click is on its first answer.
      await page.evaluate(() => {
        const click = (selector, detail) =>
          document
            .querySelector(selector)
            .dispatchEvent(new MouseEvent("click", { detail, bubbles: true }));
        click('[data-place="4a"]', 1);
        click(".promotion button", 2);
      });
      assert.equal(await tab.query("moves"), null);
      const answers = await page.locator(".promotion button").allTextContents();
      assert.deepEqual(
        answers.map((answer) => answer.split(":")[0]),
        ["Promote", "Do not promote", "Cancel"],
      );
      await tab.keys("Escape");
      assert.equal(await page.locator(".promotion button").count(), 0);
    },
  );

  inTab(
    "clicks: a double click adds one guess, and goes down one level",
    url,
    async (tab, page) => {
      await tab.open("mastermind/assist?think=600");
      await tab.sees(".badge", "proved best");
      assert.equal(await doubleClick(tab.control("Add"), "li.guess"), "Remove");
      assert.match(await tab.query("clues"), /^\d{4}=0,0$/);
      await tab.open("mastermind/strategy");
      assert.match(
        await doubleClick(page.locator(".branches a").nth(3), ".trail li + li"),
        /secret/,
      );
      assert.equal(await tab.query("answers"), "0,3");
    },
  );

  inTab("clicks: the moves of an outdated position are deaf", url, async (tab, page) => {
    const large = Array(8).fill("........").join("|");
    await tab.open("values/paint?ruleset=domineering&position=..|..");
    await tab.sees(".move");
    await tab.type("Position", large);
    await tab.sees(".working");
    await page.locator(".move").first().click();
    await page.locator(".move").first().press("Enter");
    assert.equal(await tab.query("position"), large);
  });
}
