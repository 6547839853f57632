"""Commands that ask the user's callables for the values of boards."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, Union

from _tilesh import native

from ._board import Board
from ._call import Call, R
from ._errors import Error
from ._functions import SAY_SO, BatchCaller, LiveCaller, as_word, name_of
from ._harness import calling
from ._inputs import valid_text
from ._trials import OTHER_GOAL, best_trial

HeuristicLike = Union[str, Callable[..., Any]]


class GuidedCall(Call):
    """`form` and `batch` say how its callables take their boards."""

    def __init__(self, form: str | None, batch: bool) -> None:
        super().__init__()
        self.form, self.batch = form, batch
        self.callers: dict[str, LiveCaller] = {}

    def fit(self, function: Any, name: str, **puzzle: Any) -> tuple[LiveCaller, list[str]]:
        """Finds how to call a function, and lets commands know it by a name. Also gives the warnings of `best_trial`."""
        if not callable(function):
            hint = 'give a function, or a name such as "manhattan"'
            raise Error(f"{function!r:.60} is not a heuristic", "syntax", hint)
        in_form = functools.partial(BatchCaller if self.batch else LiveCaller, function)
        trial, warnings = best_trial(in_form, self.form, **puzzle)
        self.callers[name] = trial.caller
        return trial.caller, warnings

    def guide(self, heuristic: HeuristicLike | None, like: Board) -> str | None:
        """The word for a heuristic that is to guide searches of boards like this one."""
        word = callable(heuristic) and as_word(heuristic) or heuristic
        if word is None or isinstance(word, str):
            return word
        # The brackets tell it from a heuristic of tilesh's that has the same name.
        name = f"{name_of(word)}()"
        name += f"#{len(self.callers) + 1}" * (name in self.callers)
        definition = like._puzzle.definition()
        size, goal = None if definition else like._puzzle.name(), like.goal if like.width else None
        _, warnings = self.fit(word, name, size=size, goal=goal, puzzle=definition)
        for warning in (warning for warning in warnings if warning.startswith(OTHER_GOAL)):
            raise Error("the heuristic is not for this goal", "program", warning)
        return name

    def run(self, kind: type[R], *words: str, **options: Any) -> R:
        how = "many boards at once, each" if self.batch else "each board"
        heuristics = [(name, f"{how} as {caller}") for name, caller in self.callers.items()]
        command = [*words, *self.options(options)]
        return self.result(kind, lambda: self.session.start_with_heuristics(command, heuristics), self.serve)

    def serve(self, request: native.ValuesWanted) -> None:
        caller, boards = self.callers[request.name], request.cells()
        groups = [boards] if self.batch else [[cells] for cells in boards]
        request.give([value for group in groups for value in values_or_error(caller, group)])


def values_or_error(caller: LiveCaller, boards: list[list[int]]) -> list[float]:
    try:
        return caller.values(boards)
    except (Exception, SystemExit) as error:
        where = f"a batch of {len(boards)} boards" if len(boards) > 1 else f"the board {boards[0]!s:.200}"
        message = f"the heuristic failed on {where}, given as {caller}:\n{calling.failure(error).rstrip()}"
        raise Error(valid_text(message), "program", SAY_SO) from error
