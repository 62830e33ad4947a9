// A server on a port that the system chooses, and a browser to call it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";
import { pathOf } from "./browsers.js";

const PATIENCE = Number(process.env.PATIENCE ?? 180_000);
/** No part of an outdated answer. */
const CURRENT = ':not([aria-busy="true"] *)';
const VIEWPORT = { width: 1200, height: 1000 };
const root = resolve(import.meta.dirname, "../..");
export const program =
  process.env.HISSHO ??
  join(resolve(root, process.env.CARGO_TARGET_DIR ?? "target"), "debug/hissho");

/** @type {import("node:child_process").ChildProcess[]} */
const servers = [];
export const isFirefox = process.env.TEST_BROWSER === "firefox";
const downloadsPath = await mkdtemp(join(tmpdir(), "hissho-downloads-"));
const timeout = 180_000;
// This channel drives an ordinary Firefox, by WebDriver BiDi.
const browser = await (isFirefox
  ? firefox.launch({
      executablePath: pathOf("firefox"),
      channel: "moz-firefox",
      firefoxUserPrefs: {
        // The panel would take the focus from the page.
        "browser.download.alwaysOpenPanel": false,
        // A history of visits and spare processes only cost CPU time.
        "places.history.enabled": false,
        "dom.ipc.processPrelaunch.enabled": false,
      },
      downloadsPath,
      timeout,
    })
  : chromium.launch({
      executablePath: pathOf("chromium"),
      args: ["--disable-gpu", "--disable-quic"],
      timeout,
    }));
after(async () => {
  servers.forEach((server) => server.kill());
  await browser.close();
  await rm(downloadsPath, { recursive: true, force: true });
});

/** Starts a server, and gives the first line that it prints. */
export async function start(command, words) {
  const server = spawn(command, words, { stdio: ["ignore", "pipe", "inherit"] });
  servers.push(server);
  for await (const line of createInterface(server.stdout)) return line;
  throw new Error("the server did not start");
}

/** Gives the server's address. */
export async function serve(...more) {
  const limit = more.includes("--time-limit") ? [] : ["--time-limit", "1h"];
  // One thread, as an endless search would keep every core busy until its test leaves it.
  const words = ["serve", "--port", "0", "--json", "--threads", "1", ...limit, ...more];
  return JSON.parse(await start(program, words)).url;
}

/** Takes the file that Firefox is saving. Its driver tells of no download. */
async function savedByFirefox() {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await setTimeout(50)) {
    const names = await readdir(downloadsPath);
    if (names.length !== 1 || names[0].endsWith(".part")) continue;
    const path = join(downloadsPath, names[0]);
    const text = await readFile(path, "utf8");
    if (!text) continue;
    await rm(path);
    return { name: names[0], text };
  }
  throw new Error("nothing was downloaded");
}

const moveTo = (page, address) => page.evaluate((hash) => location.assign(hash), `#${address}`);

/** Nothing here sleeps: each method waits for what it looks for. */
class Tab {
  constructor(page, url) {
    this.page = page;
    this.url = url;
  }
  async open(address) {
    if (this.page.url().startsWith(this.url)) await moveTo(this.page, address);
    else await this.page.goto(`${this.url}#${address}`);
  }
  query(name) {
    return this.page.evaluate(
      (key) => new URLSearchParams(location.hash.split("?")[1]).get(key),
      name,
    );
  }
  place(name) {
    return this.page.locator(`.stage [data-place="${name}"]`);
  }
  /** Firefox takes two clicks on one spot for a double click, unless the mouse has left in between. */
  async clickOnce(locator) {
    await locator.click();
    if (isFirefox) await this.page.mouse.click(1, 1);
  }
  async click(...places) {
    for (const name of places) await this.clickOnce(this.place(name).first());
  }
  control(name) {
    const options = { name, exact: true };
    const named = this.page.getByRole("button", options).or(this.page.getByRole("link", options));
    return named.and(this.page.locator(CURRENT));
  }
  press(name) {
    return this.clickOnce(this.control(name));
  }
  input(label) {
    return this.page.locator(
      `label:has(> span:text-is("${label}")) > :is(input, select, textarea)`,
    );
  }
  async type(label, text) {
    const input = this.input(label);
    await input.fill(text);
    // Firefox tells of a change only if keys have made it.
    if (isFirefox && text.length < 4) {
      await input.fill("0000");
      await input.press("Control+A");
      await this.keys("Backspace", ...text);
    }
    await input.press("Enter");
  }
  async choose(label, value) {
    await this.input(label).selectOption(value);
  }
  focused() {
    return this.page.evaluate(() => {
      const element = document.activeElement;
      return (
        element.closest("[data-zone]")?.dataset.zone ?? element.ariaLabel ?? element.textContent
      );
    });
  }
  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }
  async drag(...places) {
    await this.place(places[0]).hover();
    await this.page.mouse.down();
    for (const name of places.slice(1)) await this.place(name).hover();
    await this.page.mouse.up();
  }
  sees(selector, text) {
    return this.page.locator(`:is(${selector})${CURRENT}`, { hasText: text }).first().waitFor();
  }
  headline(text) {
    const escaped = text.replace(/[|{}()^*+.]/g, "\\$&");
    return this.sees(".headline", new RegExp(`^${escaped}$`));
  }
  figure(name, value) {
    return this.sees(`dt:text-is("${name}") + dd:text-is("${value}")`);
  }
  labelled(label) {
    return this.sees(`[aria-label="${label}"]`);
  }
  settled() {
    return this.page.waitForFunction(
      () => document.querySelector(".card") && !document.querySelector('[aria-busy="true"]'),
    );
  }
  async download(what, format) {
    const press = () => this.press(`Download the ${what} as ${format}`);
    if (isFirefox) return press().then(savedByFirefox);
    const [file] = await Promise.all([this.page.waitForEvent("download"), press()]);
    return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
  }
}

async function openPage(options) {
  const page = await browser.newPage({ viewport: VIEWPORT, ...options });
  const watched = { page, faults: [] };
  page.setDefaultTimeout(PATIENCE);
  page.on("pageerror", (error) => watched.faults.push(error.stack));
  page.on(
    "console",
    (message) => message.type() === "error" && watched.faults.push(message.text()),
  );
  page.on(
    "request",
    (request) =>
      /^(data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || watched.faults.push(request.url()),
  );
  return watched;
}

/** Loading the explorer costs more than most tests, so each server has a page that its tests share. */
const shared = new Map();

async function sharedPage(url) {
  if (!shared.has(url)) shared.set(url, await openPage());
  await shared.get(url).page.bringToFront();
  return shared.get(url);
}

/** No test finds what another has left on the page, and no search goes on behind it. */
async function tidyUp(page, url) {
  if (page.url().startsWith(url)) await moveTo(page, "start");
  if (page.viewportSize().width !== VIEWPORT.width) await page.setViewportSize(VIEWPORT);
}

/**
 * A test that also fails on any script error, breach of the page's policy, or request to elsewhere.
 * With `options` for the browser, it gets a page of its own.
 */
export function inTab(name, url, body, options) {
  test(name, async () => {
    const { page, faults } = await (options ? openPage(options) : sharedPage(url));
    try {
      await body(new Tab(page, url), page);
    } finally {
      await (options ? page.close() : tidyUp(page, url));
      assert.deepEqual(faults.splice(0), []);
    }
  });
}
