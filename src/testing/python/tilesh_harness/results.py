"""Turns what a solver returns into plain lists, which tilesh can read."""

from __future__ import annotations

import enum
import re
from collections.abc import Iterable
from typing import Any

from .forms import read_board
from .source import role_of

TRACES = "explored|visited|expanded|closed|frontier"
DIRECTIONS = ("up", "down", "left", "right", "u", "d", "l", "r")


def fields(value: Any) -> dict[str, Any]:
    if isinstance(value, dict):
        return {key: item for key, item in value.items() if isinstance(key, str)}
    names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ()), *getattr(value, "_fields", ())]
    return {name: getattr(value, name, None) for name in names}


def board_in(node: Any) -> Any:
    """The board that a search node holds, or None."""
    for name, value in fields(node).items():
        value = value.tolist() if hasattr(value, "tolist") else value
        if role_of(name) == "board" and read_board(value):
            return value
    # A node may hold a state, which holds the board.
    states = [value for name, value in fields(node).items() if re.search("state|board|puzzle", name.lower())]
    return next((board_in(state) for state in states if type(state) is not type(node)), None)


def path_to(node: Any) -> Any:
    """The boards from the start to a search node, or else the path that it has kept."""
    boards, seen, last = [], {}, node
    while node is not None and id(node) not in seen:
        seen[id(node)] = node
        boards.append(board_in(node))
        links = [(name, link) for name, link in fields(node).items() if type(link) is type(node)]
        parents = [link for name, link in links if role_of(name) == "none"]
        node = next(iter(parents or [link for name, link in links if role_of(name) != "goal"]), None)
    kept = [value for name, value in fields(last).items() if re.search("path|moves|actions|history", name.lower())]
    return plain(kept[0]) if len(boards) == 1 and kept else with_directions(boards[::-1], [*seen.values()][::-1])


def with_directions(boards: list[Any], nodes: list[Any]) -> Any:
    """A path, and the directions in its nodes too if each but the first has one."""

    def direction(node: Any) -> str | None:
        held = [value for name, value in fields(node).items() if re.fullmatch("_*(move|action|direction)", name)]
        return next((value for value in held if isinstance(value, str) and value.lower() in DIRECTIONS), None)

    directions = list(map(direction, nodes))
    return (
        {"path": boards, "moves": directions[1:]}
        if boards[1:] and all(directions[1:]) and not directions[0]
        else boards
    )


def announced(result: Any, start: list[int], goal: list[int]) -> str:
    """A plain result as it is added to what its function printed."""
    return "" if result is None else f"\nresult: {in_lines(result, [start, goal])}\n"


def in_lines(result: Any, ends: list[list[int]]) -> str:
    """A plain result as text. Each list of a record has a line of its own, so that two are not read as one.

    A list of boards with neither of the `ends`, the start and the goal, is no path, and is left out of a record.
    """

    def is_other(part: Any) -> bool:
        boards = [read_board(item) for item in part] if isinstance(part, list) else []
        return bool(boards) and all(board and board[1] not in ends for board in boards)

    if isinstance(result, dict):
        kept = {name: part for name, part in result.items() if not is_other(part) and not re.search(TRACES, name)}
        return "\n".join(f"{name}: {in_lines(part, ends)}" for name, part in kept.items())
    lists = [part for part in result if isinstance(part, (list, dict))] if isinstance(result, list) else []
    is_record = lists and len(result) <= 6 and len({shape_of(part) for part in result}) > 1
    if not is_record or any(map(read_board, result)):
        return str(result)
    return "\nand: ".join(in_lines(part, ends) for part in result if not is_other(part))


def shape_of(value: Any) -> str:
    return f"[{shape_of(value[-1]) if value else ''}]" if isinstance(value, list) else type(value).__name__


def plain(value: Any, is_step: bool = False) -> Any:
    """A result in lists, numbers and strings. A node that is a step of a path stands for its own board only."""
    if isinstance(value, enum.Enum):
        return value.name
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, int) and read_board(value):
        return f"{value:09}"
    if value is None or isinstance(value, (str, int, float)):
        return value
    if board_in(value) is not None and (not isinstance(value, dict) or "parent" in value):
        return board_in(value) if is_step else path_to(value)
    if isinstance(value, dict):
        return {str(key): plain(item, is_step) for key, item in value.items()}
    if isinstance(value, (set, frozenset)):
        return "a set"  # The boards that were visited, in no order.
    if isinstance(value, Iterable):
        items = list(value)
        is_path = not isinstance(value, tuple) or sum(board_in(item) is not None for item in items) > 1
        steps = [plain(item, is_step or is_path) for item in items]
        return with_directions(steps, items) if is_path and not is_step else steps
    is_record = " object at 0x" in str(value) or str(value).startswith(("namespace(", type(value).__name__ + "("))
    return plain(fields(value), is_step) if is_record and fields(value) else str(value)
