// The board between the two hands. A piece is moved by two clicks or by dragging; what that means
// is up to the page.

import { fill, h, placeOf, placeUnder } from "../common/dom.js";
import { Grid, gridCell } from "../common/grid.js";
import { drawPiece, pieceName } from "./piece.js";
import { other, ownedBy, ownerOf, SIDES, squareName, tally } from "./sfen.js";

/** The pixels that the pointer must travel before a press is a drag. */
const SLACK = 6;

/**
 * @typedef {object} Scene
 * @property {Variant} variant
 * @property {import("./sfen.js").Position} position
 * @property {import("./sfen.js").Turn} bottom
 * @property {string | null} [picked]
 * @property {string[]} [last]
 * @property {"in check" | "mated" | false} [threat] to the king of the player to move
 * @property {Map<string, {mark: HTMLElement, words: string}>} [hints]
 * @property {boolean} [handsAreTargets] whether a hand is a place too, called `hand-b` or `hand-w`
 */

export class Board {
  #grid = new Grid("Shogi board");
  #hands = [h("div.hand"), h("div.hand")];
  element = h("div.shogi", {}, this.#hands[0], this.#grid.element, this.#hands[1]);

  /**
   * @param {(place: string | null) => void} pick a click, or the end of a drag; null lets go
   * @param {(place: string) => boolean} lift the start of a drag, which it may refuse
   */
  constructor(pick, lift) {
    const { element } = this;
    /** @type {{place: string, piece: Element, x: number, y: number, ghost?: HTMLElement} | null} */
    let press = null;
    element.addEventListener(
      "click",
      ({ target }) => target !== element && pick(placeOf(target) ?? null),
    );
    element.addEventListener("keydown", ({ key }) => key === "Escape" && pick(null));
    element.addEventListener("pointerdown", ({ button, target, clientX: x, clientY: y }) => {
      const place = placeOf(target);
      const piece = /** @type {Element} */ (target).closest("button")?.querySelector(".piece");
      press = button === 0 && place && piece ? { place, piece, x, y } : null;
    });
    element.addEventListener("pointermove", ({ buttons, pointerId, clientX, clientY }) => {
      if (!press || !buttons) return;
      if (!press.ghost && Math.hypot(clientX - press.x, clientY - press.y) > SLACK) {
        const size = `${press.piece.getBoundingClientRect().width}px`;
        if (!lift(press.place)) return void (press = null);
        press.ghost = element.appendChild(
          h("div.ghost", { "--size": size }, press.piece.cloneNode(true)),
        );
        element.setPointerCapture(pointerId);
      }
      press.ghost?.style.setProperty("translate", `${clientX}px ${clientY}px`);
    });
    /** @param {string | null | undefined} place */
    const release = (place) => {
      const ended = press;
      press = null;
      ended?.ghost?.remove();
      if (ended?.ghost && place !== ended.place) pick(place ?? null);
    };
    element.addEventListener("pointerup", (event) => release(placeUnder(event)));
    element.addEventListener("pointercancel", () => release(null));
  }

  /** @param {Scene} scene */
  show(scene) {
    const { variant, position, bottom, picked, last = [], hints, threat } = scene;
    const king = ownedBy(variant.pieces[0].letter, position.turn);
    /** @template T @param {T[]} items */
    const seen = (items) => (bottom === "b" ? items : items.toReversed());
    const cells = position.rows.map((pieces, row) =>
      pieces.map((piece, column) => {
        const place = squareName(position, row, column);
        const hint = hints?.get(place);
        const isThreatened = piece === king && threat;
        const words = [piece ? pieceName(variant, piece) : "empty", isThreatened, hint?.words];
        const label = `${place}: ${words.filter(Boolean).join(", ")}`;
        const attributes = {
          "aria-selected": picked === place && "true",
          "data-threat": isThreatened,
          class: last.includes(place) && "last",
        };
        return gridCell(
          place,
          label,
          attributes,
          piece && drawPiece(variant, piece, bottom),
          hint?.mark,
        );
      }),
    );
    const files = position.rows[0].map((_, column) => squareName(position, 0, column)[0]);
    const ranks = position.rows.map((_, row) => squareName(position, row, 0)[1]);
    this.#grid.show(seen(cells.map(seen)), seen(files), seen(ranks));
    this.element.style.setProperty("--across", String(files.length));
    this.element.style.setProperty("--down", String(ranks.length));
    [other(bottom), bottom].forEach((side, index) =>
      fill(this.#hands[index], ...hand(scene, side)),
    );
  }

  /** @param {string[]} places */
  preview(places) {
    this.#grid.preview(places);
    for (const held of this.element.querySelectorAll(".held"))
      held.classList.toggle("previewed", places.includes(placeOf(held) ?? ""));
  }
}

/** @param {Scene} scene @param {import("./sfen.js").Turn} side */
function hand({ variant, position, bottom, picked, threat, handsAreTargets }, side) {
  const pieces = tally(position.hands.filter((piece) => ownerOf(piece) === side)).map(
    ([piece, count]) => {
      const place = `${piece}*`;
      const attributes = {
        type: "button",
        "data-place": place,
        "data-key": place,
        "aria-pressed": String(picked === place),
      };
      const label = `${pieceName(variant, piece)} in hand: ${count}`;
      return h(
        "button.held",
        { ...attributes, "aria-label": label },
        drawPiece(variant, piece, bottom),
        count > 1 && h("span.count", {}, String(count)),
      );
    },
  );
  const target = {
    type: "button",
    "data-place": `hand-${side}`,
    "data-key": side,
    "aria-label": `Put in ${SIDES[side]}’s hand`,
  };
  return [
    h(
      "span.owner",
      {},
      h("span", {}, SIDES[side]),
      position.turn === side && h("span.tag", { class: threat && "loss" }, threat || "to move"),
    ),
    ...pieces,
    handsAreTargets && h("button.tray", target, "Put in hand"),
  ];
}
