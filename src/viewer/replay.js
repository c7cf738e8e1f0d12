// Stepping through one game.

// `at` plies are on the board, unless the last is replaced by `aside` plies of its better line.
const view = { start: [], plies: [], at: 0, aside: 0, timer: null };

const spell = (move) => spellings[move][$("notation").selectedIndex];
const resultText = (result) => result.replaceAll("1/2", "½").replace("-", "–");

function openGame(game) {
  const [fen, notes, plies] = JSON.parse(game.source.textContent.split("\n")[1]);
  const { squares, pliesBefore } = readFen(fen);
  view.start = squares;
  view.plies = plies.map(([move, score, depth, millis, mark, comment, better], index) => {
    const count = pliesBefore + index;
    const [number, side] = [Math.floor(count / 2) + 1, count % 2 ? "black" : "red"];
    return { move, score, depth, millis, mark, comment, better, number, side };
  });
  $("players").replaceChildren(
    html("span", { class: "red" }, game.players[0]),
    ` \u2002${resultText(game.result)}\u2002 `,
    html("span", { class: "black" }, game.players[1]),
  );
  $("notes").replaceChildren(...notes.map((note) => html("p", {}, note)));
  $("replay").hidden = false;
  drawGraph(view.plies);
  listMoves();
  seek(0);
}

function moveText({ move, mark }) {
  return html("span", { class: MARK_NAMES[mark] ?? "" }, spell(move), mark ?? "");
}

function listMoves() {
  const cells = view.plies.flatMap((ply, index) => {
    const button = html("button", {}, moveText(ply), html("small", {}, scoreText(ply.score)));
    button.onclick = () => seek(index + 1);
    if (ply.side === "red") return [html("span", {}, ply.number), button];
    return index ? [button] : [html("span", {}, ply.number), html("span", {}), button];
  });
  $("moves").replaceChildren(...cells);
}

function describe(ply) {
  if (!ply) return [html("p", {}, html("b", {}, "Start")), html("p", { class: "faint" }, "Step with ← and →.")];
  const facts = [
    ply.score != null && `${scoreText(ply.score)} for Red`,
    ply.depth != null && `depth ${ply.depth}`,
    ply.millis != null && `${(ply.millis / 1000).toFixed(3)} s`,
  ];
  const better = (ply.better ?? []).map((move, index) => {
    const button = html("button", { class: index + 1 === view.aside ? "current" : "" }, spell(move));
    button.onclick = () => seek(view.at, index + 1);
    return button;
  });
  return [
    html("p", {}, html("b", {}, `${ply.number}${ply.side === "red" ? "." : "…"} `, moveText(ply))),
    html("p", { class: "faint" }, facts.filter(Boolean).join(" · ")),
    html("p", {}, ply.comment ?? ""),
    html("p", {}, ...(better.length ? ["Better: ", ...better] : [])),
  ];
}

function show() {
  const { start, plies, at, aside } = view;
  const moves = plies.slice(0, at).map((ply) => ply.move);
  if (aside) moves.splice(-1, 1, ...plies[at - 1].better.slice(0, aside));
  drawBoard(start, moves);
  moveCursor(at / plies.length);
  $("detail").replaceChildren(...describe(plies[at - 1]));
  $("first").disabled = $("back").disabled = at === 0;
  $("last").disabled = $("forward").disabled = at === plies.length && !aside;

  const list = $("moves");
  list.querySelector(".current")?.classList.remove("current");
  const current = list.querySelectorAll("button")[at - 1];
  current?.classList.add("current");
  const top = current?.offsetTop ?? 0;
  if (top < list.scrollTop || top > list.scrollTop + list.clientHeight - 30) {
    list.scrollTop = top - list.clientHeight / 2;
  }
}

function seek(at, aside = 0) {
  clearTimeout(view.timer);
  Object.assign(view, { at: Math.max(0, Math.min(at, view.plies.length)), aside, timer: null });
  $("play").textContent = "Play";
  show();
}

function step(by) {
  if (!view.aside) return seek(view.at + by);
  seek(view.at, Math.min(view.aside + by, view.plies[view.at - 1].better.length));
}

function playOn() {
  seek(view.at < view.plies.length ? view.at + 1 : 0);
  if (view.at === view.plies.length) return;
  view.timer = setTimeout(playOn, 700);
  $("play").textContent = "Pause";
}

$("first").onclick = () => seek(0);
$("back").onclick = () => step(-1);
$("play").onclick = () => (view.timer ? seek(view.at) : playOn());
$("forward").onclick = () => step(1);
$("last").onclick = () => seek(Infinity);
$("flip").onchange = $("letters").onchange = show;
$("notation").selectedIndex = shared.notation;
$("notation").onchange = () => {
  listMoves();
  show();
};
$("graph").onpointerdown = $("graph").onpointermove = (event) => {
  const { left, width } = $("graph").getBoundingClientRect();
  if (event.buttons) seek(Math.round(((event.clientX - left) / width) * view.plies.length));
};
document.onkeydown = (event) => {
  const button = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" }[event.key];
  const typing = event.target.matches("select, input[type=search]");
  if (!button || typing || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  $(button).click();
};
