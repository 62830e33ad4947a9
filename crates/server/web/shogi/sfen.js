// SFEN and USI as notation. Whether a position or a move is legal is for the server to say.

/** @typedef {"b" | "w"} Turn */
/** A piece is as SFEN writes it: `+S` is Sente's promoted silver. @typedef {{rows: string[][], hands: string[], turn: Turn}} Position */

export const SIDES = { b: "Sente", w: "Gote" };

/** @param {Turn} side @returns {Turn} */
export const other = (side) => (side === "b" ? "w" : "b");

/** @param {string} piece @returns {Turn} */
export const ownerOf = (piece) => (piece === piece.toUpperCase() ? "b" : "w");

/** @param {string} piece @param {Turn} side */
export const ownedBy = (piece, side) => (side === "b" ? piece.toUpperCase() : piece.toLowerCase());

/** Reads the plain form only. @param {string} sfen @returns {Position | null} */
export function parse(sfen) {
  const [, board, turn, hands] =
    sfen.match(/^([+/a-zA-Z1-9]{1,200}) ([bw]) (-|(?:\d{0,2}[a-zA-Z]){1,64})(?: \d+)?$/) ?? [];
  if (!board) return null;
  const rows = board
    .split("/")
    .map((row) =>
      [...row.matchAll(/\d|\+?[a-z]/gi)].flatMap(([token]) =>
        Number(token) ? Array(Number(token)).fill("") : [token],
      ),
    );
  const held = [...hands.matchAll(/(\d*)([a-z])/gi)].flatMap(([, count, letter]) =>
    Array(Number(count || 1)).fill(letter),
  );
  const isBoard =
    rows.length <= 9 &&
    rows.every((row) => row.length === rows[0].length && row.length > 0 && row.length <= 9);
  return isBoard ? { rows, hands: held, turn: /** @type {Turn} */ (turn) } : null;
}

/** Reads what the server wrote. @param {string} sfen */
export const parsePlain = (sfen) => /** @type {Position} */ (parse(sfen));

/** USI's letters in USI's order, and then the others; Sente's before Gote's. */
const HAND_ORDER = [..."RBGSNLPACDEFHIJKMOQTUVWXYZrbgsnlpacdefhijkmoqtuvwxyz"];

/** Each kind in a hand, with how many there are. @param {string[]} hands @returns {[string, number][]} */
export const tally = (hands) =>
  HAND_ORDER.filter((piece) => hands.includes(piece)).map((piece) => [
    piece,
    hands.filter((one) => one === piece).length,
  ]);

/** @param {Position} position */
export function write({ rows, hands, turn }) {
  const board = rows.map((row) => row.map((piece) => piece || ".").join("")).join("/");
  const held = tally(hands).map(([piece, count]) => `${count > 1 ? count : ""}${piece}`);
  return `${board.replace(/\.+/g, (run) => String(run.length))} ${turn} ${held.join("") || "-"} 1`;
}

/** @param {Position} position @param {number} row @param {number} column */
export const squareName = ({ rows }, row, column) =>
  `${rows[0].length - column}${"abcdefghi"[row]}`;

/** @param {Position} position @param {string} square */
export const coordinates = ({ rows }, square) => [
  square.charCodeAt(1) - 97,
  rows[0].length - Number(square[0]),
];

/** Where a move starts and ends. A piece in hand is at the place `G*`, or `g*` if it is Gote's. @param {string} usi @param {Turn} turn */
export function ends(usi, turn) {
  const unsigned = dropsPromoted(usi) ? usi.slice(1) : usi;
  const origin = unsigned.slice(0, 2);
  return [origin[1] === "*" ? ownedBy(origin, turn) : origin, unsigned.slice(2, 4)];
}

/** Whether a move is a drop with the promoted face up, as `+P*2c` is. @param {string} usi */
export const dropsPromoted = (usi) => usi.startsWith("+");

/** The piece at a place, or the empty string. @param {Position} position @param {string} place */
export function pieceAt(position, place) {
  if (place[1] === "*") return position.hands.includes(place[0]) ? place[0] : "";
  const [row, column] = coordinates(position, place);
  return position.rows[row]?.[column] ?? "";
}
