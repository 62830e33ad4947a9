// Finds the system's browser. Run as a program, it fails if there is none.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const onPath = NAMES.flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
);

export const chromiumPath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));

if (process.argv[1] === import.meta.filename) process.exit(chromiumPath ? 0 : 1);
