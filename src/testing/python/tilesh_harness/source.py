"""Reads a user's file without running it, to find the statements that one function needs."""

from __future__ import annotations
import __future__

import ast
import dis
import functools
import os
import re
import types
from collections.abc import Iterable, Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
MOST_FILES = 30


# What a parameter or a variable stands for, going by its name. The first match counts.
ROLES = {
    "other": r".*(goal|target).*(pos|map|ind|idx|coord|dict|loc|look|test).*"
    r"|.*(heur|func|limit|max|bound|method|algo|mode$|weight|table|choice|option|strateg|type$).*",
    "goal": r".*(goal|target|final|solved|dest|objetivo|ziel).*|end(_?state)?|meta|other",
    "width": r"n|k|w|(\w*_|board|grid)?(size|width|side|dim|dimension)|(n|num)?_?col(umn)?s",
    "height": r"(\w*_)?height|(n|num)_?rows",
    "blank": r".*(blank|empty|zero).*",
    "row": r"x|row",
    "column": r"y|col",
    "zero": r"[fgh](_?(val|value|score|cost|n))?|.*(cost|depth|level|steps).*|moves",
    "none": r".*(parent|prev).*|move|action|direction",
    "list": r"path",
    "set": r"visited|seen|explored|closed",
}


def role_of(name: str) -> str:
    """One of ROLES, or "board" for any other name."""
    return next((role for role, names in ROLES.items() if re.fullmatch(names, name.lower())), "board")


