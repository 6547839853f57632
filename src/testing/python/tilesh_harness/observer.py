"""Watches a program run, and records what each of its functions makes of a board.

Nothing is judged here, and no name is trusted. tilesh compares the records with the truth, to tell which function is
the heuristic, the neighbours, the goal test or the solvability test, and whether each is right.
"""

from __future__ import annotations

import ast
import contextlib
import copy
import dis
import inspect
import itertools
import json
import linecache
import numbers
import operator
import os
import re
import runpy
import sys
import time
import types
from collections import deque
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from .choices import HEURISTICS, merit
from .edits import edits_of
from .forms import Form, read_board
from .prediction import in_time, misleading, neighbours, wander
from .priority import HEURISTIC_NAMES, priority_flaw
from .results import fields
from .source import role_of

MOST_SAMPLES = 250
MOST_GIVEN = 30
# A function that makes more calls than this is a search, and too slow to be called again.
LONGEST_PART = 3000
LONGEST_EXPANSION = 500
LEAST_TO_PROVE = 8
SECONDS_TO_REPLAY = 1.0

# Python 3.8 cannot evaluate these.
if TYPE_CHECKING:
    from .prediction import Cells

    Slot = tuple[Any, ...]  # The name of a parameter, and then the attributes that lead to a board.


class Sample(NamedTuple):
    boards: dict[Slot, Cells]
    kind: str
    value: Any


def board_of(value: Any, count: int) -> tuple[Form, Cells] | None:
    if hasattr(value, "tolist") and getattr(value, "size", 0) == count:
        found = read_board(value.tolist())
        found = found and (found[0]._replace(layout="matrix" if value.ndim > 1 else "vector"), found[1])
    else:
        may_be = isinstance(value, int) or isinstance(value, (str, list, tuple)) and 1 < len(value) <= 4 * count
        found = read_board(value) if may_be else None
    return (found[0], tuple(found[1])) if found and len(found[1]) == count else None


def boards_in(value: Any, count: int, depth: int = 2) -> Iterator[tuple[Slot, Cells]]:
    """The boards that a value is or holds, but not those of a parent or a goal."""
    found = board_of(value, count)
    if found:
        yield (), found[1]
    elif depth and not isinstance(value, (str, numbers.Number, set, types.ModuleType, type)):
        is_short = isinstance(value, (list, tuple)) and len(value) <= 6
        parts = dict(enumerate(value)) if is_short else fields(value) if len(fields(value)) < 30 else {}
        for name, part in parts.items():
            if role_of(str(name)) not in ("none", "goal", "set", "list"):
                yield from (((name, *slot), cells) for slot, cells in boards_in(part, count, depth - 1))


def with_board(holder: Any, slot: Slot, cells: Cells, width: int) -> Any:
    """A copy of a value, with another board in its slot."""
    if not slot:
        found = board_of(holder, len(cells))
        return found[0].board(list(cells), width) if found else None
    changed = copy.copy(holder)
    if isinstance(holder, (dict, list)):
        changed[slot[0]] = with_board(holder[slot[0]], slot[1:], cells, width)
    else:
        object.__setattr__(changed, slot[0], with_board(getattr(holder, slot[0]), slot[1:], cells, width))
    return changed


def described(result: Any, count: int) -> tuple[str, Any]:
    """The kind of a function's result, and what matters of it."""
    result = result.item() if getattr(result, "shape", None) == () else result
    if result is None or isinstance(result, bool):
        return ("nothing", None) if result is None else ("truth", int(result))
    if isinstance(result, numbers.Real) and not board_of(result, count):
        return ("number", float(result)) if -1e6 < float(result) < 1e6 else ("other", None)
    items = list(result.values()) if isinstance(result, dict) else result
    if board_of(result, count) is None and isinstance(items, (list, tuple, set, deque)):
        if len(items) > 6:
            return "list", len(items)
        items = [item for item in items if item is not None]
        held = [next((cells for _, cells in boards_in(item, count)), None) for item in items]
        if all(held):
            return "boards", held
        if not isinstance(result, tuple) or not any(held):
            return "list", len(items)
    board = next((cells for _, cells in boards_in(result, count)), None)
    return ("board", [board]) if board else ("other", None)


def as_yielded(item: Any, count: int) -> Any:
    """The board in an item, as it is now. A generator may undo its move when it goes on."""
    return next((cells for _, cells in boards_in(item, count)), item)


def is_few_nodes(result: Any) -> bool:
    is_few = isinstance(result, list) and 2 <= len(result) <= 4
    return is_few and not isinstance(result[0], (str, numbers.Number)) and not read_board(result)


