"""`hunt`."""

from __future__ import annotations

import contextlib
import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

from _tilesh import native

from ._board import Board
from ._call import Call
from ._commands import scramble
from ._errors import Error
from ._functions import WRAP_IT, Form, LiveCaller, as_word, forms_to_try, name_of, suggests_other_form
from ._harness import calling, results
from ._inputs import BoardLike, Time, valid_text
from ._inspection import observe, source_of
from ._results import Hunt, Solution
from ._time_limit import TimeUp, call_within

# A function may build a table on its first call. If it were stopped halfway, the broken table would look like its
# fault.
SECONDS_FOR_FIRST_CALL = 10.0
MOST_PRINTED = 6 << 20


def hunt(
    solver: Callable[..., Any] | str | os.PathLike[str],
    *,
    size: str | int | None = None,
    goal: BoardLike | None = None,
    form: str | None = None,
    time: Time | None = None,
    timeout: Time | None = None,
    **options: Any,
) -> Hunt:
    """Finds the easiest board that a solver gets wrong.

    `solver` is any callable, or the path of a source file. tilesh finds out in which form it takes a board (see
    `audit`), which goal it aims for, and how it answers: it may return or print moves, boards or their number. An
    exception is a fault, and the result has its `traceback`. Its `location` and `parts` say which lines are at fault.

    `size` is "3x3" by default. The hunt goes on for `time` (10 seconds), and one call may take `timeout`. With
    `any=True`, a solution need not be shortest.

    >>> import tilesh
    >>> hunt(lambda board: (tilesh.solve(board).moves or "")[:8]).distance
    9
    """
    options = {"size": size, "goal": goal, "time": time, "timeout": timeout, **options}
    solver = callable(solver) and as_word(solver) or solver
    if isinstance(solver, (str, os.PathLike)):
        return Call().run(Hunt, "hunt", os.path.abspath(solver), **options)
    if not callable(solver):
        raise Error(f"{solver!r:.60} is not a solver", "syntax", "give a function, or the path of a source file")
    solved = scramble(size, moves=0, goal=goal)
    hunter, forms = Hunter(solver, options, solved), forms_to_try(form, solved)
    result = hunter.hunt(forms)
    if result.distance == 0 and form is None:
        # A list never equals a tuple. So a solver may miss that the board is solved only because of the form it was
        # given.
        with contextlib.suppress(Error):
            again = hunter.hunt([other for other in forms if other != hunter.last_form])
            return again if again.distance != 0 else result
    given = LiveCaller(solver, forms[0], solved)
    if result.traceback and given.is_guessed() and not hunter.has_ever_returned:
        message = (
            f"the function was given {', and '.join(['the board', *given.extras()])}, and it failed:\n{result.stderr}"
        )
        raise Error(message.rstrip(), "program", WRAP_IT)
    return result


class Hunter:
    """Answers a hunt's requests by calling the function."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any], like: Board) -> None:
        self.function, self.options = function, options
        self.like = like  # A board of the size and goal that are being tried.
        self.last_form: Form | None = None
        self.has_ever_returned = False
        # A function that returns its answer may print anything, even words that look like moves.
        self.returns_value: set[Form] = set()
        self.always_reads_print = False
        self.has_ignored_print = False

    def hunt(self, forms: list[Form]) -> Hunt:
        try:
            return self.hunt_once(forms)
        except Error as error:
            if error.kind != "program" or not self.has_ignored_print or self.always_reads_print:
                raise
        # What it returns is no answer. It may print its moves, and return True.
        self.always_reads_print = True
        return self.hunt_once(forms)

    def hunt_once(self, forms: list[Form]) -> Hunt:
        call, name = Call(), name_of(self.function)
        words = ["hunt", name, *call.options(self.options)]
        described = [str(LiveCaller(self.function, form, self.like)) for form in forms]
        return call.result(
            Hunt,
            lambda: call.session.start_with_solver(words, name, described),
            lambda request: self.serve(request, forms),
        )

    def serve(self, wanted: native.AnswerWanted | native.InspectionWanted, forms: list[Form]) -> None:
        if isinstance(wanted, native.AnswerWanted):
            self.call(wanted, forms[wanted.form])
            return
        request = json.loads(wanted.request)
        if "source" in request:
            wanted.give(source_of(request["source"]))
            return
        board, form = self.like._with_cells(request["cells"]), forms[request["form"]]
        with own_streams(Printed()):
            wanted.give(observe(json.loads(request["observe"]), lambda: self.answer(board, form)))

    def call(self, request: native.AnswerWanted, form: Form) -> None:
        seconds = request.seconds if self.last_form else max(request.seconds, SECONDS_FOR_FIRST_CALL)
        board, printed, self.last_form = Board(request.puzzle()), Printed(), form
        self.like = board
        try:
            with own_streams(printed):
                answer = call_within(seconds, lambda: self.answer(board, form))
        except TimeUp:
            request.timed_out(self.relevant(printed, form))
        except SystemExit as error:
            if error.code in (None, 0):
                request.answered(printed.text())
            else:
                request.raised(printed.text(), valid_text(calling.failure(error)), False)
        except Exception as error:  # noqa: BLE001
            request.raised(printed.text(), valid_text(calling.failure(error)), suggests_other_form(error))
        else:
            self.has_ever_returned = True
            self.returns_value.update([form] if answer else [])
            request.answered(self.relevant(printed, form) + valid_text(answer))

    def relevant(self, printed: Printed, form: Form) -> str:
        """The printed text, unless the answer is in the value that is returned."""
        if self.always_reads_print or form not in self.returns_value:
            return printed.text()
        self.has_ignored_print |= bool(printed.text())
        return ""

    def answer(self, board: Board, form: Form) -> str:
        caller = LiveCaller(self.function, form, board)
        result = caller(board.cells)
        result = results.plain(result.moves if isinstance(result, Solution) else result)
        return results.announced(result, board.cells, caller.goal)


class Printed(io.StringIO):
    """What a function prints, up to a limit."""

    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < MOST_PRINTED else len(text)

    def text(self) -> str:
        return "" if self.closed else valid_text(self.getvalue())


@contextlib.contextmanager
def own_streams(output: Printed) -> Iterator[None]:
    """Collects what a function prints, and gives it nothing to read."""
    streams = sys.stdin, sys.stdout, sys.stderr
    try:
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), output, Printed()
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams
