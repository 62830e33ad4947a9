// The inputs that state a game of Mastermind.

import { go } from "../common/address.js";
import { labelled, numberInput, row, select } from "../common/controls.js";

export function gameControls() {
  const afresh = { clues: null, answers: null, think: null };
  const pegs = numberInput(1, 8, (value) => go({ pegs: value, ...afresh }));
  const colors = numberInput(1, 35, (value) => go({ colors: value, ...afresh }));
  const repeats = select(
    [
      ["", "Allowed"],
      ["1", "Not allowed"],
    ],
    (value) => go({ no_repeats: value, ...afresh }),
  );
  const goals = select(
    [
      ["total", "On average"],
      ["worst", "At worst"],
    ],
    (objective) => go({ objective, answers: null }),
  );
  return {
    element: row(
      labelled("Pegs", pegs),
      labelled("Colours", colors),
      labelled("Repeats", repeats),
      labelled("Fewest guesses", goals),
    ),
    /** Shows the address's game, and gives it as a request's fields. @param {URLSearchParams} query */
    read(query) {
      const game = {
        pegs: query.get("pegs") ?? "4",
        colors: query.get("colors") ?? "6",
        no_repeats: query.has("no_repeats"),
        objective: query.get("objective") ?? "total",
      };
      [pegs.value, colors.value, repeats.value, goals.value] = [
        game.pegs,
        game.colors,
        game.no_repeats ? "1" : "",
        game.objective,
      ];
      return game;
    },
  };
}
