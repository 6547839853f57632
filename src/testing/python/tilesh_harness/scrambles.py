"""Rewrites a program that draws its board at random, so that it starts from one that is written in it.

Each rewriting is only a guess. tilesh keeps one if the program then solves the boards that are written there.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import Any

from .forms import Form, likely_width, read_board, shown_boards
from .priority import own_nodes
from .source import Source, identifiers, name_of

DRAWS = {"shuffle", "choice", "sample", "randint", "randrange", "permutation"}
MAKERS = r"rand|scrambl|shuffl|gen|creat|init|new|make|start"
MOST = 5


def draws(node: ast.AST) -> bool:
    return bool(identifiers(node) & DRAWS)


def in_order(tiles: str, cells: list[int]) -> str:
    """An expression for the program's own tiles in this order, however it spells them."""
    by_number = "{int(t) % len(own) if str(t).isdigit() else 0: t for t in own}"
    return f"(lambda own, order: list(map({by_number}.__getitem__, order)))({tiles}, {cells})"


def shuffles(file: Source, text: str, cells: list[int]) -> Iterator[list[tuple[Any, str]]]:
    """Replaces a call that puts all the tiles in a random order."""
    own = {name.rpartition(".")[2] for each in file.program() for name in each.functions}
    for call in ast.walk(file.tree):
        if not isinstance(call, ast.Call) or not call.args:
            continue
        name, tiles = name_of(call.func), ast.get_source_segment(text, call.args[0]) or ""
        if "\n" in tiles or name in own and "random" not in identifiers(call.func):
            continue
        if name == "shuffle":
            # Tiles that are dealt out with `pop` come last first.
            for step in ("", "[::-1]") if f"{tiles}.pop()" in text else ("",):
                yield [(call, f"{tiles}.__setitem__(slice(None), {in_order(tiles, cells)}{step})")]
        elif name == "sample" and len(call.args) == 2 and getattr(call.args[1], "value", None) != 1:
            yield [(call, in_order(tiles, cells))]
        elif name == "permutation":
            yield [(call, f"__import__('numpy').array({in_order(ast.get_source_segment(text, call) or '', cells)})")]


def written_board(node: ast.AST) -> Form | None:
    try:
        found = read_board(ast.literal_eval(node))
    except (ValueError, TypeError):
        return None
    return found[0] if found and len(found[1]) >= 9 else None


def makers(file: Source, cells: list[int], width: int) -> Iterator[list[tuple[Any, str]]]:
    """Changes a function that makes a random board: it makes no moves from its first board, or returns another."""
    forms = [form for form, _ in shown_boards(file)][:1] or [Form("lists"), Form("list")]
    for function in (each for each in file.functions.values() if draws(each) and re.search(MAKERS, each.name.lower())):
        nodes = list(own_nodes(function))
        loops = [(node.iter, "()") for node in nodes if isinstance(node, ast.For) and draws(node)]
        first = next(((node, form) for node in nodes if (form := written_board(node))), None)
        if loops and first:
            yield [*loops, (first[0], repr(first[1].board(cells, width)))]
        for value in [node.value for node in nodes if isinstance(node, ast.Return) and node.value][-1:]:
            is_wrapped = isinstance(value, ast.Call) and value.args and name_of(value.func)[:1].isupper()
            place = value.args[0] if isinstance(value, ast.Call) and is_wrapped else value
            yield from ([(place, repr(form.board(cells, width)))] for form in forms)


def rewritten(text: str, changes: list[tuple[Any, str]]) -> str:
    """Every line keeps its number."""
    lines = text.encode().splitlines(keepends=True)
    whole = b"".join(lines)
    for node, new in sorted(changes, key=lambda change: (change[0].lineno, change[0].col_offset), reverse=True):
        start = sum(map(len, lines[: node.lineno - 1])) + node.col_offset
        end = sum(map(len, lines[: node.end_lineno - 1])) + node.end_col_offset
        whole = whole[:start] + f"({new}".encode() + b"\n" * (node.end_lineno - node.lineno) + b")" + whole[end:]
    return whole.decode()


def unscrambled(source: Source) -> list[tuple[str, str, list[int]]]:
    """Each guess: the name of a file, its new text, and the board that is written there. No source has that by chance."""
    width = likely_width(source) or 3
    cells = [5, 3, 8, 1, 0, 7, 2, 6, 4, *range(9, width * width)]
    guesses = []
    for file in source.program():
        with open(file.path, encoding="utf-8-sig", errors="replace") as opened:
            text = opened.read()
        changes = [*shuffles(file, text, cells), *makers(file, cells, width)]
        guesses += [(file.path, rewritten(text, each), cells) for each in changes if "\ufffd" not in text]
    return guesses[:MOST]
