// The list of games: only one page of it is ever in the document.

const PAGE = 10;
const games = [...document.querySelectorAll("script.game")]
  .map((source) => {
    const [number, players, result, label, plies] = JSON.parse(source.textContent.split("\n", 1)[0]);
    const words = `${number} ${players.join(" ")} ${label}`.toLowerCase();
    return { number, players, result, label, plies, words, source };
  })
  .sort((a, b) => a.number - b.number);
const listing = { found: games, page: 0, open: null };

function gameRow(game) {
  const player = (side, win) => html("td", { class: game.result === win ? "text won" : "text" }, game.players[side]);
  const row = html(
    "tr",
    { class: game === listing.open ? "current" : "" },
    html("td", {}, html("a", { href: `#game=${game.number}` }, game.number)),
    player(0, "1-0"),
    player(1, "0-1"),
    html("td", {}, resultText(game.result)),
    html("td", { class: "text optional" }, game.label),
    html("td", { class: "optional" }, Math.ceil(game.plies / 2)),
  );
  row.onclick = () => {
    location.hash = `game=${game.number}`;
    $("replay").scrollIntoView({ behavior: "smooth", block: "nearest" });
  };
  return row;
}

function showPage(page) {
  listing.page = page;
  const [first, count] = [page * PAGE, listing.found.length];
  const last = Math.min(first + PAGE, count);
  $("rows").replaceChildren(...listing.found.slice(first, last).map(gameRow));
  $("range").textContent = count ? `${first + 1}–${last} of ${count}` : "No game matches";
  $("earlier").disabled = page === 0;
  $("later").disabled = last === count;
}

function followLink() {
  listing.open = games.find((game) => location.hash === `#game=${game.number}`) ?? games[0];
  const place = listing.found.indexOf(listing.open);
  showPage(place < 0 ? listing.page : Math.floor(place / PAGE));
  openGame(listing.open);
}

$("search").oninput = $("outcome").onchange = () => {
  const [words, result] = [$("search").value.toLowerCase().split(" "), $("outcome").value];
  const matches = (game) => words.every((word) => game.words.includes(word));
  listing.found = games.filter((game) => (!result || game.result === result) && matches(game));
  showPage(0);
};
$("earlier").onclick = () => showPage(listing.page - 1);
$("later").onclick = () => showPage(listing.page + 1);
$("list").hidden = games.length < 2;
if (games.length) {
  window.onhashchange = followLink;
  followLink();
}
