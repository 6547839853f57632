"""Finds the searches in a program, and the form of board with which each gets to work."""

from __future__ import annotations

import ast
import contextlib
import io
import itertools
import re
import sys
import types
from collections import deque
from collections.abc import Iterator
from typing import Any

from .calling import FileCaller
from .choices import A_STAR_NAMES, BREADTH_FIRST_NAMES, Choice, Uses, choices_for, merit
from .forms import PACKED, Form, likely_forms
from .heuristic import TooSlow, time_limit, walks
from .observer import boards_in, name_in_folder
from .prediction import in_time, neighbours
from .results import fields, plain
from .source import Source, identifiers, name_of

SEARCH_NAMES = r"solv|search|busca|shortest|(find|get).?(path|solution)|^_*(run|execute|ids|ida)$|puzzle$"
BLIND_NAMES = rf"{BREADTH_FIRST_NAMES}|iddfs|deepening|^ids$"
OTHER_NAMES = r"solvab|solved|^test|print|show|display|draw|animat|shuffl|random|create|^__"
KEPT = r"path|solution|^_*(moves|actions)$|(goal|final)_?node"
MOST_SEARCHES = 4
MOST_HIDDEN = 2
MOST_CALLS = 3
MOST_CHOICES = 8
# A search of a board four moves from its goal runs far fewer lines, and makes a move within the first of them.
MOST_LINES = 60_000
LINES_TO_MOVE = 3000
SECONDS_TO_TRY = 3.0


def searches(source: Source) -> list[tuple[str, str]]:
    """The files and names of the functions that seem to search for a shortest solution, likeliest first."""
    found = []
    for at, each in enumerate(source.program()):
        for name, function in each.functions.items():
            own, reached = function.name.lower(), each.reached(function)
            is_named = re.search(f"{SEARCH_NAMES}|{BLIND_NAMES}|star", own)
            loops = any(isinstance(part, ast.While) for node in reached for part in ast.walk(node))
            is_search = is_named or takes_from_queue(function)
            if is_search and merit(name) >= 0 and not re.search(OTHER_NAMES, own) and "start" not in own:
                rank = (not is_named, at > 0, own.startswith("_"), -merit(name), not loops, own.endswith("puzzle"))
                found.append((rank, each.path, name))
    return [(path, name) for _, path, name in sorted(found, key=lambda each: each[0])][:MOST_SEARCHES]


def takes_from_queue(function: ast.AST) -> bool:
    """Whether it works as a search for a shortest solution does, whatever its name. A depth-first one has a stack."""
    loops = [node for node in ast.walk(function) if isinstance(node, ast.While)]
    calls = [node for loop in loops for node in ast.walk(loop) if isinstance(node, ast.Call)]
    return any(
        name_of(call.func) in ("popleft", "heappop") or name_of(call.func) == "pop" and call.args for call in calls
    )


def hidden_a_stars(source: Source) -> list[tuple[str, str]]:
    """Those of the searches that are named for A*, if the program uses them, and another search or heuristic too."""
    used = {name.lower() for each in source.program() for name in identifiers(each.tree)}
    defined = {function.name.lower() for each in source.program() for function in each.functions.values()}
    has_other = any(merit(name) < 0 or re.search(BLIND_NAMES, name) for name in used & defined)
    has_other = has_other or len(used & {name.lower() for name in Uses(source).heuristics()}) > 1
    own = [(path, name) for path, name in searches(source) if name.rpartition(".")[2].lower() in used]
    return [(path, name) for path, name in own if has_other and re.search(A_STAR_NAMES, name.lower())][:MOST_HIDDEN]


class SearchCaller(FileCaller):
    def summary(self) -> dict[str, str]:
        """`form` is a literal, from which `of_summary` makes the caller again."""
        chosen = "".join(f", and {choice.in_words()} as `{name}`" for name, choice in self.choices.items())
        form = repr((*self.form, {name: tuple(choice) for name, choice in self.choices.items()}))
        return {"form": form, "description": self.form.summary()["description"] + chosen}

    @classmethod
    def of_summary(cls, source: Source, form: str, width: int, goal: list[int]) -> SearchCaller:
        values = ast.literal_eval(form)
        own, rest = values[: len(Form._fields)], values[len(Form._fields) :]
        return cls(
            source, Form(*own), width, goal, None, {name: Choice(*it) for each in rest for name, it in each.items()}
        )

    def answer(self, cells: list[int]) -> Any:
        """The result, in plain lists. A search that returns no path may keep it in its object or its module."""
        before = dict(self.names)
        result = self(cells)
        changed = {name: value for name, value in self.names.items() if value is not before.get(name)}
        kept = [value for name, value in {**changed, **fields(self.instance)}.items() if re.search(KEPT, name.lower())]
        paths = map(plain, kept if result is None or isinstance(result, (int, float, deque, set)) else [])
        return next((path for path in paths if path and isinstance(path, (list, str))), plain(result))


class Attempt:
    """One call of a search, which is stopped if it goes on for long. It serves as its own trace function."""

    def __init__(self, caller: SearchCaller, start: list[int]) -> None:
        self.caller, self.near = caller, set(neighbours(tuple(start), caller.width))
        self.lines, self.has_moved, self.has_answered, self.has_crashed = 0, False, False, False
        self.is_own: dict[str, bool] = {}
        printed = io.StringIO()
        try:
            with time_limit(2), contextlib.redirect_stdout(printed):
                sys.settrace(self)
                # A bare yes or no is more often that of a test, such as whether the board can be solved.
                self.has_answered = not isinstance(caller.answer(start), (bool, type(None))) or bool(printed.tell())
        except TooSlow:
            pass
        except (SystemExit, EOFError):
            self.has_answered = bool(printed.tell())
        except Exception:  # noqa: BLE001
            self.has_crashed = True
        finally:
            sys.settrace(None)

    def __call__(self, frame: types.FrameType, event: str, _: Any) -> Attempt | None:
        file = frame.f_code.co_filename
        if file not in self.is_own:
            self.is_own[file] = name_in_folder(file) is not None
        if not self.is_own[file]:
            return None
        self.lines += 1
        if self.lines > MOST_LINES:
            raise TooSlow
        if (
            not self.has_moved
            and self.lines < LINES_TO_MOVE
            and (event != "line" or self.lines < 500 or self.lines % 7 == 0)
        ):
            with contextlib.suppress(Exception):
                held = (boards_in(value, len(self.caller.goal)) for value in list(frame.f_locals.values()))
                self.has_moved = any(cells in self.near for boards in held for _, cells in boards)
        return self

    def merit(self) -> tuple[bool, bool, bool]:
        return self.has_moved, self.has_answered, not self.has_crashed


def attempts(source: Source, width: int, goals: list[list[int]]) -> Iterator[Attempt]:
    """The best attempt with each form. A parity test may be wrong about one board, so several are tried."""
    for form, choices in itertools.product(likely_forms(source), itertools.islice(choices_for(source), MOST_CHOICES)):
        tried: list[Attempt] = []
        for goal in goals if form.layout not in PACKED or len(goals[0]) <= 10 else ():
            for start in walks(goal, width)[4:1:-1]:
                tried.append(Attempt(SearchCaller(source, form, width, goal, None, choices), start))
                if tried[-1].has_moved or tried[-1].has_crashed:
                    break
            if tried[-1].merit() == (False, False, False):
                break
        if tried:
            # A function may take any goal and have a heuristic for only one. For that one it works far less.
            least = min((each.lines for each in tried if all(each.merit())), default=MOST_LINES)
            yield max(tried, key=lambda each: (each.merit(), each.lines < 2 * least))


def calls(source: Source, width: int, goals: list[list[int]]) -> list[dict[str, Any]]:
    """The forms with which the function makes a move or gives an answer, best first, each with its likeliest goal."""
    found = []
    for attempt in in_time(attempts(source, width, goals), SECONDS_TO_TRY):
        found += [attempt] if attempt.has_moved or attempt.has_answered else []
        if all(attempt.merit()):
            break
    best = sorted(found, key=Attempt.merit, reverse=True)[:MOST_CALLS]
    return [{**each.caller.summary(), "goal": goals.index(each.caller.goal)} for each in best]
