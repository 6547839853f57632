"""Manhattan distance with a common mistake: it counts the blank as a tile.

Reads one square board a line, and prints one estimate a line, for the goal
1 2 3 ... with the blank last. With --fixed it leaves the blank out.
"""

import math
import sys


def manhattan(cells: list[int], *, count_blank: bool) -> int:
    """Sum the rows and columns between each tile and its home."""
    width = math.isqrt(len(cells))
    total = 0
    for cell, tile in enumerate(cells):
        if tile != 0 or count_blank:
            home = (tile - 1) % len(cells)
            total += abs(cell // width - home // width)
            total += abs(cell % width - home % width)
    return total


def main() -> None:
    """Value each board on standard input."""
    count_blank = "--fixed" not in sys.argv[1:]
    for line in sys.stdin:
        cells = [int(word) for word in line.split()]
        print(manhattan(cells, count_blank=count_blank))


if __name__ == "__main__":
    main()
