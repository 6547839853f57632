"""UVa 10181 with the parity rule for odd widths, used on a 4x4 board.

With --fixed, the fault is corrected.
"""

import sys

FIXED = "--fixed" in sys.argv
GOAL = bytes([*range(1, 16), 0])
MOVES = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}
APART = [[abs(a // 4 - b // 4) + abs(a % 4 - b % 4) for b in range(16)] for a in range(16)]
EXITS = [
    [
        (letter, at + 4 * down + right)
        for letter, (down, right) in MOVES.items()
        if 0 <= at // 4 + down < 4 and 0 <= at % 4 + right < 4
    ]
    for at in range(16)
]
# For each tile, a translation that exchanges it with the blank.
SWAPS = [bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in range(16)]


def is_solvable(board: bytes) -> bool:
    tiles = [tile for tile in board if tile]
    inversions = sum(a > b for at, a in enumerate(tiles) for b in tiles[at:])
    # The fault: on an even width, each row between the blank and its home counts too.
    rows = 3 - board.index(0) // 4 if FIXED else 0
    return (inversions + rows) % 2 == 0


def beam(start: bytes, width: int) -> str | None:
    """A solution of at most 50 moves, keeping the `width` best boards at each depth."""
    manhattan = sum(APART[at][tile - 1] for at, tile in enumerate(start) if tile)
    level, seen = [(manhattan, start, "")], {start}
    for depth in range(51):
        following = []
        for estimate, board, path in level:
            if board == GOAL:
                return path
            at = board.index(0)
            for letter, to in EXITS[at]:
                tile = board[to]
                left = estimate + APART[at][tile - 1] - APART[to][tile - 1]
                if depth + left < 50 and (after := board.translate(SWAPS[tile])) not in seen:
                    seen.add(after)
                    following.append((left, after, path + letter))
        level = sorted(following)[:width]
    return None


def solve(start: bytes) -> str:
    width = 50
    while (path := beam(start, width)) is None:
        width *= 3
    return path


count, *cells = map(int, sys.stdin.read().split())
for case in range(count):
    puzzle = bytes(cells[16 * case : 16 * case + 16])
    print(solve(puzzle) if is_solvable(puzzle) else "This puzzle is not solvable.")
