"""Calls a function with a board, and loads one from a file without the file's own example."""

from __future__ import annotations

import contextlib
import importlib
import inspect
import os
import sys
import traceback
import types
from collections.abc import Callable, Container
from typing import TYPE_CHECKING, Any

from .choices import Choice
from .forms import NESTED, Form
from .source import Source, Statement, needed_statements, role_of

if TYPE_CHECKING:
    Plan = list[tuple[inspect.Parameter, str]]  # The parameters that get an argument, with the role of each.


class Unusable(Exception):
    """The function cannot be called, for the reason given."""


NOTES: list[str] = []  # About set-up that could not be run, which may explain a later failure.


def plan_for(
    parameters: list[inspect.Parameter], is_class: bool = False, has_board: bool = False, chosen: Container[str] = ()
) -> Plan:
    """A parameter that is among the `chosen` has its own name for a role, after a `=`."""
    names = {each.name for each in parameters}
    # Alone, `rows` is a board and `h` is a cost.
    heights = ["rows"] * bool(names & {"cols", "columns"}) + ["h"] * ("w" in names)
    roles = ["height" if each.name in heights else role_of(each.name) for each in parameters]
    roles = [f"={each.name}" if each.name in chosen else role for each, role in zip(parameters, roles)]
    plan: Plan = []
    for each, role in zip(parameters, roles):
        given, is_optional = [role for _, role in plan], each.default is not each.empty
        is_first = not plan and not is_optional
        if is_first and not is_class and not has_board and "board" not in roles and each.name not in chosen:
            role = "board"  # As in `h(n)` or `h(x)`.
        elif role == "board" and "board" in given or each.name == "g" and not is_class:
            role = "none" if is_class else "other" if "goal" in [*roles, *given] else "goal"
            role = "zero" if each.name == "g" and role == "other" else role
        if is_optional:
            is_side = role == "width" and isinstance(each.default, int) and 3 <= each.default <= 5  # `w=2` is a weight.
            is_board = role == "board" and not has_board and (not plan or is_class and each.default is None)
            if not (is_side or role_of(each.name) == "goal" or is_board or each.name in chosen):
                continue
        elif role == "other":
            if not is_class:
                raise Unusable(f"tilesh cannot tell what to pass as `{each.name}`")
            role = "none"
        plan.append((each, role))
    if not is_class and not has_board and all(role != "board" for _, role in plan):
        raise Unusable("it takes no board")
    return plan


def named_parameters(function: Any) -> list[inspect.Parameter]:
    found = inspect.signature(function).parameters.values()
    return [each for each in found if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]


def call(function: Any, plan: Plan, value_for: Callable[[str], Any]) -> Any:
    unnamed, named = [], {}
    for each, role in plan:
        if each.default is each.empty and each.kind != each.KEYWORD_ONLY:
            unnamed.append(value_for(role))
        else:
            named[each.name] = value_for(role)
    return function(*unnamed, **named)