def is_shallow_copy(made: Any, given: Any) -> bool:
    """Whether one board is a new list of another's own rows."""
    are_two = isinstance(made, list) and isinstance(given, list) and made is not given and read_board(made)
    return bool(are_two) and all(isinstance(row, list) and row is other for row, other in zip(made, given))


def is_one_swap(given: dict[Slot, Cells], changed: list[Cells]) -> bool:
    return len(given) == len(changed) == 1 and sum(map(operator.ne, *given.values(), *changed)) == 2


def is_getter(code: types.CodeType) -> bool:
    """Whether a function only hands out a field of its object."""
    steps = " ".join(step.opname for step in dis.get_instructions(code))
    return bool(re.fullmatch(r"(RESUME )?LOAD_FAST\w* LOAD_ATTR RETURN_VALUE", steps))


class Function:
    """What is known of one of the program's functions."""

    def __init__(self, frame: types.FrameType, depth: int) -> None:
        self.code, self.names, self.depth = frame.f_code, frame.f_globals, depth
        self.callers: list[Function] = []  # In the order of their first calls.
        self.is_generator = bool(self.code.co_flags & inspect.CO_GENERATOR)
        self.parameters = self.code.co_varnames[: self.code.co_argcount + self.code.co_kwonlyargcount]
        self.first_locals = dict(frame.f_locals)
        self.calls = self.span = self.open = 0
        self.is_recursive = False
        self.samples: list[Sample] = []

    def slot(self, goal: Cells) -> Slot | None:
        """Where its board comes in: the slot whose boards differ most, and are not always the goal."""
        slots = dict.fromkeys(slot for sample in self.samples for slot in sample.boards)

        def merit(slot: Slot) -> tuple[int, int]:
            return len({sample.boards.get(slot) for sample in self.samples} - {goal, None}), -len(slot)

        return max(slots, key=merit, default=None)

    def compares_boards(self) -> bool:
        """Whether it says yes or no of two boards that both vary, as `__lt__` does. That is no test of either."""
        slots = {slot for sample in self.samples for slot in sample.boards}
        varying = {slot[0] for slot in slots if len({it.boards.get(slot) for it in self.samples} - {None}) > 1}
        return len(varying) > 1 and any(sample.kind == "truth" for sample in self.samples)

    def replayed(self, slot: Slot, cells: Cells, width: int) -> Any:
        """Its result for another board, with its other arguments as they were at its first call."""
        closure = tuple(types.CellType(self.first_locals.get(name)) for name in self.code.co_freevars)
        given = {name: self.first_locals[name] for name in self.parameters}
        given[slot[0]] = with_board(given[slot[0]], slot[1:], cells, width)
        values, unnamed = list(given.values()), self.code.co_argcount
        function = types.FunctionType(self.code, self.names, closure=closure)
        return self.outcome(function(*values[:unnamed], **dict(list(given.items())[unnamed:])), given)

    def outcome(self, result: Any, arguments: dict[str, Any]) -> Any:
        """A heuristic may keep its value in its object, and return nothing."""
        if result is not None or not re.search(HEURISTICS, self.code.co_name.lower()):
            return result
        held = fields(arguments.get("self"))
        stored = [held[name] for name in self.code.co_names if name in held and re.fullmatch(HEURISTIC_NAMES, name)]
        return stored[0] if len(stored) == 1 else None


class Call(NamedTuple):
    function: Function
    began: int
    boards: dict[Slot, Cells]
    arguments: dict[str, Any]
    passed_on: set[Cells]  # The boards that it gives to other functions.


