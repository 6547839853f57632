"""`solve`, `trace` and `compare`, whose searches may use a heuristic of the user's own."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any, Union

from ._commands import load_into
from ._heuristics import GuidedCall, HeuristicLike
from ._inputs import BoardLike, PuzzleLike, Time
from ._results import Comparison, Result, Solution, Trace

SearchLike = Union[HeuristicLike, tuple[str, HeuristicLike]]


def solve(
    board: BoardLike,
    *,
    goal: BoardLike | None = None,
    size: str | int | None = None,
    puzzle: PuzzleLike | None = None,
    index: int | None = None,
    algorithm: str | None = None,
    heuristic: HeuristicLike | None = None,
    form: str | None = None,
    batch: bool = False,
    time: Time | None = None,
    **options: Any,
) -> Solution:
    """Finds a solution. Up to 16 cells it is the shortest; on a larger board, `optimal` says whether that is proven.

    `algorithm` is "ida", "astar", "rbfs", "bfs", "bidirectional", "iddfs", "dfs", "greedy", "fast" or "rows". `time`
    is in seconds. The other options of the shell's `solve` work too, such as `nodes`, `weight`, `any` and `metric`. An
    unsolvable board, or a search that stops at a limit, is no error: see the result's `status`.

    `heuristic` is a name such as "manhattan", or any callable, which is called as `audit` calls it.

    >>> solve("8 6 7/2 5 4/3 0 1").length
    31
    """
    call = GuidedCall(form, batch)
    guide = call.guide(heuristic, call.load(board, goal, size, puzzle, index, options.pop("blank", None)))
    return call.run(Solution, "solve", *([algorithm] if algorithm else []), heuristic=guide, time=time, **options)


def trace(
    board: BoardLike,
    algorithm: str = "astar",
    heuristic: HeuristicLike | None = None,
    *,
    form: str | None = None,
    batch: bool = False,
    **options: Any,
) -> Trace:
    """Lists the first boards that a search expands: 20, or `limit`. The options are those of `solve`, and `tree`.

    >>> [(step.g, step.h) for step in trace("1 2 3/4 0 6/7 5 8").expansions]
    [(0, 2), (1, 1)]
    """
    call = GuidedCall(form, batch)
    guide = call.guide(heuristic, load_into(call, board, options))
    return call.run(Trace, "trace", algorithm, heuristic=guide, **options)


def compare(
    *searches: SearchLike,
    board: BoardLike | None = None,
    weight: float | Sequence[float] | None = None,
    form: str | None = None,
    batch: bool = False,
    **options: Any,
) -> Comparison:
    """Runs several searches on one `board`, or on many: random ones by `distance` or `count`, or a file of `boards`.

    A search is a word such as "astar:manhattan", a callable for A* with that heuristic, or a pair of an algorithm and a
    heuristic. `distance` is a number, a `range`, or text such as "4..12:4". `weight` may be a list, and makes a row for
    each. The other options of the shell's `compare` work too, such as `size`, `goal`, `seed` and `plot`.

    >>> result = compare("bfs", "astar:manhattan", distance=6, count=10, seed=1)
    >>> [(row.algorithm, row.mean_length) for row in result.rows]
    [('bfs', 6.0), ('astar', 6.0)]
    """
    call = GuidedCall(form, batch)
    puzzle = {name: options.get(name) for name in ("goal", "size", "puzzle")}
    if board is not None:
        load_into(call, board, options)
    elif options.get("boards"):
        call.run(Result, "load", os.path.abspath(options["boards"]), index=1, blank=options.get("blank"), **puzzle)
    else:
        call.run(Result, "scramble", moves=0, **puzzle)

    def word(search: SearchLike) -> str:
        if isinstance(search, str):
            return search
        algorithm, heuristic = search if isinstance(search, tuple) else ("astar", search)
        return f"{algorithm}:{call.guide(heuristic, call.board())}"

    if isinstance(distances := options.get("distance"), range) and distances:
        options["distance"] = f"{distances[0]}..{distances[-1]}:{distances.step}"
    weights = ",".join(map(str, weight)) if isinstance(weight, (list, tuple)) else weight
    return call.run(Comparison, "compare", *map(word, searches), weight=weights, **options)
