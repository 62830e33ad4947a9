// What holds on every page: cancelling, errors and text.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { inTab } from "./harness.js";

const MARKUP = "<img><b>bold</b>";

async function untilRunning(url, count) {
  for (let tries = 0; (await (await fetch(`${url}api`)).json()).running !== count; tries++) {
    assert.ok(tries < 10_000, `${count} requests should be running`);
    await setTimeout(20);
  }
}

export default function everywhere(url) {
  inTab(
    "long work shows progress, and cancelling or leaving stops it",
    url,
    async (tab, page) => {
      // Nobody knows who wins this game, so the search does not end.
      await tab.open("puyo/play?width=2&colors=3");
      await tab.sees(".working progress");
      await untilRunning(url, 1);
      await tab.press("Cancel");
      await tab.sees(".working", "Cancelled");
      await untilRunning(url, 0);
      for (const leave of [() => tab.press("Loops"), () => page.goto("about:blank")]) {
        await tab.open("puyo/play?width=2&colors=3&lookahead=0");
        await tab.sees(".working progress");
        await leave();
        await untilRunning(url, 0);
      }
    },
    {},
  );

  inTab(
    "an error stands beside its input, leaves the answer, and is only text",
    url,
    async (tab, page) => {
      const inputs = {
        "values/paint": "Position",
        "values/build": "Value",
        "shogi/board": "SFEN",
        "puyo/loop": "Pairs, dealt round and round",
      };
      for (const [address, label] of Object.entries(inputs)) {
        await tab.open(address);
        await tab.sees(".headline");
        await tab.type(label, MARKUP);
        await tab.sees("form:has([aria-invalid]) + .task .error");
        assert.equal(await tab.input(label).inputValue(), MARKUP);
        assert.equal(await page.locator("main :is(img:not([alt]), b)").count(), 0, address);
        await tab.sees(".headline");
      }
      for (const address of [
        "values/paint?ruleset=",
        "values/play?moves=",
        "shogi/statistics?table=",
        "mastermind/assist?clues=",
      ]) {
        await tab.open(address + encodeURIComponent(MARKUP));
        await tab.sees(".error", "<b>bold</b>");
        assert.equal(await page.locator("main :is(img, b)").count(), 0, address);
      }
    },
  );

  inTab(
    "the theme can be switched, and stays",
    url,
    async (tab, page) => {
      const scheme = () =>
        page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
      await tab.open("");
      await tab.press("Switch between light and dark");
      await page.reload();
      assert.equal(await scheme(), "dark");
    },
    {},
  );
}
