"""UVa 1343, the Rotation Game, with its three symbols tried one after another.

With --fixed, the fault is corrected.
"""

import sys

FIXED = "--fixed" in sys.argv
A, B = [0, 2, 6, 11, 15, 20, 22], [1, 3, 8, 12, 17, 21, 23]
C, D = [10, 9, 8, 7, 6, 5, 4], [19, 18, 17, 16, 15, 14, 13]
LINES = dict(zip("ABCDEFGH", [A, B, C, D, B[::-1], A[::-1], D[::-1], C[::-1]], strict=True))
# A set of cells is a number with one bit for each.
CENTRE = sum(1 << cell for cell in (6, 7, 8, 11, 12, 15, 16, 17))


def images(line: list[int], cells: range) -> list[int]:
    """Where a pull takes each subset of some cells."""
    table = [0]
    for cell in cells:
        to = line[line.index(cell) - 1] if cell in line else cell
        table += [image | 1 << to for image in table]
    return table


PULLS = [(name, images(line, range(12)), images(line, range(12, 24))) for name, line in LINES.items()]


def pulls(cells: int) -> list[tuple[str, int]]:
    return [(name, low[cells & 4095] | high[cells >> 12]) for name, low, high in PULLS]


def near_centre() -> dict[int, int]:
    """The distance of every set that is at most seven pulls from the centre."""
    distances, level = {CENTRE: 0}, {CENTRE}
    for distance in range(1, 8):
        level = {low[c & 4095] | high[c >> 12] for _, low, high in PULLS for c in level} - distances.keys()
        distances.update(dict.fromkeys(level, distance))
    return distances


NEAR = near_centre()


def solve(start: int) -> str:
    """The dictionary-first shortest way to bring one symbol's cells to the centre."""
    paths, queue = {start: ""}, [start]
    for cells in queue:
        if cells in NEAR:
            break
        for name, after in pulls(cells):
            if after not in paths:
                paths[after] = paths[cells] + name
                queue.append(after)
    path = paths[cells]
    while cells != CENTRE:
        name, cells = next(pull for pull in pulls(cells) if NEAR.get(pull[1]) == NEAR[cells] - 1)
        path += name
    return path


for row in sys.stdin:
    board = row.split()
    if board == ["0"]:
        break
    answers = [(solve(sum(1 << at for at in range(24) if board[at] == symbol)), symbol) for symbol in "123"]
    # The fault: of two equally short solutions, the earlier symbol's wins, whatever its letters.
    moves, winner = min(answers, key=lambda answer: (len(answer[0]), answer[0] if FIXED else ""))
    print(moves or "No moves needed")
    print(winner)
