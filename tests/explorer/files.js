// Tables for the servers, and the check of what a page has downloaded.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { program } from "./harness.js";

const folder = mkdtempSync(join(tmpdir(), "hissho-"));
after(() => rmSync(folder, { recursive: true, force: true }));

export const PERPETUAL_TABLE = resolve(
  import.meta.dirname,
  "../../crates/hissho/tests/fixtures/shogi-2.table",
);

/** What `hissho verify` says of a file. It throws if the file is not valid. */
export function verified({ text }) {
  const path = join(folder, "downloaded");
  writeFileSync(path, text);
  return execFileSync(program, ["verify", path], { encoding: "utf8" });
}

/** Solves a variant, and gives its table's path. */
export function solved(name, rules) {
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

/** A variant that is won by taking the king. */
export const captureTable = () =>
  solved("capture", "start = '1k1/3/1K1 b - 1'\npromotion_ranks = 0\nwin = 'capture'");
