// The pages explain themselves.

import assert from "node:assert/strict";
import { ownTable } from "./files.js";
import { inTab, serve } from "./harness.js";

export default function explanations(url, hastyUrl) {
  inTab(
    "words: the opening page leads to every part, and explains the signs",
    url,
    async (tab, page) => {
      await tab.open("");
      await tab.sees(".terms", /Star:.*Up:.*temperature/);
      const links = await page.locator(".part a").allTextContents();
      assert.equal(links.length, 12);
      for (const name of links) {
        await tab.press(name);
        await tab.sees(".answer .headline");
        await tab.press("Hissho");
      }
    },
  );

  inTab("words: a value’s own signs are explained, and so is “best”", url, async (tab, page) => {
    await tab.open("values/paint?position=LRoL|.R..");
    await tab.headline("^");
    assert.deepEqual(await page.locator(".terms dt").allTextContents(), ["^", "temperature"]);
    await tab.sees(".card", "It is “best” if no other leaves a better one");
  });

  inTab("words: the first click paints, and Amazons asks for the shot", url, async (tab) => {
    await tab.open("values/paint?ruleset=domineering&position=..");
    await tab.click("a1");
    assert.equal(await tab.query("position"), "#.");
    await tab.open("values/play?ruleset=amazons");
    await tab.headline("Your move");
    await tab.click("a1", "b1");
    await tab.sees(".prompt", "Now choose the square to shoot at.");
  });

  inTab("words: a search that reaches its limit says so, and what to do", hastyUrl, async (tab) => {
    await tab.open(
      `values/paint?ruleset=domineering&position=${Array(9).fill(".........").join("|")}`,
    );
    await tab.sees(".error", /time limit.*Each request gets 2 seconds.*--time-limit/);
    await tab.sees(".error + .row", "Only find who wins");
    await tab.open("puyo/map?widths=2&seconds=0.2");
    await tab.sees(".headline", "games proved");
    await tab.click("2-3");
    await tab.headline("Width 2, 3 colours: not settled");
    await tab.press("Search this game alone");
    await tab.sees(".error", "This game is not settled");
  });

  inTab(
    "words: a lack of memory names the request’s share, and keeps the counts",
    url,
    async (tab, page) => {
      tab.url = await serve("--memory", "80M");
      await tab.open("shogi/board");
      await tab.sees(".error", /Each request gets \d+ MiB.*--memory/);
      tab.url = await serve(ownTable());
      const error = { kind: "memory", message: "not enough memory" };
      await page.route("**/api/shogi/stats", (route) =>
        route.fulfill({ body: `${JSON.stringify({ error })}\n` }),
      );
      await tab.open("shogi/statistics");
      await tab.sees(".error", "Not enough memory");
      await tab.sees(".figures", /Positions\d+/);
    },
    {},
  );

  inTab(
    "words: errors do not speak of the command line, and no vain search is offered",
    url,
    async (tab, page) => {
      await tab.open("mastermind/assist?clues=1122=3,3");
      await tab.sees(".error p", /^An answer has at most 4 pegs$/);
      await tab.open("values/problems?seed=-1");
      await tab.sees(".error p", /^Number is not a number that can be used here$/);
      await tab.open("mastermind/assist?pegs=6&colors=8&think=0.1");
      await tab.sees(".card", "only in a game of up to 65,535 codes");
      assert.equal(await page.getByRole("button", { name: "Think longer" }).count(), 0);
      await tab.open("mastermind/strategy");
      await tab.sees("li.branch", "4,0This guess is the secret.");
    },
  );
}
