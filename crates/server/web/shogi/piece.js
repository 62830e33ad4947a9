// A piece: a wedge with its character, pointing the way it moves. The small letter is that of SFEN.

import { svg } from "../common/dom.js";
import { ownerOf, SIDES } from "./sfen.js";

const OUTLINE = "M50 6 79 17 89 92H11L21 17Z";

/** @param {Variant} variant @param {string} piece */
const kindOf = ({ pieces }, piece) =>
  pieces.find(({ letter }) => letter === piece.slice(-1).toUpperCase());

/** @param {Variant} variant @param {string} piece */
export function pieceName(variant, piece) {
  return `${SIDES[ownerOf(piece)]}’s ${piece[0] === "+" ? "promoted " : ""}${kindOf(variant, piece)?.name ?? piece}`;
}

/** @param {Variant} variant @param {string} piece @param {import("./sfen.js").Turn} bottom the side that sits below the board */
export function drawPiece(variant, piece, bottom = "b") {
  const kind = kindOf(variant, piece);
  const isPromoted = piece[0] === "+";
  const isTurned = ownerOf(piece) !== bottom;
  return svg(
    "svg",
    {
      viewBox: "0 0 100 100",
      class: `piece${isPromoted ? " promoted" : ""}`,
      "aria-hidden": "true",
    },
    svg("path", {
      d: OUTLINE,
      class: "side",
      transform: `translate(0 3.5)${isTurned ? " rotate(180 50 50)" : ""}`,
    }),
    svg(
      "g",
      { transform: isTurned && "rotate(180 50 50)" },
      svg("path", { d: OUTLINE, class: "top" }),
      svg(
        "text",
        { x: 50, y: 63, class: "kanji", lang: "ja" },
        (isPromoted ? kind?.promoted : kind?.kanji) ?? "?",
      ),
      svg(
        "text",
        { x: 50, y: 86, class: "letter", transform: isTurned && "rotate(180 50 81)" },
        piece.toUpperCase(),
      ),
    ),
  );
}
