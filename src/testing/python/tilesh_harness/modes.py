"""The command line of the harness: `python3 start.py MODE FILE ...`.

    describe FILE NAME                     what the file shows, as JSON; none of it is run
    searches FILE NAME                     the same for the functions that may be its search; NAME is empty
    hidden FILE NAME                       the same for each A* that it uses beside other searches; NAME is empty
    unscrambled FILE NAME                  the same for its texts with a board in place of a random one; NAME is empty
    calls FILE NAME WIDTH GOAL...          finds the forms of board with which a search works, as JSON
    solve FILE NAME FORM WIDTH CELLS GOAL  calls the function once, and prints its result
    probe FILE NAME                        finds the form of board that a heuristic takes, as JSON
    values FILE NAME FORM                  prints a heuristic's value for each line of input, and flushes at an empty one
    observe REQUEST SCRIPT ARGUMENT...     runs a program, and records what its functions do

`probe` and `values` read the width and the goal from the first line of input.
The harness needs only the standard library of Python 3.8.
"""

from __future__ import annotations

import ast
import contextlib
import json
import os
import sys
from typing import Any, TextIO

from .calling import FileCaller, Unusable, failure
from .forms import Form, likely_forms, likely_width
from .heuristic import number, probe
from .observer import observe
from .results import announced
from .scrambles import unscrambled
from .searches import SearchCaller, calls, hidden_a_stars, searches
from .source import DEFINITIONS, Source, bound_names


def describe(source: Source) -> dict[str, Any]:
    names = [name for name in source.functions if "__" not in name or name == source.name]
    for node in source.statements:
        value = node.value if isinstance(node, ast.Assign) else None
        is_named = source.name in bound_names(node) and not isinstance(node, DEFINITIONS)
        if isinstance(value, ast.Lambda) or is_named and not isinstance(value, (ast.Constant, ast.List, ast.Tuple)):
            names += sorted(bound_names(node))
    forms = [form.summary() for form in likely_forms(source)]
    return {"functions": names, "forms": forms, "width": likely_width(source)}


def take_streams() -> tuple[TextIO, TextIO]:
    """Keeps standard input and output for tilesh, and gives the function empty ones."""
    streams = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return streams


def parse_cells(text: str) -> list[int]:
    return [int(word) for word in text.replace(",", " ").split()]


def print_values(caller: FileCaller, boards: TextIO, out: TextIO) -> None:
    for line in boards:
        if line.isspace():
            out.flush()
            continue
        try:
            print(number(caller(parse_cells(line))), file=out)
        except SystemExit as error:
            raise Unusable("it called `exit`") from error


def with_function(mode: str, path: str, name: str, *rest: str) -> None:
    source = Source(path, name)
    readers = {"describe": describe, "searches": searches, "hidden": hidden_a_stars, "unscrambled": unscrambled}
    if mode in readers:
        print(json.dumps(readers[mode](source)))
        return
    sys.argv = [path]
    sys.path[:0] = [os.path.dirname(os.path.abspath(path)), os.getcwd()]
    if mode == "solve":
        caller = SearchCaller.of_summary(source, rest[0], int(rest[1]), parse_cells(rest[3]))
        start = parse_cells(rest[2])
        print(announced(caller.answer(start), start, caller.goal), end="")
        return
    boards, out = take_streams()
    if mode == "calls":
        with out:
            print(json.dumps(calls(source, int(rest[0]), [parse_cells(goal) for goal in rest[1:]])), file=out)
        return
    width, *goal = parse_cells(boards.readline())
    with out, contextlib.redirect_stderr(sys.stdout):
        if mode == "probe":
            print(json.dumps(probe(source, width, goal)), file=out)
        else:
            print_values(FileCaller(source, Form(*ast.literal_eval(rest[0])), width, goal), boards, out)


def main(mode: str, *arguments: str) -> None:
    try:
        if mode == "observe":
            observe(*arguments)
        else:
            with_function(mode, *arguments)
    except Exception as problem:  # noqa: BLE001
        print(failure(problem).rstrip(), file=sys.__stderr__)
        sys.exit(1)
