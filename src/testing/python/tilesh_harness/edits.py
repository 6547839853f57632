"""Small *edits* of a function, each of which would undo a usual mistake.

Nothing is judged here. tilesh runs the program with one edit at a time, and reports one with which it passes.
"""

from __future__ import annotations

import ast
import itertools
import linecache
import math
import re
import types
from collections.abc import Callable, Iterator
from typing import Any

from .choices import merit
from .priority import PUSHES, SEQUENCES, assignments, own_nodes
from .source import FUNCTIONS, base_name, name_of

COST_NAMES = r"(.*_)?(g(_?(n|val|value|score|cost|func))?|cost|depth|level|moves|steps?|cnt|count|dist)(_.*|\[\])?"
PRIORITY_NAMES = r"(.*_)?(f(_?(n|val|value|score|cost))?|priority|total|cost|score|key|eval\w*)(_.*|\[\])?"
ESTIMATE_NAMES = r"\bh\b|\bh_?(n|val|score|cost)|heur|manh|misplac|hamming|dist|cost"
PATH_NAMES = "path|move|action|direction|solution"
AXES = ("left right l r izquierda derecha esquerda direita", "up down u d arriba abajo cima baixo")
OPPOSITES = [{name: names[at ^ 1] for at, name in enumerate(names)} for names in map(str.split, AXES)]
NEAR_TESTS = {ast.Lt: "<=", ast.LtE: "<", ast.Gt: ">=", ast.GtE: ">"}


