"""POJ 1077 with no test of solvability, so that its search never ends.

With --fixed, the fault is corrected.
"""

import sys
from collections.abc import Iterator

FIXED = "--fixed" in sys.argv
BLANK = "x"
GOAL = "12345678x"
MOVES = {"d": (1, 0), "l": (0, -1), "r": (0, 1), "u": (-1, 0)}


def neighbours(board: str) -> Iterator[tuple[str, str]]:
    """Each move of the blank, and the board after it."""
    at = board.index(BLANK)
    for letter, (down, right) in MOVES.items():
        row, column = at // 3 + down, at % 3 + right
        if 0 <= row < 3 and 0 <= column < 3:
            tile = board[3 * row + column]
            yield letter, board.replace(tile, "?").replace(BLANK, tile).replace("?", BLANK)


def is_solvable(board: str) -> bool:
    tiles = board.replace(BLANK, "")
    return sum(a > b for at, a in enumerate(tiles) for b in tiles[at:]) % 2 == 0


def manhattan(board: str, goal: str) -> int:
    pairs = ((at, goal.index(tile)) for at, tile in enumerate(board) if tile != BLANK)
    return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in pairs)


def search(board: str, previous: str, left: int) -> str | None:
    if board == GOAL:
        return ""
    if manhattan(board, GOAL) <= left:
        for letter, after in neighbours(board):
            if after != previous and (rest := search(after, board, left - 1)) is not None:
                return letter + rest
    return None


def solve(start: str) -> str:
    # The fault: without this test, the bound rises for ever on half of all boards.
    if FIXED and not is_solvable(start):
        return "unsolvable"
    bound = manhattan(start, GOAL)
    while (path := search(start, "", bound)) is None:
        bound += 2
    return path


for line in sys.stdin:
    start = "".join(line.split())
    print(solve(start))
