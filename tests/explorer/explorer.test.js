// The parts share one browser and their servers, so 4x4 is solved only once.

import clicks from "./clicks.js";
import everywhere from "./everywhere.js";
import explanations from "./explanations.js";
import { captureTable, ownTable, PERPETUAL_TABLE, turningTable } from "./files.js";
import { serve } from "./harness.js";
import keptWork from "./kept-work.js";
import keyboard from "./keyboard.js";
import mastermind from "./mastermind.js";
import puyo from "./puyo.js";
import screens from "./screens.js";
import shogi from "./shogi.js";
import values from "./values.js";

const url = await serve();
const filesUrl = await serve(ownTable(), turningTable(), captureTable(), PERPETUAL_TABLE);
const hastyUrl = await serve("--time-limit", "2s");

values(url);
shogi(url, filesUrl);
puyo(url);
mastermind(url);
everywhere(url);
keptWork(url, hastyUrl);
clicks(url, filesUrl);
screens(url, hastyUrl);
keyboard(url, filesUrl);
explanations(url, hastyUrl);