class Editor:
    """The edits of one function. Each method gives those of one kind at one node, as lists of nodes and their new texts."""

    def __init__(self, scope: ast.AST, tree: ast.Module, lines: list[str]) -> None:
        self.tree, self.lines, self.nodes = tree, lines, list(own_nodes(scope))
        self.name: str = getattr(scope, "name", "")
        self.loops = [node for node in self.nodes if isinstance(node, (ast.For, ast.While))]

    def text(self, node: Any) -> str:
        line: str = self.lines[node.lineno - 1]
        return line.encode()[node.col_offset : node.end_col_offset].decode()

    def is_in(self, node: ast.AST, kind: type[ast.AST]) -> bool:
        return any(isinstance(loop, kind) and node in ast.walk(loop) for loop in self.loops)

    def queue(self, node: ast.AST) -> Iterator[str]:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            owner, call = self.text(node.func.value), self.text(node)
            if re.search(r"\.pop\((-1)?\)$", call):
                pushes = [it.func for it in self.nodes if isinstance(it, ast.Call) and name_of(it.func) == "heappush"]
                yield from (f"{self.text(push).replace('push', 'pop')}({owner})" for push in pushes[:1])
                yield from (f"{owner}.pop(0)", f"{owner}.popleft()")
            elif re.match(r"\.(appendleft\(|insert\(0,)", call[len(owner) :]):
                yield f"{owner}.append({self.text(node.args[-1])})"
        elif isinstance(node, (ast.Name, ast.Attribute)) and name_of(node) == "LifoQueue":
            yield self.text(node).replace("Lifo", "")

    def weight(self, node: ast.AST) -> Iterator[str]:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            # The distances along both axes may be squared.
            yield from map(" + ".join, zip(self.weight(node.left), self.weight(node.right)))
        if (
            isinstance(node, ast.BinOp)
            and isinstance(node.op, ast.Mult)
            and self.text(node.left) == self.text(node.right)
        ):
            yield f"abs({self.text(node.left)})"
        if isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Mult, ast.Pow)):
            for factor, rest in ((node.left, node.right), (node.right, node.left)):
                value = factor.value if isinstance(factor, ast.Constant) else None
                if isinstance(value, (int, float)) and value > 1 and not isinstance(rest, (*SEQUENCES, ast.Constant)):
                    yield f"({self.text(rest)})" if isinstance(rest, ast.BinOp) else self.text(rest)

    def cost(self, node: ast.AST) -> Iterator[str]:
        """Adds 1 to a g that a child is given, or g to a priority."""
        if not isinstance(node, (ast.Name, ast.Attribute, ast.Subscript, ast.Call)):
            return
        # A constructor only stores the g that it is given.
        is_stored = self.name == "__init__" and isinstance(node, ast.Name)
        if self.is_cost(node) and not is_stored and any(node in handed_on(other) for other in self.nodes):
            yield f"{self.text(node)} + 1"
        elif any(node in priorities(other, self.name) for other in self.nodes):
            costs = [self.text(other) for other in reversed(self.nodes) if self.is_cost(other)]
            costs = list(dict.fromkeys(costs + self.costs_beside(node)))
            yield from (f"{cost} + {self.text(node)}" for cost in costs[:6])

    def costs_beside(self, node: ast.expr) -> list[str]:
        """For such as `node.h`, `node["h"]` and `self.estimate()`, the fields of the same object that may hold g."""
        field = node.func if isinstance(node, ast.Call) else node
        if not isinstance(field, (ast.Attribute, ast.Subscript)):
            return []
        places = [place for other in ast.walk(self.tree) for place, _ in assignments(other)]
        names = [name_of(place) for place in places if not isinstance(place, ast.Name)]
        form = "{}.{}" if isinstance(field, ast.Attribute) else "{}[{!r}]"
        return [form.format(self.text(field.value), name) for name in names if re.fullmatch(COST_NAMES, name.lower())]

    def is_cost(self, node: Any) -> bool:
        is_length = isinstance(node, ast.Call) and re.fullmatch(
            r"len\(.*(path|moves|actions|steps|solution)\)", self.text(node)
        )
        return bool(is_length or re.fullmatch(COST_NAMES, name_of(node).lower())) and node.lineno == node.end_lineno

    def length(self, node: ast.AST) -> Iterator[str]:
        """Changes by one the length of a path."""
        is_sum = isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Sub))
        if isinstance(node, ast.BinOp) and is_sum and self.is_cost(node.left) and self.text(node.right) in ("1", "2"):
            yield self.text(node.left) if self.text(node.right) == "1" else f"{self.text(node)[:-1]}1"
        elif isinstance(node, ast.Call) and self.is_cost(node):
            yield from (f"({self.text(node)} {sign} 1)" for sign in "-+")

    def seen(self, node: ast.AST) -> Iterator[str]:
        is_mark = isinstance(node, ast.Expr) and re.match(
            r"[\w.]*(visit|seen|clos|explor|reach)\w*\.a", self.text(node)
        )
        if is_mark and self.is_in(node, ast.For):
            yield "pass"
        elif isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.NotIn) and self.is_in(node, ast.For):
            # A table of costs must take a board again if the new way to it is shorter.
            entry = f"{self.text(node.comparators[0])}[{self.text(node.left)}]"
            for place, value in (pair for other in self.nodes for pair in assignments(other)):
                if isinstance(place, ast.Subscript) and value.lineno == value.end_lineno and self.text(place) == entry:
                    yield f"({self.text(node)} or {self.text(value)} < {entry})"

    def path(self, node: ast.AST) -> Iterator[str]:
        if isinstance(node, ast.Subscript) and re.search(r"\[(1:|:-1|1:-1|::-1|-2::-1)\]$", self.text(node)):
            yield self.text(node.value)
        elif isinstance(node, ast.Expr) and re.search(r"\.(reverse\(|pop\(0?)\)$", self.text(node)):
            yield "pass"
        elif isinstance(node, ast.Call) and name_of(node.func) == "append" and not self.is_in(node, ast.For):
            if self.is_in(node, ast.While) and node.args:
                yield f"{self.text(node.func)[:-6]}insert(0, {self.text(node.args[0])})"
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            if re.search(PATH_NAMES, self.text(node).lower()):
                yield f"{self.text(node.right)} + {self.text(node.left)}"
        elif isinstance(node, ast.Attribute) and re.search("parent|prev", node.attr):
            if any(isinstance(loop, ast.While) and node in ast.walk(loop.test) for loop in self.loops):
                yield self.text(node.value)
        elif isinstance(node, ast.Call) and re.fullmatch(r"range\(.*len\(.*", self.text(node)):
            changed = (re.sub(old, new, self.text(node), count=1) for old, new in ((r"\(1,", "(0,"), (r" ?- ?1", "")))
            yield from (text for text in changed if text != self.text(node))

    def reversals(self) -> Iterator[list[tuple[Any, str]]]:
        """Reverses a path as it is returned. That would also hide a mistake in building it, so it is tried last."""
        walks_back = any(re.search("parent|prev|predec|came", ast.dump(loop)) for loop in self.loops)
        returned = [node.value for node in self.nodes if isinstance(node, ast.Return)]
        for value in (part for each in returned for part in getattr(each, "elts", [each])):
            if isinstance(value, ast.Name) and (walks_back or re.search(PATH_NAMES, value.id.lower())):
                yield [(value, f"{value.id}[::-1]")]

    def bound(self, node: ast.AST) -> Iterator[str]:
        if isinstance(node, ast.Compare):
            text = self.text(node)
            for test, sign in zip((op for op in node.ops if type(op) in NEAR_TESTS), re.finditer("[<>]=?", text)):
                yield text[: sign.start()] + NEAR_TESTS[type(test)] + text[sign.end() :]
            if number := re.search(r"(?<=[!=]=) *(\d)$", text):
                never = {-1, 2} if re.search(r"% *2\b", text) else {-1}
                others = {int(number[1]) + step for step in (-1, 1)} - never
                yield from (f"{text[:-1]}{other}" for other in sorted(others))
        elif isinstance(node, ast.BoolOp):
            yield from self.lower_bounds(node)
        elif isinstance(node, ast.Call) and name_of(node.func) == "range" and 1 <= len(node.args) <= 2:
            # A loop over the rows, the cells or the moves may stop one short.
            *start, end = map(self.text, node.args)
            longer = str(int(end) + 1) if end in ("2", "3", "8", "15") else re.sub(r" ?- ?1$", "", end)
            if longer != end:
                yield f"range({', '.join([*start, longer])})"

    def lower_bounds(self, node: ast.BoolOp) -> Iterator[str]:
        """Python takes an index of -1 for the last, so a test of the upper bounds alone lets the blank wrap round."""
        if isinstance(node.op, ast.And):
            upper, both = r"(?<![\w.])(\w+) ?<=? ?\w+", r"0 <= \g<0>"
        else:
            upper, both = r"(?<![\w.])(\w+) ?>=? ?\w+", r"\1 < 0 or \g<0>"
        if not re.search(r"\b0\b|-1", self.text(node)) and re.search(upper, self.text(node)):
            yield re.sub(upper, both, self.text(node))

    def copy(self, node: ast.AST) -> Iterator[str]:
        is_value = isinstance(node, (ast.Call, ast.Subscript))
        shallow = is_value and re.fullmatch(
            r"(.+)(?:\[:\]|\.copy\(\))|(?:list|copy|copy\.copy)\((.+)\)", self.text(node)
        )
        changed = {
            base_name(it) for it in self.nodes if isinstance(it, ast.Subscript) and isinstance(it.ctx, ast.Store)
        }
        names = [it for it in self.nodes if isinstance(it, ast.Assign) and base_name(it.targets[0]) in changed]
        is_alias = any(it.value is node and isinstance(it.targets[0], ast.Name) for it in names)
        if shallow or is_alias and isinstance(node, (ast.Name, ast.Attribute)):
            yield f"__import__('copy').deepcopy({shallow[1] or shallow[2] if shallow else self.text(node)})"

    def goal(self, node: ast.AST) -> Iterator[str]:
        """Makes a test of the goal look at the whole board, or ask for a distance of exactly 0."""
        if not isinstance(node, ast.Compare) or len(node.ops) != 1:
            return
        left, test, right = node.left, node.ops[0], node.comparators[0]
        if (
            isinstance(test, (ast.Eq, ast.NotEq))
            and isinstance(left, ast.Subscript)
            and isinstance(right, ast.Subscript)
        ):
            are_slices = isinstance(left.slice, ast.Slice) and isinstance(right.slice, ast.Slice)
            if are_slices or re.search("goal|final|target", self.text(node).lower()):
                yield f"{self.text(left.value)} {'==' if isinstance(test, ast.Eq) else '!='} {self.text(right.value)}"
        is_loose = isinstance(test, (ast.Lt, ast.LtE)) and self.text(right) in ("1", "2", "3")
        if is_loose and re.search(ESTIMATE_NAMES, self.text(left).lower()):
            yield f"{self.text(left)} == 0"

    def membership(self, node: ast.AST) -> Iterator[str]:
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.In, ast.NotIn)):
            sign = "not in" if isinstance(node.ops[0], ast.In) else "in"
            yield f"{self.text(node.left)} {sign} {self.text(node.comparators[0])}"
        elif isinstance(node, ast.BoolOp) and len(node.values) == 2 and " in " in self.text(node.values[0]):
            yield (" or " if isinstance(node.op, ast.And) else " and ").join(map(self.text, node.values))

    def missing_move(self, items: list[tuple[Any, Any]]) -> Iterator[list[tuple[Any, str]]]:
        """Of three moves, each with its key or None, one has no opposite."""
        texts = [": ".join(self.text(part) for part in item if part) for item in items]
        packed = [text.replace(" ", "") for text in texts]
        lacking = [opposite(text) for text in texts if opposite(text).replace(" ", "") not in packed]
        if len(lacking) == 1 and all(opposite(text) != text for text in texts):
            yield [(items[-1][1], f"{self.text(items[-1][1])}, {lacking[0]}")]

    def repeated_move(self, moves: list[Any]) -> Iterator[list[tuple[Any, str]]]:
        """Of four moves, two are the same."""
        texts = list(map(self.text, moves))
        twice = [(move, text) for move, text in zip(moves, texts) if texts.count(text) == 2]
        yield from ([(move, opposite(text))] for move, text in twice[::-1] if opposite(text) not in texts)

    def wrong_cells(self, items: list[tuple[Any, Any]]) -> Iterator[list[tuple[Any, str]]]:
        """A table may list the cells next to each cell."""
        width, changes = math.isqrt(len(items)), []
        for at, (key, value) in enumerate(items):
            cell = getattr(key, "value", at)
            right = [other for other in range(len(items)) if isinstance(cell, int) and are_next(cell, other, width)]
            if sorted(map(int, re.findall(r"\d+", self.text(value)))) != right:
                changes.append((value, str(right)))
        if 0 < len(changes) <= width:
            yield changes

    def tables(self) -> Iterator[list[tuple[Any, str]]]:
        for node in self.nodes:
            items: list[tuple[Any, Any]] = list(zip(node.keys, node.values)) if isinstance(node, ast.Dict) else []
            items += [(None, item) for item in node.elts] if isinstance(node, SEQUENCES) else []
            if all(part.lineno == part.end_lineno for item in items for part in item if part):
                if len(items) == 3:
                    yield from self.missing_move(items)
                elif len(items) == 4:
                    yield from self.repeated_move([value for _, value in items])
                elif len(items) in (9, 16):
                    yield from self.wrong_cells(items)

    def names(self) -> Iterator[list[tuple[Any, str]]]:
        """Exchanges the names of two opposite directions: throughout, or on one line that has both."""
        texts = [
            it for it in self.nodes if isinstance(it, (ast.Constant, ast.Attribute)) and it.lineno == it.end_lineno
        ]
        words = [(node, re.search(r"(\w+)( ?['\"]?)$", self.text(node))) for node in texts]
        for others in OPPOSITES:
            changes = [
                (node, self.text(node)[: word.start()] + in_case_of(word[1], others[word[1].lower()]) + word[2])
                for node, word in words
                if word and word[1].lower() in others
            ]
            lines = [list(line) for _, line in itertools.groupby(changes, key=lambda change: change[0].lineno)]
            yield from [changes, *(line for line in lines if 1 < len(line) < len(changes))]

    def edits(self) -> Iterator[tuple[str, list[tuple[Any, str]]]]:
        kinds: list[Callable[[ast.AST], Iterator[str]]]
        kinds = [self.queue, self.weight, self.cost, self.length, self.seen, self.path, self.bound, self.copy]
        kinds += [self.membership, self.goal]
        for node in self.nodes:
            if isinstance(node, (ast.expr, ast.Expr)) and node.lineno == node.end_lineno:
                yield from ((kind.__name__, [(node, text)]) for kind in kinds for text in kind(node))
        yield from (("table", changes) for changes in self.tables())
        yield from (("path", changes) for changes in self.reversals())
        yield from (("names", changes) for changes in self.names() if changes)

    def changed_lines(self, changes: list[tuple[Any, str]]) -> list[dict[str, Any]]:
        new: dict[int, bytes] = {}
        for node, text in sorted(changes, key=lambda change: -change[0].col_offset):
            line = new.get(node.lineno, self.lines[node.lineno - 1].encode())
            new[node.lineno] = line[: node.col_offset] + text.encode() + line[node.end_col_offset :]
        return [
            {"line": at, "old": self.lines[at - 1].rstrip(), "new": new[at].decode().rstrip()} for at in sorted(new)
        ]


