// The board. A position is an array of 90 FEN letters or nulls, indexed by rank * 9 + file.

const $ = (id) => document.getElementById(id);
const shared = JSON.parse($("shared").textContent);
const spellings = shared.spellings.split(",").map((move) => move.split(" "));

// Children that are strings become text, never markup.
function build(node, attributes, children) {
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function readFen(fen) {
  const [board, side, , , , moveNumber] = fen.split(" ");
  const cells = (row) => [...row].flatMap((c) => (c > "9" ? c : Array(+c).fill(null)));
  const squares = board.split("/").reverse().flatMap(cells);
  return { squares, pliesBefore: 2 * (moveNumber - 1) + (side === "b") };
}

function squaresOf(move) {
  const iccs = spellings[move][0];
  return [0, 2].map((at) => 9 * iccs[at + 1] + iccs.charCodeAt(at) - 97);
}

function boardLines() {
  let d = "M300 0l200 200M500 0L300 200M300 700l200 200M500 700L300 900M0 400v100M800 400v100";
  for (let y = 0; y <= 900; y += 100) d += `M0 ${y}h800`;
  for (let x = 0; x <= 800; x += 100) d += `M${x} 0v400m0 100v400`;
  // The corner marks around the starting points of cannons and soldiers.
  const points = [[1, 2], [7, 2], [0, 3], [2, 3], [4, 3], [6, 3], [8, 3]];
  for (const [file, rank] of points.flatMap(([file, rank]) => [[file, rank], [file, 9 - rank]])) {
    for (const [dx, dy] of [[1, 1], [1, -1], [-1, 1], [-1, -1]]) {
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

// Files and ranks as the chosen notation counts them.
function edgeLabels(place, flipped) {
  const notation = $("notation").selectedIndex;
  const label = (x, y, text) => svg("text", { x, y, class: "edge" }, text);
  const [redEdge, blackEdge] = flipped ? [-73, 973] : [973, -73];
  const files = [..."abcdefghi"].flatMap((letter, file) => [
    label(place(file).x, redEdge, [letter, 9 - file, "九八七六五四三二一"[file]][notation]),
    label(place(file).x, blackEdge, notation ? file + 1 : letter),
  ]);
  const ranks = [..."0123456789"].map((digit) => label(-63, place(9 * digit).y, digit));
  return notation ? files : [...files, ...ranks];
}

function drawBoard(start, moves) {
  const squares = [...start];
  for (const [from, to] of moves.map(squaresOf)) [squares[to], squares[from]] = [squares[from], null];
  const flipped = $("flip").checked;
  const place = (square) => {
    const seen = flipped ? 89 - square : square;
    return { x: 100 * (seen % 9), y: 900 - 100 * Math.floor(seen / 9) };
  };
  const piece = (letter, square) => {
    const { x, y } = place(square);
    const upper = letter.toUpperCase();
    const face = $("letters").checked ? { B: "E", N: "H" }[upper] ?? upper : shared.glyphs[letter];
    return svg(
      "g",
      { class: `piece ${letter === upper ? "red" : "black"}`, transform: `translate(${x} ${y})` },
      svg("circle", { r: 44, cx: 2, cy: 4, class: "shadow" }),
      svg("circle", { r: 44 }),
      svg("circle", { r: 37, class: "ring" }),
      svg("text", { y: -2 }, face),
    );
  };
  const traces = moves.slice(-1).flatMap(squaresOf).map(place);
  $("board").replaceChildren(
    ...boardLines(),
    ...edgeLabels(place, flipped),
    ...traces.map(({ x, y }, end) => svg("circle", { cx: x, cy: y, r: end ? 50 : 16, class: "trace" })),
    ...squares.flatMap((letter, square) => (letter ? piece(letter, square) : [])),
  );
}
