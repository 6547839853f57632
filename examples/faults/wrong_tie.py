"""HDU 3567 with ties between shortest solutions broken the wrong way.

With --fixed, the fault is corrected.
"""

import sys
from collections.abc import Iterator
from heapq import heappop, heappush

FIXED = "--fixed" in sys.argv
BLANK = "X"
# The fault: moves are ranked up, down, left, right, but the dictionary has d, l, r, u.
ORDER = "dlru" if FIXED else "udlr"
STEPS = {"d": (1, 0), "l": (0, -1), "r": (0, 1), "u": (-1, 0)}
MOVES = {str(rank): STEPS[letter] for rank, letter in enumerate(ORDER)}


def neighbours(board: str) -> Iterator[tuple[str, str]]:
    """Each move of the blank, and the board after it."""
    at = board.index(BLANK)
    for letter, (down, right) in MOVES.items():
        row, column = at // 3 + down, at % 3 + right
        if 0 <= row < 3 and 0 <= column < 3:
            tile = board[3 * row + column]
            yield letter, board.replace(tile, "?").replace(BLANK, tile).replace("?", BLANK)


def manhattan(board: str, goal: str) -> int:
    pairs = ((at, goal.index(tile)) for at, tile in enumerate(board) if tile != BLANK)
    return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in pairs)


def solve(start: str, goal: str) -> str:
    """A*. Among equally good paths, the queue gives the one of the lowest ranks."""
    seen: set[str] = set()
    queue = [(0, "", start)]
    while queue:
        _, path, board = heappop(queue)
        if board == goal:
            return path
        if board not in seen:
            seen.add(board)
            for letter, after in neighbours(board):
                if after not in seen:
                    heappush(queue, (len(path) + 1 + manhattan(after, goal), path + letter, after))
    return "unsolvable"


for case in range(1, int(input()) + 1):
    ranks = solve(input(), input())
    print(f"Case {case}: {len(ranks)}")
    print("".join(ORDER[int(rank)] for rank in ranks))
