// The table of a user's game. Only the Python package can serve one, so its suite runs this.

import assert from "node:assert/strict";
import { inTab, start } from "./harness.js";

const game = `
from hissho import own
table = own.solve(own.PackedGame(
    "<b>Take</b> 1 or 2", 5, lambda heap: range(max(heap - 2, 0), heap), compiled=False,
    move_name=lambda heap, after: f"take;{heap - after}%",
    show=lambda heap: f"<i>{heap}</i> left",
    picture=lambda heap: '<svg xmlns="http://www.w3.org/2000/svg"/>' if heap == 1 else None,
))
table.explore(port=0)
`;
const line = await start(process.env.PYTHON, ["-u", "-c", game]);

inTab(
  "a table of the user's game is played through",
  line.match(/http\S+/)[0],
  async (tab, page) => {
    await tab.open("");
    await tab.sees("h2", "<b>Take</b> 1 or 2");
    await tab.sees("pre", "<i>5</i> left");
    await tab.headline("Win in 3 plies");
    assert.deepEqual(await page.locator(".move .name").allTextContents(), ["take;2%", "take;1%"]);
    await page.locator(".move").first().click();
    await tab.headline("Loss in 2 plies");
    await page.reload();
    await tab.sees("pre", "<i>3</i> left");
    await page.locator(".move", { hasText: "take;2%" }).click();
    await tab.sees('img[alt="<i>1</i> left"]');
    await tab.press("Undo");
    await tab.headline("Loss in 2 plies");
  },
);
