// What holds on every page: keyboards, narrow screens, cancelling, errors and text.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { inTab } from "./harness.js";

const PAGES = [
  "values/paint",
  "values/play?ruleset=door",
  "values/build?ruleset=lattice",
  "values/problems?answer=shown",
  "shogi/board?moves=3d3c",
  "shogi/setup",
  "shogi/statistics",
  "puyo/map?widths=7&seconds=0.1",
  "puyo/play",
  "puyo/watch",
  "puyo/loop",
  "mastermind/assist?clues=1122=1,0",
  "mastermind/strategy?answers=1,0",
];
const MARKUP = "<img><b>bold</b>";

async function untilRunning(url, count) {
  for (let tries = 0; (await (await fetch(`${url}api`)).json()).running !== count; tries++) {
    assert.ok(tries < 10_000, `${count} requests should be running`);
    await setTimeout(20);
  }
}

export default function everywhere(url) {
  const phone = { viewport: { width: 340, height: 700 }, hasTouch: true, colorScheme: "dark" };
  async function fitsPhone(tab, page) {
    for (const address of PAGES) {
      await tab.open(address);
      await tab.sees(`#views [aria-current][href^="#${address.split("?")[0]}"]`);
      await tab.settled();
      assert.equal(await page.locator(".error").count(), 0, address);
      assert.ok(
        await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
        address,
      );
      const nameless = await page.evaluate(() =>
        [...document.querySelectorAll("a, button, input, select")]
          .filter(
            (control) => !(control.ariaLabel || control.labels?.length || control.textContent),
          )
          .map((control) => control.className),
      );
      assert.deepEqual(nameless, [], address);
    }
    await tab.open("shogi/board");
    await tab.headline("A draw");
    for (const place of ["3d", "3c"]) await tab.place(place).tap();
    await tab.labelled("3c: Sente’s gold");
  }
  inTab("every page fits a phone, and names its controls", url, fitsPhone, phone);

  inTab("boards work by keyboard, and keep a visible focus", url, async (tab, page) => {
    const focus = () =>
      page.evaluate(() => [
        document.activeElement.dataset.place,
        getComputedStyle(document.activeElement).outlineWidth,
      ]);
    await tab.open("values/paint?ruleset=tiles&position=o..");
    await tab.headline("0");
    await page.getByRole("button", { name: "Filled" }).focus();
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

  inTab("long work shows progress, and cancelling or leaving stops it", url, async (tab, page) => {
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
  });

  inTab(
    "an error stands beside its input, in place of the answer, and is only text",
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
        assert.equal(await page.locator("main :is(.headline, img, b)").count(), 0, address);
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
