"""Moves on plain boards, and the boards on which a heuristic would mislead a search."""

from __future__ import annotations

import functools
import heapq
import itertools
import math
import random
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

PREDICTED_A_STYLE = 6
SECONDS_TO_PREDICT = 2.5

# Python 3.8 cannot evaluate these.
if TYPE_CHECKING:
    Cells = tuple[int, ...]  # Of tiles, with 0 for the blank.
    Heuristic = Callable[[Cells], Any]


def neighbours(cells: Cells, width: int) -> Iterator[Cells]:
    blank = cells.index(0)
    for cell in (blank - width, blank + width, blank - 1, blank + 1):
        if 0 <= cell < len(cells) and (abs(cell - blank) == width or cell // width == blank // width):
            swapped = list(cells)
            swapped[blank], swapped[cell] = swapped[cell], 0
            yield tuple(swapped)


def wander(goal: Cells, width: int) -> Iterator[Cells]:
    """Boards on a random walk from the goal, which takes the blank to every cell many times."""
    cells, chance = goal, random.Random(0)
    for _ in range(70 * len(goal)):
        cells = chance.choice(list(neighbours(cells, width)))
        if cells != goal:
            yield cells


def in_time(items: Iterable[Any], seconds: float) -> Iterator[Any]:
    deadline = time.monotonic() + seconds
    return itertools.takewhile(lambda _: time.monotonic() < deadline, items)


def at_risk(heuristic: Heuristic, goal: Cells, width: int) -> Iterator[tuple[Cells, int]]:
    """The boards from which a way that is two moves too long looks no worse than every shortest one, nearest first.

    A* finishes the way whose *peak*, its highest g + h, is lowest. Each board comes with its distance.
    """
    peaks, longer_peaks = {goal: heuristic(goal)}, {goal: math.inf}

    def lowest(boards: Iterable[Cells], known: dict[Cells, Any]) -> Any:
        return min((1 + max(heuristic(cells), known[cells]) for cells in boards if cells in known), default=math.inf)

    level, deadline = [goal], time.monotonic() + SECONDS_TO_PREDICT
    for distance in itertools.count():
        farther = dict.fromkeys(it for cells in level for it in neighbours(cells, width) if it not in peaks)
        for cells in in_time(farther, deadline - time.monotonic()):
            peaks[cells] = lowest(neighbours(cells, width), peaks)
        for cells in level:
            around = list(neighbours(cells, width))
            longer_peaks[cells] = min(lowest(around, longer_peaks), lowest(filter(farther.__contains__, around), peaks))
            if longer_peaks[cells] <= peaks[cells]:
                yield cells, distance
        level = list(farther)
        if not level or time.monotonic() >= deadline:
            return


def length(start: Cells, goal: Cells, width: int, heuristic: Heuristic, style: tuple[int, bool]) -> int:
    """That of the way which A* finds, or 0 if it takes too long. A style breaks ties by a sign, and may reopen a board."""
    sign, reopens = style
    queue, costs, order = [(0, 0, 0, start)], {start: 0}, itertools.count()
    while queue[0][3] != goal and len(costs) < 20_000:
        _, _, cost, cells = heapq.heappop(queue)
        if not reopens:
            costs[cells] = 0  # No way to it is shorter than this, so it stays closed.
        for after in neighbours(cells, width):
            if cost + 1 < costs.get(after, cost + 2):
                costs[after] = cost + 1
                heapq.heappush(queue, (cost + 1 + heuristic(after), sign * next(order), cost + 1, after))
    return queue[0][2] if queue[0][3] == goal else 0


def misleading(heuristic: Heuristic, boards: list[Any], goal: Cells, width: int) -> list[Cells]:
    """The boards on which A* with this heuristic finds too long a way, in some style."""
    value = functools.lru_cache(maxsize=None)(heuristic)
    # Each style gets its share, since the program's own may be the one that errs least.
    wanted = dict.fromkeys(itertools.product((-1, 0, 1), (False, True)), PREDICTED_A_STYLE)
    misled = []
    # A search that never reopens a board goes wrong on others besides those at risk.
    for candidates in (at_risk(value, goal, width), ((tuple(cells), distance) for cells, distance in boards)):
        for cells, distance in in_time(candidates, SECONDS_TO_PREDICT):
            styles = [style for style, count in wanted.items() if count]
            erring = [style for style in styles if length(cells, goal, width, value, style) > distance]
            wanted.update({style: wanted[style] - 1 for style in erring})
            misled += [cells] if erring else []
            if not styles:
                return misled
    return misled
