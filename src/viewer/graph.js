// The evaluation graph. Scores are Red's: centipawns, or a mate as text such as "-M3".

const MARK_NAMES = { "?!": "inaccuracy", "?": "mistake", "??": "blunder" };

function scoreText(score) {
  if (typeof score !== "number") return score ?? "";
  return (score > 0 ? "+" : "") + (score / 100).toFixed(2);
}

// Small leads get room, and large ones level off.
function heightOf(score) {
  if (typeof score !== "number") return score[0] === "+" ? -94 : 94;
  return (-94 * score) / (Math.abs(score) + 400);
}

function drawGraph(plies) {
  const points = plies
    .map((ply, index) => ({ ...ply, x: (1000 * (index + 1)) / plies.length }))
    .filter((ply) => ply.score != null)
    .map((ply) => ({ ...ply, y: heightOf(ply.score) }));
  $("chart").hidden = !points.length;
  if (!points.length) return;
  const through = (points) => points.map(({ x, y }, n) => `${n ? "L" : "M"}${x} ${y}`).join("");
  const area = (side, clip) => {
    const outline = through(points.map(({ x, y }) => ({ x, y: clip(y, 0) })));
    return svg("path", { class: `area ${side}`, d: `${outline}V0H${points[0].x}z` });
  };
  const ownLine = (side) => svg("path", { class: side, d: through(points.filter((p) => p.side === side)) });
  const dot = ({ x, y, mark }) => svg("path", { class: `dot ${MARK_NAMES[mark] ?? ""}`, d: `M${x} ${y}h0` });
  $("graph").replaceChildren(
    svg("path", { class: "axis", d: "M0 0H1000" }),
    ...(shared.scoredByPlayers
      ? [ownLine("black"), ownLine("red")]
      : [area("red", Math.min), area("black", Math.max), svg("path", { d: through(points) })]),
    ...points.filter((point) => point.mark).map(dot),
    svg("path", { class: "cursor", id: "cursor" }),
  );
}

function moveCursor(share) {
  $("cursor")?.setAttribute("d", `M${1000 * share} -100v200`);
}
