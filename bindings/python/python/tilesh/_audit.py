"""`audit`."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from _tilesh import native

from ._call import Call
from ._errors import Error
from ._functions import SAY_SO, BatchCaller, LiveCaller, as_word, name_of
from ._harness import calling
from ._inputs import BoardLike, PuzzleLike, Time, valid_text
from ._results import Audit
from ._trials import best_trial


def audit(
    heuristic: Callable[..., Any] | str,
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
    call = Call()
    heuristic = callable(heuristic) and as_word(heuristic) or heuristic
    if isinstance(heuristic, str):
        return call.run(Audit, "audit", heuristic, size=size, goal=goal, puzzle=puzzle, time=time, **options)
    if not callable(heuristic):
        raise Error(f"{heuristic!r:.60} is not a heuristic", "syntax", 'give a function, or a name such as "manhattan"')
    in_form = functools.partial(BatchCaller if batch else LiveCaller, heuristic)
    trial, warnings = best_trial(in_form, form, size=size, goal=goal, puzzle=puzzle)
    caller, name = trial.caller, name_of(heuristic)
    words = ["audit", name, *call.options({"time": time, **options})]
    interface = f"{'many boards at once, each' if batch else 'each board'} as {caller}"
    call.load(caller.like)

    def serve(request: native.ValuesWanted) -> None:
        groups = [request.cells()] if batch else [[cells] for cells in request.cells()]
        request.give([value for boards in groups for value in values_or_error(caller, boards)])

    result = call.result(Audit, lambda: call.session.start_with_heuristic(words, name, interface), serve)
    result._warn(warnings)
    return result


def values_or_error(caller: LiveCaller, boards: list[list[int]]) -> list[float]:
    try:
        return caller.values(boards)
    except (Exception, SystemExit) as error:
        where = f"a batch of {len(boards)} boards" if len(boards) > 1 else f"the board {boards[0]!s:.200}"
        message = f"the heuristic failed on {where}, given as {caller}:\n{calling.failure(error).rstrip()}"
        raise Error(valid_text(message), "program", SAY_SO) from error
