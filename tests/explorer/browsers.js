// Finds the system's browsers. Run as a program, it fails if the one that it is given is missing.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const PROGRAMS = {
  chromium: ["chromium", "chromium-browser", "google-chrome"],
  firefox: ["firefox-esr", "firefox"],
};

/** `CHROMIUM` and `FIREFOX` name other builds. */
export function pathOf(browser) {
  const folders = process.env.PATH.split(delimiter);
  const paths = PROGRAMS[browser].flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env[browser.toUpperCase()] ?? paths.find((path) => existsSync(path));
}

if (process.argv[1] === import.meta.filename) process.exit(pathOf(process.argv[2]) ? 0 : 1);
