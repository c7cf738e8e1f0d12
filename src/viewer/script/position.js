// Positions and FEN. Nothing here knows the rules: every move is taken to be legal.

/** @typedef {"red" | "black"} Side */
/** Squares are rank * 9 + file. @typedef {{ from: number, to: number }} Move */
/**
 * @typedef {object} Position
 * @property {(string | null)[]} squares FEN letters
 * @property {number} turn the plies since Red's first move was due
 * @property {number} quiet the plies since a capture
 */

/** @type {(turn: number) => Side} */
export const sideAt = (turn) => (turn % 2 ? "black" : "red");

/** @param {number} turn */
export const numberAt = (turn) => Math.floor(turn / 2) + 1;

/** @type {(iccs: string) => Move} */
export function readMove(iccs) {
  const [from, to] = [0, 2].map((at) => 9 * Number(iccs[at + 1]) + iccs.charCodeAt(at) - 97);
  return { from, to };
}

/** @type {(fen: string) => Position} */
export function readFen(fen) {
  const [board, side, , , quiet, number] = fen.split(" ");
  const cells = [...board.split("/").reverse().join("")];
  const squares = cells.flatMap((c) => (c > "9" ? c : Array(Number(c)).fill(null)));
  return { squares, turn: 2 * (Number(number) - 1) + Number(side === "b"), quiet: Number(quiet) };
}

/** @param {Position} position */
export function writeFen({ squares, turn, quiet }) {
  const ranks = [9, 8, 7, 6, 5, 4, 3, 2, 1, 0].map((rank) => squares.slice(9 * rank, 9 * rank + 9));
  const dotted = ranks.map((rank) => rank.map((letter) => letter ?? ".").join("")).join("/");
  const board = dotted.replace(/\.+/g, (gap) => `${gap.length}`);
  return `${board} ${turn % 2 ? "b" : "w"} - - ${quiet} ${numberAt(turn)}`;
}

/** @type {(start: Position, moves: Move[]) => Position} */
export function positionAfter(start, moves) {
  const squares = [...start.squares];
  let quiet = start.quiet;
  for (const { from, to } of moves) {
    quiet = squares[to] ? 0 : quiet + 1;
    [squares[to], squares[from]] = [squares[from], null];
  }
  return { squares, turn: start.turn + moves.length, quiet };
}
