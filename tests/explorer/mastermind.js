// Help with a game, and an optimal strategy.

import assert from "node:assert/strict";
import { inTab } from "./harness.js";

export default function mastermind(url) {
  inTab("mastermind: a game entered with pegs gets the best guess", url, async (tab, page) => {
    const answer = async (guess, black, white) => {
      await page.getByLabel(`Black pegs for ${guess}`).selectOption(black);
      await page.getByLabel(`White pegs for ${guess}`).selectOption(white);
    };
    await tab.open("mastermind/assist?think=600");
    await tab.figure("On average", "4.340");
    await tab.sees(".badge", "proved best");
    for (const color of "1122") await tab.press(`Colour ${color}`);
    await answer("the new guess", "1", "0");
    await tab.press("Add");
    await tab.figure("Secrets left", "256");
    await tab.control("Colour 1").press("Enter");
    await tab.keys("3", "4", "4");
    await answer("the new guess", "3", "0");
    await tab.press("Add");
    await tab.sees("h2", "9 possible secrets");
    assert.equal(await tab.query("clues"), "1122=1,0;1344=3,0");
    await answer("guess 1", "4", "0");
    await tab.sees(".error", "contradict each other");
    await tab.press("Remove guess 2");
    await tab.sees("h2", "Solved");
    await tab.sees('.headline [aria-label="1122"]');
  });

  inTab("mastermind: an optimal strategy is followed to a secret", url, async (tab, page) => {
    await tab.open("mastermind/strategy");
    await tab.headline("5,625 guesses in all");
    for (let guess = 2; (await page.locator(".branches").count()) > 0; guess++) {
      await tab.clickOnce(page.locator(".branches a").first());
      await tab.sees(".trail [aria-current]", `Guess ${guess}`);
    }
    await tab.headline("That is the secret");
    await page.goBack();
    await tab.sees(".branches");
    assert.match((await tab.download("strategy", "TikZ")).text, /secrets/);
    await tab.choose("Fewest guesses", "worst");
    await tab.headline("At most 5 guesses");
  });

  inTab(
    "mastermind: Wordle takes a pasted list, and hard mode changes the guess",
    url,
    async (tab, page) => {
      await tab.open("mastermind/wordle?think=600");
      await tab.figure("Secrets left", "100");
      await page.locator("summary").click();
      await tab
        .input("Possible answers")
        .fill("word,count\r\nbill,1\r\nfill,1\r\nhill,1\r\nmill,1\r\npill,1\r\nwill,1\r\n");
      await tab.input("More words that may be guessed").fill("whomp");
      await tab.press("Use these lists");
      await tab.sees(".word-lists .error", "whomp");
      await tab.input("More words that may be guessed").fill("whmp");
      await tab.press("Use these lists");
      await tab.figure("Secrets left", "6");
      await tab.input("Your guess").fill("bill");
      for (const [place, letter] of [
        [2, "i"],
        [3, "l"],
        [4, "l"],
      ])
        for (const mark of ["absent", "elsewhere"])
          await tab.press(`Letter ${place} of the new guess, ${letter}: ${mark}`);
      await tab.press("Add");
      await tab.figure("Secrets left", "5");
      await tab.sees('.headline [aria-label="whmp"]');
      await tab.choose("Mode", "Hard");
      await tab.figure("At most", "5");
      await page.reload();
      await tab.sees("summary", "Your list of 6 answers, and 1 more guess");
      await tab.figure("Secrets left", "5");
    },
    {},
  );
}
