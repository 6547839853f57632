"""Finds the form of board that a heuristic takes, by trying each near the goal."""

from __future__ import annotations

import contextlib
import math
import random
import signal
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from .calling import Caller, FileCaller, Unusable, failure
from .forms import PACKED, likely_forms, written_boards
from .source import Source

C = TypeVar("C", bound=Caller)
WALKS = [0, *range(1, 13), *range(1, 13)]  # The moves from the goal to each board of a trial.


class TooSlow(BaseException):
    """A function that is given the wrong form may never end."""


@contextlib.contextmanager
def time_limit(seconds: int) -> Iterator[None]:
    def stop(*_: Any) -> None:
        raise TooSlow(f"no value after {seconds} s")

    # Windows has no alarm. With 0 seconds there is no limit, and the process's own alarm is left alone.
    alarm: Callable[[int], int] = getattr(signal, "alarm", int) if seconds else int
    if alarm is not int:
        signal.signal(signal.SIGALRM, stop)
    alarm(seconds)
    try:
        yield
    finally:
        alarm(0)


def walks(goal: list[int], width: int) -> list[list[int]]:
    """The goal, and seeded boards near it."""
    draw, boards = random.Random(1), []
    for length in WALKS:
        cells, blank, last = goal[:], goal.index(0), -1
        for _ in range(length):
            sides = [cell for cell in (blank - 1, blank + 1) if cell // width == blank // width]
            ways = [cell for cell in (*sides, blank - width, blank + width) if 0 <= cell < len(goal)]
            last, blank = blank, draw.choice([cell for cell in ways if cell != last] or ways)
            cells[last], cells[blank] = cells[blank], 0
        boards.append(cells)
    return boards


def manhattan(cells: list[int], goal: list[int], width: int) -> int:
    homes = {tile: divmod(cell, width) for cell, tile in enumerate(goal)}
    places = [(divmod(cell, width), homes[tile]) for cell, tile in enumerate(cells) if tile]
    return sum(abs(at[0] - home[0]) + abs(at[1] - home[1]) for at, home in places)


def correlation(pairs: list[tuple[float, int]]) -> float:
    xs, ys = ([value - sum(column) / len(column) for value in column] for column in zip(*pairs))
    spread = math.sqrt(sum(x * x for x in xs) * sum(y * y for y in ys))
    return round(sum(x * y for x, y in zip(xs, ys)) / spread, 6) if spread else 0.0


class Trial(Generic[C]):
    """How a heuristic fares with one form, on boards near one goal.

    A wrong form often gives numbers too. The right one gives 0 for the goal, and values that rise most nearly in step
    with Manhattan distance.
    """

    def __init__(self, caller: C, boards: list[list[int]], seconds: int = 0) -> None:
        self.caller, self.goal, self.problem, self.is_slow = caller, boards[0], "", False
        self.error: BaseException | None = None
        self.values: dict[int, float] = {}  # By place in `boards`.
        for at, cells in enumerate(boards):
            try:
                with time_limit(seconds):
                    self.values[at] = number(caller(cells))
            except (Exception, SystemExit, TooSlow) as error:  # noqa: BLE001
                board = f"{caller.form.board(cells, caller.width)!r:.200}"
                self.problem = self.problem or f"on the board {board}:\n{failure(error)}"
                self.error, self.is_slow = self.error or error, isinstance(error, TooSlow)
                if self.is_slow or not self.values and at:
                    break
        self.varies = len(set(self.values.values())) > 1 and not self.is_slow
        self.knows_goal = self.values.get(0) == 0
        self.works = self.varies and self.knows_goal and not self.problem
        self.is_too_high = any(value > WALKS[at] for at, value in self.values.items())
        self.pairs = [(value, manhattan(boards[at], self.goal, caller.width)) for at, value in self.values.items()]

    def merit(self) -> tuple[bool, bool, bool, float]:
        return self.varies, self.knows_goal, not self.problem, correlation(self.pairs) if self.varies else 0.0


def trials(source: Source, width: int, goal: list[int], seconds: int) -> Iterator[Trial[FileCaller]]:
    """A trial of each form. Where the value of the goal is not 0, the function may have a goal of its own."""
    count = len(goal)
    written = [cells for _, cells in written_boards(source.tree) if len(cells) == count]
    others = [[*range(1, count), 0], [*range(count)], *written[:8]]
    callers: dict[str, FileCaller] = {}
    for form in likely_forms(source):
        if form.layout in PACKED and count > 10:
            continue
        caller = callers[form.wrapper] = FileCaller(source, form, width, goal, callers.get(form.wrapper))
        first = Trial(caller, walks(goal, width), seconds)
        yield first
        if first.values and not first.knows_goal and not first.is_slow:
            tried = (Trial(caller, walks(other, width), seconds) for other in others if other != goal)
            yield from (trial for trial in tried if trial.knows_goal)
        elif first.merit() == (True, True, True, 1.0):
            return


def probe(source: Source, width: int, goal: list[int]) -> dict[str, Any]:
    tried = list(trials(source, width, goal, 1))
    if not any(trial.varies for trial in tried) and any(trial.is_slow for trial in tried):
        tried = list(trials(source, width, goal, 20))  # It may build a table on its first call.
    # Correlation may clear a function, but is too little to accuse one that works in the likeliest form.
    best = tried[0] if tried[0].works and not tried[0].is_too_high else max(tried, key=Trial.merit)
    if not best.varies:
        best = tried[0]
        if best.problem or not best.knows_goal:
            same = "" if best.problem else f"on every board: it returned {best.values[0]:g}, even for the goal"
            return {**best.caller.form.summary(), "problem": best.problem or same}
    extras = [role for role in ("goal", "width", "height") if role in best.caller.roles()]
    return {**best.caller.form.summary(), "extras": extras, "goal": best.goal if best.knows_goal else None}


def number(value: Any) -> float:
    if hasattr(value, "item") and math.prod(getattr(value, "shape", ())) == 1:
        value = value.item()
    if isinstance(value, bool):
        raise Unusable(f"it returned {value}, so it is a test and not a heuristic")
    if not hasattr(value, "__float__") or getattr(value, "size", 1) != 1 or not math.isfinite(value):
        raise Unusable(f"it returned {value!r:.60}, which is not a finite number")
    return float(value)
