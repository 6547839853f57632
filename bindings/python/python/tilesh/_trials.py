"""Finding the form of board and the goal that a heuristic is written for, by trying it near the goal.

The wrong form often gives numbers too, and those would lead to a false verdict.
"""

from __future__ import annotations

import contextlib
import functools
import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ._board import Board
from ._commands import scramble
from ._errors import Error
from ._functions import SAY_SO, Form, LiveCaller, forms_to_try, suggests_other_form
from ._harness import heuristic
from ._time_limit import TimeUp, call_within

Trial = heuristic.Trial[LiveCaller]

NAMED_GOALS = ("ordered", "blank-first", "spiral")
ARRAY_LIKE = {"list": "vector", "tuple": "vector", "lists": "matrix", "tuples": "matrix"}
SECONDS_FOR_RIVAL = 10.0
OTHER_GOAL = "it gives 0 for another board."


def rank(trial: Trial) -> tuple[float, ...]:
    """Where no form gives values that vary, an exception that is not about the form says most."""
    if trial.varies:
        return trial.merit()
    return False, trial.knows_goal, not suggests_other_form(trial.error), bool(trial.error)


def try_forms(in_form: Callable[[Form, Board], LiveCaller], chosen: str | None, **puzzle: Any) -> Trial:
    solved = scramble(moves=0, **puzzle)
    walks = (scramble(moves=length, seed=seed, **puzzle).cells for seed, length in enumerate(heuristic.WALKS))
    boards = heuristic.walks(solved.cells, solved.width) if solved.width else list(walks)
    forms = forms_to_try(chosen, solved)
    tried: dict[Form, Trial] = {}

    def trials(wanted: Iterable[Form]) -> Iterator[Trial]:
        for form in wanted:
            # A wrong form may never end. But until one works, the function may be building a table.
            seconds = SECONDS_FOR_RIVAL if any(trial.works for trial in tried.values()) else math.inf
            with contextlib.suppress(TimeUp):
                run = functools.partial(Trial, in_form(form, solved), boards)
                tried[form] = tried.get(form) or call_within(seconds, run)
                yield tried[form]

    # Only a file's text says how it spells the blank, so here another spelling must do more than correlate better.
    plain = [form for form in forms if not is_respelt(form)]
    best = next((trial for trial in trials(plain) if trial.works), None)
    if best is None:
        best = max(trials(forms), key=lambda trial: rank(trial)[:3] if trial.varies else rank(trial))
    elif best.is_too_high:
        # Correlation may clear a function, but is too little to accuse one that works in a likelier form.
        best = max(trials(plain), key=rank)
    own = best.caller.form.layout
    alike = (own, "packed") if own in ("list", "tuple") else (own,)
    arrays = trials(form for form in forms if form.layout == ARRAY_LIKE.get(own))
    respelt = trials(form for form in forms if is_respelt(form) and form.layout in alike)
    return as_array(best, arrays) or with_own_blank(best, respelt) or best


def is_respelt(form: Form) -> bool:
    return form.blank != 0 or form.layout == "packed"  # In a string, the blank is the character "0".


def as_array(best: Trial, arrays: Iterable[Trial]) -> Trial | None:
    """Code for lists treats an array alike, or fails. Code for arrays runs on a list, but `board != 0` is then just
    True.
    """
    return next((trial for trial in arrays if rank(trial)[:3] >= rank(best)[:3] and trial.values != best.values), None)


def with_own_blank(best: Trial, respelt: Iterable[Trial]) -> Trial | None:
    """If another spelling of the blank ends the overestimates, then the function skips that spelling, and not 0."""
    if not best.is_too_high:
        return None
    return next((trial for trial in respelt if trial.works and not trial.is_too_high), None)


def best_trial(
    in_form: Callable[[Form, Board], LiveCaller], form: str | None, **puzzle: Any
) -> tuple[Trial, list[str]]:
    """The way of calling that suits the function, and warnings if it seems to be meant for another puzzle."""

    def with_goal(goal: Any, size: Any = puzzle["size"]) -> Trial:
        return try_forms(in_form, form, **{**puzzle, "goal": goal, "size": size})

    best, warnings = with_goal(puzzle["goal"]), []
    if not best.knows_goal and best.caller.like.width:
        own = next((trial for trial in map(with_goal, NAMED_GOALS) if trial.varies and trial.knows_goal), None)
        if own and puzzle["goal"] is None:
            best = own
        elif own:
            warnings.append(f'{OTHER_GOAL} If that is its goal, say `goal="{own.caller.like.goal}"`.')
    if not (best.varies or best.knows_goal or best.problem or form):
        message = f"the heuristic returned {best.values[0]:g} for every board, even for the goal"
        raise Error(f"{message}, given as {best.caller}", "program", SAY_SO)
    if len(best.values) > 1 and not best.varies:
        warnings.append("it gave the same value for every board that was tried, so it may want another form of board.")
    elif not best.knows_goal and not warnings:
        warnings.append(
            "it does not give 0 for the goal. That is a fault, unless it expects another goal, size or form of board."
        )
    if best.is_too_high and all(value is None for value in puzzle.values()):
        larger = with_goal(best.caller.like.goal, "4x4")
        if larger.works and not larger.is_too_high:
            warnings.append('it seems to be written for 4x4. If it works on no other size, say `size="4x4"`.')
    return best, warnings
