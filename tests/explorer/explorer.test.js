// The parts share one browser and one server, which then solves 4x4 only once.

import everywhere from "./everywhere.js";
import { serve } from "./harness.js";
import mastermind from "./mastermind.js";
import puyo from "./puyo.js";
import shogi, { ownTable, turningTable } from "./shogi.js";
import values from "./values.js";

const [url, ownUrl] = [await serve(), await serve(ownTable())];
const turningUrl = await serve(turningTable());
for (const part of [values, puyo, mastermind, everywhere]) part(url);
shogi(url, ownUrl, turningUrl);
