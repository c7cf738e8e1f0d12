// The board, drawn into an SVG element whose points are 100 apart.

import { shared, svg } from "./dom.js";

/** @import { Move, Position } from "./position.js" */
/** The notation is an index: ICCS, WXF, Chinese or Vietnamese. @typedef {{ flipped: boolean, letters: boolean, notation: number }} Look */
/** @typedef {{ x: number, y: number }} Point */

function boardLines() {
  let d = "M300 0l200 200M500 0L300 200M300 700l200 200M500 700L300 900M0 400v100M800 400v100";
  for (let y = 0; y <= 900; y += 100) d += `M0 ${y}h800`;
  for (let x = 0; x <= 800; x += 100) d += `M${x} 0v400m0 100v400`;
  // The corner marks around the starting points of cannons and soldiers.
  const points = [[1, 2], [7, 2], ...[0, 2, 4, 6, 8].map((file) => [file, 3])];
  for (const [file, rank] of points.flatMap(([file, rank]) => [rank, 9 - rank].map((y) => [file, y]))) {
    for (const [dx, dy] of [1, -1].flatMap((dx) => [1, -1].map((dy) => [dx, dy]))) {
      if (file + dx < 0 || file + dx > 8) continue;
      d += `M${100 * file + 24 * dx} ${100 * rank + 9 * dy}h${-15 * dx}v${15 * dy}`;
    }
  }
  return [
    svg("path", { d }),
    svg("path", { d: "M-11 -11h822v922h-822z", class: "frame" }),
    svg("text", { x: 215, y: 450, class: "river" }, "楚河"),
    svg("text", { x: 615, y: 450, class: "river" }, "汉界"),
  ];
}

/** @type {(square: number, look: Look) => Point} */
export function pointOf(square, { flipped }) {
  const seen = flipped ? 89 - square : square;
  return { x: 100 * (seen % 9), y: 900 - 100 * Math.floor(seen / 9) };
}

/** The square nearest to a point, if that is on the board. @type {(point: Point, look: Look) => number | undefined} */
export function squareAt({ x, y }, { flipped }) {
  const [file, rank] = [Math.round(x / 100), 9 - Math.round(y / 100)];
  if (file < 0 || file > 8 || rank < 0 || rank > 9) return undefined;
  return flipped ? 89 - (9 * rank + file) : 9 * rank + file;
}

/** Files and ranks as the chosen notation counts them. @param {Look} look */
function edgeLabels(look) {
  const { flipped, notation } = look;
  /** @type {(x: number, y: number, text: string | number) => SVGElement} */
  const label = (x, y, text) => svg("text", { x, y, class: "edge" }, `${text}`);
  const [redEdge, blackEdge] = flipped ? [-73, 973] : [973, -73];
  const files = [..."abcdefghi"].flatMap((letter, file) => [
    label(pointOf(file, look).x, redEdge, [letter, 9 - file, "九八七六五四三二一"[file], 9 - file][notation]),
    label(pointOf(file, look).x, blackEdge, notation ? file + 1 : letter),
  ]);
  const ranks = [..."0123456789"].map((digit, rank) => label(-63, pointOf(9 * rank, look).y, digit));
  return notation ? files : [...files, ...ranks];
}

/** @type {(letter: string, square: number, look: Look) => SVGElement} */
function pieceShape(letter, square, look) {
  const [upper, { x, y }] = [letter.toUpperCase(), pointOf(square, look)];
  const face = look.letters ? upper.replace("B", "E").replace("N", "H") : shared.glyphs[letter];
  return svg(
    "g",
    { class: `piece ${letter === upper ? "red" : "black"}`, transform: `translate(${x} ${y})`, "data-square": square },
    svg("circle", { r: 44, cx: 2, cy: 4, class: "shadow" }),
    svg("circle", { r: 44 }),
    svg("circle", { r: 37, class: "ring" }),
    svg("text", { y: -2 }, face),
  );
}

/** It stops short of both ends, to leave the characters there in sight. @param {Point[]} ends */
export function arrowShape([from, to]) {
  const tip = Math.hypot(to.x - from.x, to.y - from.y) - 22;
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const d = `M18 -9H${tip - 40}v-17L${tip} 0l-40 26v-17H18z`;
  return svg("path", { class: "arrow", d, transform: `translate(${from.x} ${from.y}) rotate(${degrees})` });
}

/**
 * @param {Element} board
 * @param {Position} position
 * @param {{ last?: Move, arrow?: Move }} moves
 * @param {Look} look
 */
export function drawBoard(board, { squares }, { last, arrow }, look) {
  /** @param {Move | undefined} move */
  const ends = (move) => (move ? [move.from, move.to].map((square) => pointOf(square, look)) : []);
  board.replaceChildren(
    ...boardLines(),
    ...edgeLabels(look),
    ...ends(last).map(({ x, y }, end) => svg("circle", { cx: x, cy: y, r: end ? 50 : 16, class: "trace" })),
    ...squares.flatMap((letter, square) => (letter ? pieceShape(letter, square, look) : [])),
    ...(arrow ? [arrowShape(ends(arrow))] : []),
  );
}