def in_case_of(model: str, word: str) -> str:
    return word.upper() if model.isupper() else word.title() if model.istitle() else word


def opposite(move: str) -> str:
    """The text of the opposite move, for such as `("Up", -1, 0)`, `(row + 1, column)` and `-3`."""

    def turned(found: re.Match[str]) -> str:
        if found["word"]:
            others = [pairs[found[0].lower()] for pairs in OPPOSITES if found[0].lower() in pairs]
            return in_case_of(found[0], others[0]) if others else found[0]
        if found["sign"]:
            return found["term"] + {"+": "-", "-": "+"}[found["sign"]] + found["rest"]
        return str(-int(found[0]))

    return re.sub(r"(?P<term>\w+ ?)(?P<sign>[+-])(?P<rest> ?\w+)|(?<=['\"_])(?P<word>[A-Za-z]+)|-?\b\d\b", turned, move)


def are_next(cell: int, other: int, width: int) -> bool:
    return abs(cell // width - other // width) + abs(cell % width - other % width) == 1


def handed_on(node: ast.AST) -> list[ast.expr]:
    """The values that a node passes, stores or returns."""
    if isinstance(node, ast.Call):
        return [*node.args, *(each.value for each in node.keywords)]
    if isinstance(node, (ast.Assign, ast.Return)) and node.value:
        return [node.value]
    return list(node.elts) if isinstance(node, SEQUENCES) and isinstance(node.ctx, ast.Load) else []


def priorities(node: ast.AST, function: str) -> list[ast.expr]:
    """The value that a node in some function makes a priority, going by names."""
    if isinstance(node, ast.Return) and node.value and re.fullmatch(PRIORITY_NAMES, function.lower()):
        return [node.value]
    if isinstance(node, ast.Assign) and re.fullmatch(PRIORITY_NAMES, name_of(node.targets[0]).lower()):
        return [node.value]
    is_push = isinstance(node, ast.Call) and name_of(node.func) in PUSHES
    item = node.args[-1] if isinstance(node, ast.Call) and is_push and node.args else None
    return item.elts[:1] if isinstance(item, SEQUENCES) else []


def edits_of(code: types.CodeType, trees: dict[str, ast.Module]) -> list[dict[str, Any]]:
    """There are none for a search that is not meant to find a shortest solution."""
    tree = trees[code.co_filename]
    functions = [node for node in ast.walk(tree) if isinstance(node, FUNCTIONS) and node.name == code.co_name]
    scopes: list[ast.AST] = [
        it for it in functions if code.co_firstlineno in (d.lineno for d in (it, *it.decorator_list))
    ]
    scopes = [tree] if code.co_name == "<module>" else scopes
    if not scopes or merit(getattr(code, "co_qualname", code.co_name)) < 0:
        return []
    editor = Editor(scopes[0], tree, linecache.getlines(code.co_filename))
    return [{"kind": kind, "lines": editor.changed_lines(changes)} for kind, changes in editor.edits()]
