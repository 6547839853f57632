"""`audit`."""

from __future__ import annotations

from typing import Any

from ._functions import as_word, name_of
from ._heuristics import GuidedCall, HeuristicLike
from ._inputs import BoardLike, PuzzleLike, Time
from ._results import Audit


def audit(
    heuristic: HeuristicLike,
    *,
    size: str | int | None = None,
    goal: BoardLike | None = None,
    puzzle: PuzzleLike | None = None,
    form: str | None = None,
    batch: bool = False,
    time: Time | None = None,
    **options: Any,
) -> Audit:
    """Checks a heuristic against the true distances: on every board up to 10 cells, and on a sample past that.

    `heuristic` is any callable, or the name of one of tilesh's own. tilesh finds out in which form it takes a board,
    unless `form` says: "list", "tuple", "rows", "tuple-rows", "array", "array-rows", "string" or "board". With
    `batch=True` it is given thousands of boards at once, as a neural network wants them, and returns a value for each.

    `size` is "3x3" by default. `goal` is by default the named goal to which the function gives 0, or else "ordered".
    `time` is how long to sample. If the function raises an exception, so does `audit`: an `Error` of kind "program",
    with the board and the traceback.

    >>> audit(lambda board: sum(tile != (cell + 1) % 6 for cell, tile in enumerate(board)), size="3x2").cause
    'blank-counted'
    """
    call = GuidedCall(form, batch)
    heuristic = callable(heuristic) and as_word(heuristic) or heuristic
    if isinstance(heuristic, str):
        return call.run(Audit, "audit", heuristic, size=size, goal=goal, puzzle=puzzle, time=time, **options)
    caller, warnings = call.fit(heuristic, name_of(heuristic), size=size, goal=goal, puzzle=puzzle)
    call.load(caller.like)
    result = call.run(Audit, "audit", name_of(heuristic), time=time, **options)
    result._warn(warnings)
    return result