class Observer:
    """A profile function. `name_of` gives a file's name, or None if it is not the program's. `stop` ends a long run."""

    def __init__(self, request: dict[str, Any], name_of: Callable[[str], str | None], stop: Callable[[], Any]) -> None:
        self.request, self.name_of, self.stop = request, name_of, stop
        self.width, self.goal = request["width"], tuple(request["goal"])
        self.deadline = time.monotonic() + request["seconds"]
        self.functions: dict[types.CodeType, Function | None] = {}
        self.stack: list[Call] = []
        self.yielded: dict[int, tuple[dict[Slot, Cells], list[Any]]] = {}
        self.events = 0
        self.first_met: dict[Cells, int] = {}  # The event at which each board was first an argument.

    def function_of(self, frame: types.FrameType) -> Function | None:
        code = frame.f_code
        if code not in self.functions:
            is_named = code.co_name not in ("<listcomp>", "<genexpr>", "<dictcomp>", "<setcomp>")
            is_wanted = is_named and self.name_of(code.co_filename)
            self.functions[code] = Function(frame, len(self.stack)) if is_wanted else None
        return self.functions[code]

    def __call__(self, frame: types.FrameType, event: str, result: Any) -> None:
        if time.monotonic() > self.deadline:
            self.stop()
        function = self.function_of(frame)
        # The work of an import would outweigh a short search, and use up its time.
        self.events += function is not None
        if not function and event == "call" and frame.f_code.co_name == "<module>":
            self.deadline = time.monotonic() + self.request["seconds"]
        if function and event == "call":
            self.enter(function, frame)
        elif function and event == "return" and self.stack:
            self.leave(frame, result)

    def enter(self, function: Function, frame: types.FrameType) -> None:
        function.calls += 1
        if self.stack and self.stack[-1].function not in function.callers:
            function.callers.append(self.stack[-1].function)
        function.is_recursive |= function.open > 0
        function.open += 1
        is_sampled = function.calls <= 4 * MOST_SAMPLES and len(function.samples) < MOST_SAMPLES
        caller = self.stack[-1] if self.stack else None
        is_passed = caller is not None and bool(caller.boards) and self.events - caller.began < LONGEST_EXPANSION
        arguments = {name: frame.f_locals.get(name) for name in function.parameters} if is_sampled or is_passed else {}
        boards = self.boards_among(arguments)
        for cells in boards.values():
            self.first_met.setdefault(cells, self.events)
        if caller and is_passed:
            caller.passed_on.update(boards.values())
        self.stack.append(Call(function, self.events, boards if is_sampled else {}, arguments, set()))

    def boards_among(self, arguments: dict[str, Any]) -> dict[Slot, Cells]:
        boards = {}
        with contextlib.suppress(Exception):
            for name, value in arguments.items():
                boards.update({(name, *slot): cells for slot, cells in boards_in(value, len(self.goal))})
        return boards

    def leave(self, frame: types.FrameType, result: Any) -> None:
        function, began, boards, arguments, passed_on = self.stack.pop()
        function.open -= 1
        function.span = max(function.span, self.events - began)
        if function.is_generator and boards:
            boards, items = self.yielded.setdefault(id(frame), (boards, []))
            if result is not None:
                items.append(as_yielded(result, len(self.goal)))
                return
            result = self.yielded.pop(id(frame))[1]
        with contextlib.suppress(Exception):
            after = self.boards_among(arguments) if boards and self.events - began < LONGEST_EXPANSION else boards
            changed = [after.get(slot, cells) for slot, cells in boards.items() if after.get(slot) != cells]
            if changed and is_few_nodes(result) and all(result is not given for given in arguments.values()):
                held = {cells for item in result for _, cells in itertools.islice(boards_in(item, len(self.goal)), 1)}
                function.samples.append(Sample(boards, "spoilt", len(held) == 1))
            elif changed and any(is_shallow_copy(result, given) for given in arguments.values()):
                function.samples.append(Sample(boards, "spoilt", True))
            elif isinstance(result, (bool, type(None))) and is_one_swap(boards, changed):
                function.samples.append(Sample(boards, "board", changed))  # It makes a move in place.
            elif boards or function.calls <= 2:
                kind, value = described(function.outcome(result, arguments), len(self.goal))
                is_brief = self.events - began < LONGEST_EXPANSION and kind in ("nothing", "number", "other")
                made = self.successors_among(passed_on, boards, began) if is_brief else []
                function.samples.append(Sample(boards, "boards", made) if made else Sample(boards, kind, value))

    def successors_among(self, passed_on: set[Cells], own: dict[Slot, Cells], began: int) -> list[Cells]:
        """A function may put a board's successors on the queue itself. It still hands each to a constructor or a test.

        It may hand on other boards too, such as the start. So an illegal successor must be new, and one swap away.
        """
        near = passed_on & {cells for board in own.values() for cells in neighbours(board, self.width)}
        new = {cells for cells in passed_on if self.first_met[cells] > began and cells != self.goal}
        swapped = {cells for cells in new for board in own.values() if sum(map(operator.ne, cells, board)) == 2}
        made = sorted((near | swapped) - set(own.values()))
        return made if len(made) <= 4 and len(near) >= 2 else []

    def value_function(self, function: Function, slot: Slot) -> Callable[[Cells], Any] | None:
        """The function as one of the board alone, if calling it so gives every result that was seen."""
        seen = {sample.boards[slot]: sample for sample in function.samples if slot in sample.boards}
        # An object may keep the blank's place beside its board, and a few samples would not show that.
        others = [cells for sample in function.samples for at, cells in sample.boards.items() if at != slot]
        has_one_board = all(cells == self.goal for cells in others)
        with_boards = {at[0] for sample in function.samples for at in sample.boards}
        is_alone = len(slot) == 1 and has_one_board and set(function.parameters) <= {"self", *with_boards}
        is_proven = len(seen) >= LEAST_TO_PROVE or is_alone
        kinds = {sample.kind for sample in seen.values()}
        # A function for the neighbours often leaves out a move because of where the search came from.
        is_plain = kinds <= {"number", "truth"} or kinds == {"boards"} and len(seen) >= LEAST_TO_PROVE
        if not is_proven or not is_plain or function.is_recursive or function.span > LONGEST_PART:
            return None

        def value(cells: Cells) -> Any:
            result = function.replayed(slot, cells, self.width)
            if function.is_generator:
                result = [as_yielded(item, len(cells)) for item in itertools.islice(result, 7)]
            return described(result, len(cells))[1]

        with contextlib.suppress(Exception):
            if all(value(cells) == sample.value for cells, sample in itertools.islice(seen.items(), 60)):
                return value
        return None

    def given_boards(self) -> list[Cells]:
        """The boards that the program had from the outset, and did not come upon in a search."""
        first = list(itertools.islice(self.first_met, MOST_GIVEN))
        return [cells for at, cells in enumerate(first) if set(neighbours(cells, self.width)).isdisjoint(first[:at])]

    def place(self, function: Function) -> list[Any]:
        return [self.name_of(function.code.co_filename), function.code.co_firstlineno]

    def record(self, function: Function) -> dict[str, Any]:
        code, slot = function.code, None if function.compares_boards() else function.slot(self.goal)
        samples = [[sample.boards.get(slot or ()), {sample.kind: sample.value}] for sample in function.samples]
        value = self.value_function(function, slot) if slot and self.request["boards"] else None
        place = self.place(function)
        replays, predicted = [], []
        met = {cells for sample in function.samples for cells in sample.boards.values()}
        with contextlib.suppress(Exception):
            if value and place == self.request["predict"]:
                predicted = misleading(value, self.request["boards"], self.goal, self.width)
            elif value and any(sample.kind == "boards" and sample.boards for sample in function.samples):
                # A short search meets too few boards to show that a move is never made.
                made = [(cells, value(cells)) for cells in in_time(wander(self.goal, self.width), SECONDS_TO_REPLAY)]
                samples += [[cells, {"boards": boards}] for cells, boards in made if isinstance(boards, list)]
            elif value and not self.request["predict"]:
                for cells, _ in in_time(self.request["boards"], SECONDS_TO_REPLAY):
                    replays.append([cells, value(tuple(cells))])
        callers = [self.place(caller) for caller in function.callers]
        figures = {name: getattr(function, name) for name in ("calls", "span", "depth", "is_recursive")}
        figures["takes_only_board"] = slot is not None and set(function.parameters) <= {"self", slot[0]}
        figures["is_getter"] = is_getter(code)
        name = getattr(code, "co_qualname", code.co_name).replace(".<locals>", "")
        lists = {"samples": samples, "replays": replays, "predicted": predicted, "met": sorted(met)}
        lists["given"] = [cells for cells in self.given_boards() if cells in met]
        return {"name": name, "merit": merit(name), "place": place, "callers": callers, **figures, **lists}

    def report(self) -> str:
        """The records as JSON, once the run has ended or been stopped."""
        for call in self.stack:
            call.function.span = max(call.function.span, self.events - call.began)
        functions = [function for function in self.functions.values() if function]
        records = [self.record(each) for each in functions]
        with contextlib.suppress(SyntaxError, RecursionError, UnicodeError):
            add_readings(records, [each.code for each in functions] if self.request["reads_source"] else [])
        return json.dumps(records)


