// A server on a port that the system chooses, and a browser to call it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { chromiumPath } from "./chromium.js";

const PATIENCE = 180_000;
/** No part of an outdated answer. */
const CURRENT = ':not([aria-busy="true"] *)';
const root = resolve(import.meta.dirname, "../..");
export const program =
  process.env.HISSHO ??
  join(resolve(root, process.env.CARGO_TARGET_DIR ?? "target"), "debug/hissho");

/** @type {import("node:child_process").ChildProcess[]} */
const servers = [];
const browser = await chromium.launch({
  executablePath: chromiumPath,
  args: ["--disable-gpu", "--disable-quic"],
  timeout: PATIENCE,
});
after(async () => {
  servers.forEach((server) => server.kill());
  await browser.close();
});

/** Starts a server, and gives the first line that it prints. */
export async function start(command, words) {
  const server = spawn(command, words, { stdio: ["ignore", "pipe", "inherit"] });
  servers.push(server);
  for await (const line of createInterface(server.stdout)) return line;
  throw new Error("the server did not start");
}

/** Gives the server's address. */
export async function serve(...tables) {
  const words = ["serve", "--port", "0", "--json", "--time-limit", "1h", ...tables];
  return JSON.parse(await start(program, words)).url;
}

/** Nothing here sleeps: each method waits for what it looks for. */
class Tab {
  constructor(page, url) {
    [this.page, this.url] = [page, url];
  }
  async open(address) {
    await this.page.goto(`${this.url}#${address}`);
  }
  query(name) {
    return new URLSearchParams(this.page.url().split("?")[1]).get(name);
  }
  place(name) {
    return this.page.locator(`.stage [data-place="${name}"]`);
  }
  async click(...places) {
    for (const name of places) await this.place(name).click();
  }
  press(name) {
    const options = { name, exact: true };
    const named = this.page.getByRole("button", options).or(this.page.getByRole("link", options));
    return named.and(this.page.locator(CURRENT)).click();
  }
  input(label) {
    return this.page.locator(`label:has(> span:text-is("${label}")) > :is(input, select)`);
  }
  async type(label, text) {
    await this.input(label).fill(text);
    await this.input(label).press("Enter");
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
    return this.sees(`.headline:text-is("${text}"), .headline :text-is("${text}")`);
  }
  figure(name, value) {
    return this.sees(`dt:text-is("${name}") + dd:text-is("${value}")`);
  }
  labelled(label) {
    return this.sees(`[aria-label="${label}"]`);
  }
  settled() {
    return this.page.waitForFunction(
      () =>
        document.querySelector('[aria-busy="false"]') &&
        !document.querySelector('[aria-busy="true"]'),
    );
  }
  async download(what, format) {
    const [file] = await Promise.all([
      this.page.waitForEvent("download"),
      this.press(`Download the ${what} as ${format}`),
    ]);
    return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
  }
}

async function openPage(options) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 1000 }, ...options });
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

/** Opening a page takes longer than most tests, so those that change no setting share one. */
let shared;

/**
 * A test that also fails on any script error, breach of the page's policy, or request to elsewhere.
 * With `options` for the browser, it gets a page of its own.
 */
export function inTab(name, url, body, options) {
  test(name, async () => {
    const { page, faults } = options ? await openPage(options) : (shared ??= await openPage());
    try {
      await body(new Tab(page, url), page);
    } finally {
      if (options) await page.close();
      assert.deepEqual(faults.splice(0), []);
    }
  });
}
