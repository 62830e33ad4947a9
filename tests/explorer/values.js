// Painting, playing, building and problems.

import assert from "node:assert/strict";
import { verified } from "./files.js";
import { inTab } from "./harness.js";

export default function values(url) {
  inTab("values: the value follows the paint, and Back undoes a stroke", url, async (tab, page) => {
    await tab.open("values/paint?ruleset=tiles&position=.o...");
    await tab.headline("0");
    await tab.drag("c1", "d1", "e1");
    await tab.headline("3");
    await tab.press("Right tile");
    await tab.click("a1");
    await tab.headline("{2|0}");
    assert.equal(await tab.query("position"), "RoLLL");
    await tab.sees(".verdict", "The player who starts wins. The temperature is 1.");
    assert.ok(
      await page
        .getByAltText("Thermograph, with temperature 1")
        .evaluate((image) => image.decode().then(() => image.naturalWidth)),
    );
    assert.match(
      verified(await tab.download("proof", "Text")),
      /^Valid: tiles `RoLLL` has the value \{2\|0\}/,
    );
    assert.match((await tab.download("thermograph", "SVG")).text, /^<svg[^]*>temperature</);
    const tikz = await tab.download("board", "TikZ");
    assert.ok(tikz.name === "board.tex" && tikz.text.startsWith("\\begin{tikzpicture}"));
    await page.goBack();
    await tab.headline("3");
    await page.goBack();
    await tab.headline("0");
    await tab.type("Position", "Ｌ ｏ Ｒ Ｌ");
    await tab.headline("1/2");
    await tab.sees(".move:has(.badge.win)", /b1-a1.*wins/);
    await tab.sees(".move:has(.badge.loss)", /b1-c1.*loses/);
    await tab.type("Rows", "2");
    await tab.labelled("d2: Filled");
    assert.equal(await tab.query("position"), "LoRL|....");
  });

  inTab("values: every ruleset has a board on which to move", url, async (tab, page) => {
    const { rulesets } = await (await fetch(`${url}api`)).json();
    await tab.open("values/play");
    for (const { name } of rulesets) {
      await tab.choose("Ruleset", name);
      await tab.headline("Your move");
      const best = await page.locator(".move .name").first().textContent();
      await tab.click(...(best.match(/[a-w]\d/g) ?? [best]));
      assert.equal((await tab.query("moves")).split(";")[0], best, name);
      await tab.sees(".verdict", /Hissho played|You win|You lose/);
    }
  });

  inTab(
    "values: a ruleset that the page has never heard of can be painted",
    url,
    async (tab, page) => {
      const about = await (await fetch(`${url}api`)).json();
      // The server takes this for `clobber`, but the page cannot know it by this name.
      about.rulesets.find(({ name }) => name === "clobber").name = "clob-ber";
      await page.route(`${url}api`, (route) => route.fulfill({ json: about }));
      await tab.open("values/paint?ruleset=clob-ber&position=...|...|...");
      await tab.headline("0");
      await tab.click("a1");
      await tab.press("Right stone");
      await tab.click("b1");
      await tab.headline("*");
    },
    {},
  );

  inTab("values: a domino that falls alone is chosen twice", url, async (tab) => {
    await tab.open("values/play?ruleset=toppling-dominoes&position=lrl");
    await tab.headline("Your move");
    await tab.click("a1", "a1");
    assert.equal((await tab.query("moves")).split(";")[0], "a1-a1");
  });

  inTab("values: perfect play wins what it can, from either side", url, async (tab, page) => {
    await tab.open("values/play?ruleset=domineering&position=..|..");
    await tab.sees(".verdict", "You can force a win");
    await tab.click("a2", "a1");
    await tab.headline("You win");
    await tab.press("Undo");
    await tab.headline("Your move");
    await tab.choose("You are", "right");
    await tab.headline("You lose");
    await page.reload();
    await tab.headline("You lose");
  });

  inTab("values: a typed value gets a board that has it", url, async (tab) => {
    await tab.open("values/build");
    await tab.type("Value", "1/2 + ↑");
    await tab.headline("1/2^");
    await tab.press("Analyse it");
    await tab.sees(".verdict", /1\/2\^Left wins/);
  });

  inTab("values: a problem grades a move and explains its answer", url, async (tab, page) => {
    await tab.open("values/problems?seed=0");
    await tab.headline("Left to move and win");
    assert.equal(await page.locator(".hint.win, .hint.loss, .move").count(), 0);
    await tab.click("e2", "f2");
    await tab.sees(".headline", "e2-f2 loses");
    await tab.sees(
      ".verdict",
      "It turns the part at e2 from 1 into 0, and the sum into -1/2. Right then wins by b2-c2.",
    );
    await tab.click("b2", "a2");
    await tab.sees(".headline", "b2-a2 is right");
    await tab.sees(".card", "b2-a2 turns 1/2 into 0");
    await tab.press("Next problem");
    await tab.press("Show the answer");
    await tab.sees(".headline", "The answer is");
    assert.equal(await tab.query("seed"), "1");
  });

  inTab("values: a graph is drawn, and then played on", url, async (tab) => {
    await tab.open("values/paint?ruleset=snort&position=.;");
    await tab.headline("*");
    await tab.click("0");
    await tab.press("Add a vertex");
    await tab.headline("+-1");
    await tab.press("Add a vertex");
    await tab.headline("+-2");
    await tab.click("0");
    assert.equal(await tab.query("position"), "...;0-1 1-2 0-2");
    await tab.press("Left only");
    await tab.click("2");
    await tab.press("Erase");
    await tab.click("0");
    assert.equal(await tab.query("position"), ".L;0-1");
    await tab.press("Play as Left");
    await tab.headline("Your move");
    await tab.click("1");
    await tab.headline("You win");
    await tab.open("values/paint?ruleset=col&position=DQc");
    await tab.labelled("Vertex 4: Both");
  });

  inTab("values: Hackenbush grows from the ground, and what is cut off falls", url, async (tab) => {
    await tab.open("values/paint?ruleset=hackenbush&position=0");
    await tab.press("Add a vertex");
    await tab.headline("1");
    await tab.press("Right edge");
    await tab.press("Add a vertex");
    await tab.headline("1/2");
    await tab.press("Erase");
    await tab.click("0-1l");
    await tab.sees(".notice", "1 more edge fell");
    await tab.press("Bring back");
    await tab.headline("1/2");
  });

  inTab("values: a subtraction game is stated by its sets", url, async (tab) => {
    await tab.open("values/paint?ruleset=partizan-subtraction&position=1;2;0");
    await tab.type("Right takes", "");
    await tab.type("Heap", "4");
    await tab.headline("4");
  });

  inTab("values: who wins is found without the value", url, async (tab) => {
    await tab.open(
      `values/paint?ruleset=domineering&position=${Array(7).fill(".......").join("|")}`,
    );
    await tab.press("Only find who wins");
    await tab.headline("The player who starts wins");
    await tab.type("Position", "..|..");
    await tab.choose("Find", "misere");
    await tab.headline("The player who starts loses");
    assert.match(verified(await tab.download("proof", "Text")), /^Valid: .*misère/);
  });

  inTab(
    "values: a heap game has its plot, its period and its winning moves",
    url,
    async (tab, page) => {
      await tab.open("values/heaps?to=50");
      await tab.headline("No period is proved yet");
      await tab.press("Look for a period");
      await tab.headline("Period 12");
      await tab.sees('img[alt^="The nim-values"]');
      assert.match(verified(await tab.download("proof", "Text")), /^Valid: .*12/);
      await tab.clickOnce(page.locator(".move", { hasText: "4 → 1 + 1" }));
      await tab.headline("The player who starts loses");
      assert.equal(await tab.query("heaps"), "1,1,5,9");
      await tab.press("Dawson’s chess");
      await tab.type("Heaps up to", "300");
      await tab.headline("Period 34");
    },
  );
}