def add_readings(records: list[dict[str, Any]], codes: list[types.CodeType]) -> None:
    """Adds to each record what the source of its function shows."""
    files = sorted({code.co_filename for code in codes})
    trees = {file: ast.parse("".join(linecache.getlines(file))) for file in files}
    flaw = priority_flaw(trees, {(code.co_filename, code.co_firstlineno) for code in codes})
    for record, code in zip(records, codes):
        record["priority"] = flaw[1:] if flaw and flaw[0] == code.co_filename else None
        record["edits"] = edits_of(code, trees)


def name_in_folder(file: str) -> str | None:
    path = os.path.abspath(file)
    is_own = path.startswith(os.getcwd() + os.sep) and "site-packages" not in path or path.endswith(".ipynb.py")
    return os.path.relpath(path) if is_own and os.path.isfile(path) else None


def observe(request_file: str, script: str, *arguments: str) -> None:
    def finish() -> None:
        sys.setprofile(None)
        with open(request_file + ".out", "w", encoding="utf-8") as report:
            report.write(observer.report())
        os._exit(0)

    with open(request_file, encoding="utf-8") as file:
        observer = Observer(json.load(file), name_in_folder, finish)
    sys.argv = [script, *arguments]
    sys.path.insert(0, os.path.dirname(os.path.abspath(script)))
    sys.setprofile(observer)
    try:
        runpy.run_path(script, run_name="__main__")
    finally:
        finish()
