"""Has the cchess client play an ending to mate in each dialect, and prints the moves."""

import sys
import time

import cchess  # type: ignore[import-untyped]

ENDING = "3aka3/9/9/9/9/9/9/9/9/R2K4R w"


def play(engine: cchess.UcciEngine | cchess.UciEngine) -> list[str]:
    """Returns the moves that the engine makes for both sides, until it has none."""
    if not (engine.load(sys.argv[1]) and engine.wait_for_ready(30)):
        sys.exit("no handshake")
    board = cchess.ChessBoard(ENDING)
    moves: list[str] = []
    deadline = time.monotonic() + 120
    engine.go_from(board.to_fen(), {"depth": 8})
    while time.monotonic() < deadline:
        action = engine.get_action()
        if not action:
            time.sleep(0.01)
        elif action["action"] == "dead":
            engine.quit()
            return moves
        elif action["action"] == "bestmove":
            moves.append(action["move"])
            board.move_iccs(action["move"])
            board.next_turn()
            engine.go_from(board.to_fen(), {"depth": 8})
    engine.quit()
    sys.exit(f"no mate after {moves}")


for client in (cchess.UcciEngine, cchess.UciEngine):
    print(*play(client()))
