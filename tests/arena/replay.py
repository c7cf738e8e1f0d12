"""Replays a tournament's games.pgn in pyffish, an independent move generator.

Usage: replay.py games.pgn
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import pyffish  # type: ignore[import-not-found, unused-ignore]

VARIANT = "xiangqi"
MOVE = re.compile(r"\b([a-i])(\d)-?([a-i])(\d)\b")
TAG = re.compile(r'^\[(\w+) "(.*)"\]$', re.MULTILINE)


def games(text: str) -> Iterator[tuple[dict[str, str], str]]:
    """Each game's tags, and its moves without comments."""
    for game in re.split(r"^(?=\[Game )", text, flags=re.MULTILINE)[1:]:
        tags, moves = game.split("\n\n", 1)
        yield dict(TAG.findall(tags)), re.sub(r"\{[^}]*\}", " ", moves)


def replay(tags: dict[str, str], moves: str) -> int:
    """The number of plies. Raises ValueError if pyffish disagrees with the game."""
    fen = tags.get("FEN", pyffish.start_fen(VARIANT))
    plies = MOVE.findall(moves.lower())
    for ply in plies:
        # pyffish counts ranks from 1.
        move = f"{ply[0]}{int(ply[1]) + 1}{ply[2]}{int(ply[3]) + 1}"
        if move not in pyffish.legal_moves(VARIANT, fen, []):
            raise ValueError(f"{''.join(ply)} is illegal in {fen}")
        fen = pyffish.get_fen(VARIANT, fen, [move])
    mated = not pyffish.legal_moves(VARIANT, fen, [])
    if mated != (tags.get("Termination") in ("checkmate", "stalemate")):
        raise ValueError(f"{fen} is not a {tags.get('Termination')}")
    if mated and tags["Result"] != ("0-1" if fen.split()[1] == "w" else "1-0"):
        raise ValueError(f"the wrong side wins in {fen}")
    return len(plies)


def main(path: str) -> None:
    lengths = []
    for number, game in enumerate(games(Path(path).read_text(encoding="utf-8")), 1):
        try:
            lengths.append(replay(*game))
        except ValueError as error:
            sys.exit(f"game {number}: {error}")
    if not lengths:
        sys.exit(f"{path} holds no games")
    print(f"{len(lengths)} games and {sum(lengths)} plies are legal")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