def global_names(code: types.CodeType) -> set[str]:
    """The global names that some code reads, in its nested functions too."""
    names = {step.argval for step in dis.get_instructions(code) if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
    return names.union(*(global_names(inner) for inner in code.co_consts if isinstance(inner, types.CodeType)))


def executed(node: ast.AST) -> Iterator[ast.AST]:
    """The parts of a statement that run at once, and so not the bodies of functions."""
    yield node
    if not isinstance(node, (*DEFINITIONS, ast.Lambda, ast.comprehension)):
        for child in ast.iter_child_nodes(node):
            yield from executed(child)


def base_name(node: ast.AST) -> str:
    """The `a` of `a[i].b`, or "" if there is none."""
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def name_of(place: ast.AST) -> str:
    """The `g` of `g`, `node.g`, `node["g"]` and `g[board]`."""
    if isinstance(place, ast.Subscript):
        key = getattr(place.slice, "value", None)
        key = getattr(key, "value", key)  # Python 3.8 wraps it once more.
        return key if isinstance(key, str) else name_of(place.value) + "[]"
    return place.id if isinstance(place, ast.Name) else place.attr if isinstance(place, ast.Attribute) else ""


def identifiers(node: ast.AST) -> set[str]:
    """Every variable and attribute that is mentioned."""
    parts = [part for part in ast.walk(node) if isinstance(part, (ast.Name, ast.Attribute))]
    return {part.id if isinstance(part, ast.Name) else part.attr for part in parts}


def bound_names(node: ast.AST) -> set[str]:
    """The names that a statement assigns, defines or imports."""
    names = set()
    for part in executed(node):
        if isinstance(part, DEFINITIONS):
            names.add(part.name)
        elif isinstance(part, ast.alias):
            names.add(part.asname or part.name.split(".")[0])
        elif isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
            names.add(part.id)
    return names


def top_level(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """A module's statements, with those of its `__main__` block, where the goal is often set."""
    for node in body:
        if isinstance(node, ast.If) and "__name__" in identifiers(node.test):
            yield from node.body
        else:
            yield node


class Source:
    """A parsed file, and what its statements read and change."""

    def __init__(self, path: str, name: str) -> None:
        self.path, self.name = path, name
        with open(path, "rb") as file:
            self.tree = ast.parse(file.read(), path)
        self.statements = list(top_level(self.tree.body))
        futures = [node for node in self.statements if isinstance(node, ast.ImportFrom) and node.module == "__future__"]
        # Annotations stay text, since they may name what is imported only for a type checker.
        features = {"annotations", *(alias.name for node in futures for alias in node.names)}
        self.flags = sum(getattr(__future__, name).compiler_flag for name in features)
        self.classes = {node.name: node for node in self.statements if isinstance(node, ast.ClassDef)}
        self.imported = {name for node in self.statements if isinstance(node, IMPORTS) for name in bound_names(node)}
        self.functions = {node.name: node for node in self.statements if isinstance(node, FUNCTIONS)}
        for owner in self.classes.values():
            self.functions.update({f"{owner.name}.{n.name}": n for n in owner.body if isinstance(n, FUNCTIONS)})
        self.files: list[Source] = []

    def module(self) -> str:
        """The name by which other files import it."""
        return os.path.splitext(os.path.relpath(self.path))[0].replace(os.sep, ".")

    def imported_files(self) -> Iterator[str]:
        here = os.path.dirname(self.path)
        for node in (node for node in ast.walk(self.tree) if isinstance(node, IMPORTS)):
            package, level = getattr(node, "module", None) or "", getattr(node, "level", 0)
            folders = [os.path.join(here, *[".."] * (level - 1))] if level else [here, "."]
            for name in (package, *(f"{package}.{alias.name}" for alias in node.names)):
                stems = [os.path.join(folder, *name.split(".")) for folder in folders if name]
                paths = [path for stem in stems for path in (f"{stem}.py", os.path.join(stem, "__init__.py"))]
                yield from [os.path.normpath(path) for path in paths if os.path.isfile(path)][:1]

    def program(self) -> list[Source]:
        """This file, and those of the user's that it imports, directly or not."""
        if not self.files:
            self.files = [self]
            for each in self.files:
                for path in each.imported_files():
                    if len(self.files) < MOST_FILES and not any(os.path.samefile(path, it.path) for it in self.files):
                        self.files += parsed(path)
        return self.files

    def nearby(self) -> list[Source]:
        """The program's files, and then the others in this one's folder, which a caller may import."""
        known = {os.path.normpath(each.path) for each in self.program()}
        folder = os.path.dirname(self.path)
        paths = [os.path.join(folder, name) for name in sorted(os.listdir(folder or ".")) if name.endswith(".py")]
        others = [path for path in paths if os.path.normpath(path) not in known][:MOST_FILES]
        return self.program() + [each for path in others for each in parsed(path)]

    def compiled(self, node: ast.stmt) -> types.CodeType:
        return compile(ast.Module([node], []), self.path, "exec", self.flags, dont_inherit=True)

    def reached(self, node: ast.AST) -> list[ast.AST]:
        """`node`, and the file's functions that it may call, directly or not."""
        found = [node]
        for caller in found:
            used = identifiers(caller)
            for name, function in self.functions.items():
                key = name.split(".")[0] if function.name == "__init__" else function.name
                if key in used and function not in found:
                    found.append(function)
        return found

    def subject(self) -> list[ast.AST]:
        """The code that a call of the function may run."""
        owner = self.name.split(".")[0]
        nodes: list[ast.AST] = [self.functions[n] for n in (self.name, f"{owner}.__init__") if n in self.functions]
        nodes = nodes or [node for node in self.statements if owner in bound_names(node)]
        return [part for node in nodes for part in self.reached(node)]

    def changed(self, body: list[ast.stmt], depth: int = 0) -> set[str]:
        """The names whose contents some statements change in place."""
        parts = [part for node in body for part in executed(node)]
        names = set()
        for part in parts:
            if isinstance(part, (ast.Subscript, ast.Attribute)) and not isinstance(part.ctx, ast.Load):
                names.add(base_name(part))
            elif isinstance(part, ast.Expr) and isinstance(part.value, ast.Call):
                names |= self.changed_by_call(part.value, depth)
        # A change to `row` is one to `table`, after `for row in table` or `row = table[i]`.
        for part in reversed(parts):
            if isinstance(part, ast.For) and bound_names(part.target) & names:
                names |= identifiers(part.iter) & {n.id for n in ast.walk(part.iter) if isinstance(n, ast.Name)}
            elif isinstance(part, ast.Assign) and bound_names(part) & names:
                names.add(base_name(part.value))
        return names - {""}

    def changed_by_call(self, call: ast.Call, depth: int) -> set[str]:
        function = self.functions.get(call.func.id) if isinstance(call.func, ast.Name) else None
        if function is not None:
            changed = self.changed(function.body, depth + 1) if depth < 2 else set()
            return {base_name(given) for given, taken in zip(call.args, function.args.args) if taken.arg in changed}
        if identifiers(call.func) & {"heappush", "heapify", "insort", "setattr", "fill_diagonal"}:
            return {base_name(given) for given in call.args[:1]}
        return {base_name(call.func)} - self.imported if isinstance(call.func, ast.Attribute) else set()

    def changed_globals(self, nodes: Iterable[ast.AST]) -> set[str]:
        """The global names that the functions among `nodes` assign or change."""
        names: set[str] = set()
        for node in nodes:
            if isinstance(node, FUNCTIONS):
                declared = {name for part in ast.walk(node) if isinstance(part, ast.Global) for name in part.names}
                names |= declared & set().union(*map(bound_names, node.body))
                names |= self.changed(node.body) & global_names(self.compiled(node))
        return names - set(self.functions)


@functools.lru_cache
def parsed(path: str) -> list[Source]:
    """The file, unless it cannot be parsed."""
    try:
        return [Source(path, "")]
    except (OSError, SyntaxError, ValueError):
        return []


class Statement:
    """A top-level statement, and whether it is set-up or a part of the file's example."""

    def __init__(self, source: Source, node: ast.stmt, working_state: set[str]) -> None:
        self.node, self.code = node, source.compiled(node)
        self.is_definition = isinstance(node, DEFINITIONS) or isinstance(getattr(node, "value", None), ast.Lambda)
        reached = [] if self.is_definition else source.reached(node)
        used = set().union(*map(identifiers, reached))
        counters = [part.target for part in executed(node) if isinstance(part, ast.For)]
        self.reads = global_names(self.code).difference(*map(bound_names, counters))
        self.writes = bound_names(node) | (source.changed([node]) - set(source.functions) - source.imported)
        # Another search that fills the function's own `visited` is an example too.
        self.effects = self.writes | (source.changed_globals(reached) - working_state)
        self.asks = bool(used & {"input", "raw_input", "stdin"})
        self.is_example = self.asks or source.name.split(".")[-1] in used and source.name not in bound_names(node)
        configures = isinstance(node, ast.Expr) and {"sys"} < used and bool(used & {"setrecursionlimit", "path"})
        self.is_always_needed = configures or "*" in self.writes


@functools.lru_cache
def needed_statements(source: Source, wanted: frozenset[str]) -> list[Statement]:
    """The backward slice: the statements on which the wanted names depend, in order."""
    working_state = source.changed_globals(source.subject())
    statements = [Statement(source, node, working_state) for node in source.statements]
    end = len(statements)
    kept: set[int] = set()
    pending = [at for at, each in enumerate(statements) if each.is_always_needed or each.effects & wanted]
    while pending:
        at = pending.pop()
        if at not in kept:
            kept.add(at)
            reader = statements[at]
            # A function sees what the whole file has set; other statements see only what is above them.
            visible = 0 if reader.is_example else end if reader.is_definition else at
            pending += [writer for writer in range(visible) if statements[writer].effects & reader.reads]
    return [statements[at] for at in sorted(kept)]
