// The inputs that state a game of Mastermind.

import { go } from "../common/address.js";
import { row } from "../common/controls.js";
import { menu, numberField, options } from "../common/fields.js";

export function gameControls() {
  const afresh = { clues: null, answers: null, think: null };
  const pegs = numberField("Pegs", 1, 8, (value) => go({ pegs: value, ...afresh }));
  const colors = numberField("Colours", 1, 35, (value) => go({ colors: value, ...afresh }));
  const repeats = menu(
    "Repeats",
    options([
      ["", "Allowed"],
      ["1", "Not allowed"],
    ]),
    (value) => go({ no_repeats: value, ...afresh }),
  );
  const goals = menu(
    "Fewest guesses",
    options([
      ["total", "On average"],
      ["worst", "At worst"],
    ]),
    (objective) => go({ objective, answers: null }),
  );
  return {
    element: row(pegs.element, colors.element, repeats.element, goals.element),
    /** Shows the address's game, and gives it as a request's fields. @param {URLSearchParams} query */
    read(query) {
      const game = {
        pegs: query.get("pegs") ?? "4",
        colors: query.get("colors") ?? "6",
        no_repeats: query.has("no_repeats"),
        objective: query.get("objective") ?? "total",
      };
      pegs.show(game.pegs);
      colors.show(game.colors);
      repeats.show(game.no_repeats ? "1" : "");
      goals.show(game.objective);
      return game;
    },
  };
}
