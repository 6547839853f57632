"""Calling a user's callable with the harness's forms and plan. With no file to read, the forms are a fixed list."""

from __future__ import annotations

import contextlib
import importlib
import inspect
import os
import sys
from collections.abc import Callable
from typing import Any

from ._board import Board
from ._errors import Error
from ._harness import calling, forms, heuristic, source

Form = forms.Form

# A string has one digit a cell.
MOST_CELLS_IN_STRING = 10
WRAP_IT = "wrap it in a function of the board alone, such as `lambda board: Puzzle(board).solve(manhattan)`"
FACTS = ("goal", "width", "height")
SAY_SO = "if it takes another form or size of board, say so with `form=` or `size=`"
# The harness's layout for each name that `form=` takes.
PLAIN_LAYOUTS = {"list": "list", "tuple": "tuple", "rows": "lists", "tuple-rows": "tuples"}
LAYOUTS = {**PLAIN_LAYOUTS, "array": "vector", "array-rows": "matrix", "string": "packed", "board": "list"}


def forms_to_try(chosen: str | None, like: Board) -> list[Form]:
    """The forms of a board, likeliest first. `chosen` is the user's `form=`."""
    if chosen is not None and chosen not in LAYOUTS:
        raise Error(f"unknown form {chosen!r}", "syntax", f"the forms are {', '.join(LAYOUTS)}")
    # A function cannot want an array unless NumPy has been imported.
    unfit = ["array", "array-rows"] * ("numpy" not in sys.modules) + ["string"] * (len(like) > MOST_CELLS_IN_STRING)
    names = [chosen] if chosen else [name for name in LAYOUTS if name not in unfit]
    blanks = [None, "_", -1, len(like)] if like.width else []
    as_board = Form("list", wrapper="tilesh.Board")
    respelt = [Form(LAYOUTS[name], blank) for blank in blanks for name in names if name in PLAIN_LAYOUTS]
    return [as_board if name == "board" else Form(LAYOUTS[name]) for name in names] + respelt


def as_word(function: Callable[..., Any]) -> str | None:
    """`FILE.py:Class.method`, for a method that needs an instance. The shell knows how to make one."""
    if not inspect.isfunction(function) or function.__code__.co_varnames[:1] != ("self",):
        return None
    file = function.__code__.co_filename
    is_reachable = os.path.isfile(file) and function.__qualname__.count(".") == 1
    return f"{os.path.abspath(file)}:{function.__qualname__}" if is_reachable else None


def name_of(function: Callable[..., Any]) -> str:
    name = getattr(function, "__name__", type(function).__name__)
    return name if name.isidentifier() else "lambda"


def plan_of(function: Callable[..., Any]) -> calling.Plan:
    """A default stays, unlike in a file: `partial(h, goal=mine)` and `lambda board, w=w: ...` are the user's choice."""
    required = []
    with contextlib.suppress(TypeError, ValueError):  # Native code may have no signature.
        required = [each for each in calling.named_parameters(function) if each.default is each.empty]
    if any(each.name == "self" for each in required):
        raise Error("tilesh cannot tell what to pass as `self`", "program", WRAP_IT)
    try:
        return calling.plan_for(required or [inspect.Parameter("board", inspect.Parameter.POSITIONAL_ONLY)])
    except calling.Unusable as error:
        raise Error(str(error), "program", WRAP_IT) from None


class LiveCaller(calling.Caller):
    """A callable of this process, ready for boards that have the size and goal of `like`."""

    def __init__(self, function: Callable[..., Any], form: Form, like: Board) -> None:
        # Only `audit` takes a puzzle that does not slide, and it gives a solved board as `like`.
        super().__init__(form, like.width or len(like), like._puzzle.goal_cells() or like.cells)
        self.function, self.plan, self.like = function, plan_of(function), like

    def argument(self, role: str, cells: list[int]) -> Any:
        value = super().argument(role, cells)
        return self.like._with_cells(value) if self.form.wrapper and role in ("board", "goal") else value

    def __call__(self, cells: list[int]) -> Any:
        return calling.call(self.function, self.plan, lambda role: self.argument(role, cells))

    def values(self, boards: list[list[int]]) -> list[float]:
        return [heuristic.number(self(cells)) for cells in boards]

    def __str__(self) -> str:
        # A blank of 0 goes unsaid, since some puzzles have none.
        board = forms.LAYOUTS[self.form.layout] if self.form.blank == 0 else self.form.summary()["description"]
        return ", and ".join([f"a {self.form.wrapper}" if self.form.wrapper else board, *self.extras()])

    def extras(self) -> list[str]:
        return [f"the {role}" if role in FACTS else f"`{each.name}`" for each, role in self.plan if role != "board"]

    def is_guessed(self) -> bool:
        """Whether a parameter's name did not settle its value, so that an exception may come from a wrong guess."""
        sure = ("board", "width", "height")
        return any(role not in sure and not role == source.role_of(each.name) == "goal" for each, role in self.plan)


class BatchCaller(LiveCaller):
    def __call__(self, cells: list[int]) -> float:
        """For a trial. A batch of one might lose its dimension, and no usual board has 7 rows or cells."""
        return self.values([cells] * 7)[0]

    def values(self, boards: list[list[int]]) -> list[float]:
        def value_for(role: str) -> Any:
            if role not in ("board", "blank", "row", "column"):
                return self.argument(role, self.goal)
            batch = [self.argument(role, cells) for cells in boards]
            return importlib.import_module("numpy").array(batch) if self.form.layout in ("vector", "matrix") else batch

        result = calling.call(self.function, self.plan, value_for)
        items = list(result.tolist() if hasattr(result, "tolist") else result)
        if len(items) != len(boards):
            raise ValueError(f"it returned {len(items)} values for {len(boards)} boards")
        # A network's output often has the shape (count, 1).
        return [heuristic.number(item[0] if isinstance(item, list) and len(item) == 1 else item) for item in items]


def suggests_other_form(error: BaseException | None) -> bool:
    return isinstance(error, (TypeError, AttributeError))