class Caller:
    """A function, ready for boards of one form and goal."""

    def __init__(self, form: Form, width: int, goal: list[int]) -> None:
        self.form, self.width, self.goal = form, width, goal

    def argument(self, role: str, cells: list[int]) -> Any:
        """Every call gets new arguments, since a function may change them."""
        if role in ("board", "goal"):
            return self.form.board(cells if role == "board" else self.goal, self.width)
        if role in ("blank", "row", "column"):
            row, column = divmod(cells.index(0), self.width)
            blank = [row, column] if self.form.layout in NESTED else cells.index(0)
            return {"blank": blank, "row": row, "column": column}[role]
        return {"width": self.width, "height": len(cells) // self.width, "zero": 0, "list": [], "set": set()}.get(role)

    def __call__(self, cells: list[int]) -> Any:
        raise NotImplementedError


class FileCaller(Caller):
    def __init__(
        self,
        source: Source,
        form: Form,
        width: int,
        goal: list[int],
        like: FileCaller | None = None,
        choices: dict[str, Choice] | None = None,
    ) -> None:
        """`like` is an earlier caller, whose loading need not be repeated. `choices` are by parameter."""
        super().__init__(form, width, goal)
        self.source = source
        self.plans: dict[Any, Plan] = {}
        self.supplied: set[str] = set()
        self.names: dict[str, Any] = {}
        self.choices = choices or {}
        self.instance: Any = None
        if like and not like.supplied and like.form.wrapper == form.wrapper:
            self.names = like.names
        else:
            self.load()

    def load(self) -> None:
        module = types.ModuleType("tilesh_subject")
        module.__file__ = os.path.abspath(self.source.path)
        module.__package__ = self.source.module().rpartition(".")[0]
        sys.modules[module.__name__], self.names = module, vars(module)
        functions = [choice.value for choice in self.choices.values() if choice.kind in ("name", "instance")]
        wanted = {self.source.name.split(".")[0], self.form.wrapper, *functions}
        NOTES.clear()
        with open(os.devnull, "w", encoding="utf-8") as nowhere, contextlib.redirect_stdout(nowhere):
            for statement in needed_statements(self.source, frozenset(wanted)):
                self.run(statement)

    def run(self, statement: Statement) -> None:
        """What a statement leaves half done is removed, so that the function fails instead of going wrong."""
        line, lost = statement.node.lineno, statement.writes if statement.asks else set()
        if statement.is_example:
            NOTES.append(f"Line {line} was left out, as it {'reads input' if statement.asks else 'is an example'}.")
        else:
            try:
                exec(statement.code, self.names)  # noqa: S102
                return
            except (Exception, SystemExit) as error:  # noqa: BLE001
                NOTES.append(f"Line {line} failed while loading: {type(error).__name__}: {error}")
                lost = statement.effects
        for name in statement.effects:
            if name in lost and not inspect.isroutine(self.names.get(name)):
                self.names.pop(name, None)
            is_unset = repr(self.names.get(name)) in ("None", "[]", "()", "0")
            if is_unset and statement.is_example and role_of(name) in ("goal", "width"):
                self.names[name] = self.argument(role_of(name), self.goal)
                self.supplied.add(role_of(name))

    def parameters(self, function: Any) -> list[inspect.Parameter]:
        named, written = named_parameters(function), self.source.functions.get(self.source.name)
        if named or not written or inspect.isclass(function):
            return named
        # A decorator may hide them behind `*args`.
        required = written.args.args[: len(written.args.args) - len(written.args.defaults)]
        names = [each.arg for each in required if each.arg not in ("self", "cls")]
        return [inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY) for name in names]

    def apply(self, function: Any, cells: list[int], has_board: bool = False) -> Any:
        key, is_class = getattr(function, "__func__", function), inspect.isclass(function)
        is_wrapper = is_class and function.__name__ == self.form.wrapper
        if key not in self.plans:
            chosen = () if is_wrapper else self.choices
            self.plans[key] = plan_for(self.parameters(function), is_class, has_board, chosen)

        def value_for(role: str) -> Any:
            if role.startswith("="):
                return self.chosen(self.choices[role[1:]], cells)
            if self.form.wrapper and not is_wrapper and (role == "board" or role == "goal" and self.form.wraps_goal):
                return self.apply(self.defined(self.form.wrapper), cells if role == "board" else self.goal)
            return self.argument(role, cells)

        return call(function, self.plans[key], value_for)

    def defined(self, name: str) -> Any:
        """A name of the subject's file, or else of one that it imports."""
        if name in self.names and not inspect.ismodule(self.names[name]):
            return self.names[name]
        for file in self.source.nearby()[1:]:
            if name in file.classes or name in file.functions:
                paths = {os.path.abspath(getattr(it, "__file__", None) or ""): it for it in list(sys.modules.values())}
                return getattr(paths.get(os.path.abspath(file.path)) or importlib.import_module(file.module()), name)
        raise Unusable(f"`{name}` could not be loaded")

    def chosen(self, choice: Choice, cells: list[int]) -> Any:
        if choice.kind in ("constant", "goal"):
            return choice.value if choice.kind == "constant" else self.argument("goal", cells)
        # It may be a method of the subject's own object, or of the class that holds a board.
        owners = [self.instance, self.defined(self.form.wrapper) if self.form.wrapper else None]
        methods = [getattr(owner, choice.value) for owner in owners if hasattr(owner, choice.value)]
        found = methods[0] if methods else self.defined(choice.value)
        return found() if choice.kind == "instance" else found

    def roles(self) -> set[str]:
        """All that has been handed over."""
        return self.supplied | {role for plan in self.plans.values() for _, role in plan}

    def __call__(self, cells: list[int]) -> Any:
        name, _, method = self.source.name.partition(".")
        owner = self.defined(name)
        if not method:
            function, has_board = owner, False
        elif [each.arg for each in self.source.functions[self.source.name].args.args[:1]] != ["self"]:
            function, has_board = getattr(owner, method), False
        else:
            instance = self.instance = self.apply(owner, cells)
            has_board = any(role == "board" for _, role in self.plans[owner])
            if isinstance(getattr(owner, method), property):
                return getattr(instance, method)
            function = types.MethodType(getattr(owner, method), instance)
        return self.apply(function, cells, has_board)


def failure(error: BaseException) -> str:
    """A traceback of the user's own frames, and what loading left out if that may be the cause."""
    home = os.path.dirname(__file__)  # In the Python package, this is the package's own folder.
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if os.path.dirname(frame.filename) != home]
    lines = ["Traceback (most recent call last):\n", *traceback.format_list(frames[-8:])] if frames else []
    lines += [f"{error}\n"] if isinstance(error, Unusable) else traceback.format_exception_only(type(error), error)
    return "".join(lines) + "\n".join(NOTES[:4] if isinstance(error, (NameError, Unusable)) else [])
