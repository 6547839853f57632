"""What to pass for a parameter that chooses a search or a heuristic, going by what the source does with it."""

from __future__ import annotations

import ast
import itertools
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from .forms import read_board
from .source import Source, identifiers, name_of, role_of

# These searches do not promise a shortest solution, so a program would be blamed for doing what it says.
AVOIDED = (
    r"greedy|guloso|gulosa|(?<!id)(?<!id_)(?<!i)dfs|dls|depth.?(first|limit)|gbf|best.?first|weighted|beam|hill|anneal"
)
A_STAR_NAMES = r"a.?star(?!t)|a\*|(?<![a-z])ast(?![a-z])"
BREADTH_FIRST_NAMES = r"bfs|breadth|uniform|ucs"
PREFERRED = {
    r"manh": 4,
    A_STAR_NAMES: 3,
    rf"{BREADTH_FIRST_NAMES}|misplac|hamming|^h_?2$": 2,
    r"heur|^h_?1$": 1,
}
HEURISTICS = r"manh|misplac|hamming|heur|^h_?\d"
HEURISTIC_PARAMETERS = r"heur|^[hf]($|_|n|\d)|^func|cost|dist|eval"
# For a parameter of which the source shows nothing.
BY_NAME = {r".*(verbose|debug|trace).*": False, r".*weight": 1, r".*(limit|max).*": 1_000_000}


class Choice(NamedTuple):
    kind: str  # "constant" or "goal"; or "name" or "instance", for a function or class of the program.
    value: Any

    def in_words(self) -> str:
        words = {"constant": f"`{self.value!r}`", "goal": "the goal", "instance": f"`{self.value}()`"}
        return words.get(self.kind, f"`{self.value}`")


def merit(text: str) -> int:
    """How well some words suit a search for a shortest solution. It is negative for one that must not be chosen."""
    scores = [score for words, score in PREFERRED.items() if re.search(words, text.lower())]
    return -1 if re.search(AVOIDED, text.lower()) else max(scores, default=0)


def parameters(function: ast.FunctionDef | ast.AsyncFunctionDef) -> list[str]:
    return [each.arg for each in function.args.args if each.arg not in ("self", "cls")]


class Uses:
    """The calls and tests in a program. Names are followed without regard to their scope."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.nodes = [node for each in source.program() for node in ast.walk(each.tree)]
        self.functions = {
            name.split(".")[0 if node.name == "__init__" else -1]: node
            for each in reversed(source.program())
            for name, node in each.functions.items()
        }

    def arguments(self) -> Iterator[tuple[ast.AST, str, ast.expr]]:
        """Each argument that is passed to one of the program's functions, after that function and its parameter."""
        for call in self.nodes:
            if isinstance(call, ast.Call) and (function := self.functions.get(name_of(call.func))):
                given = [*zip(parameters(function), call.args), *((it.arg or "", it.value) for it in call.keywords)]
                yield from ((function, parameter, value) for parameter, value in given)

    def aliases(self, parameter: str) -> set[str]:
        copies = [(name, name_of(value)) for _, name, value in self.arguments()]
        copies += [(name_of(it.targets[0]), name_of(it.value)) for it in self.nodes if isinstance(it, ast.Assign)]
        names = [parameter]
        for name in names:
            names += [copy for copy, original in copies if original == name and copy and copy not in names]
        return set(names)

    def options(self, names: set[str]) -> Iterator[tuple[Any, str]]:
        """The constants that select something by these names, each with the words of what it selects."""
        tables = {name_of(it.targets[0]): it.value for it in self.nodes if isinstance(it, ast.Assign)}
        for node in self.nodes:
            if isinstance(node, (ast.If, ast.IfExp)):
                selected = " ".join(map(words_in, node.body if isinstance(node.body, list) else [node.body]))
                for test in ast.walk(node.test):
                    if isinstance(test, ast.Compare) and isinstance(test.ops[0], (ast.Eq, ast.In)):
                        is_tested = identifiers(test.left) & names and not isinstance(test.left, ast.Subscript)
                        yield from ((value, selected) for value in constants(test.comparators[0]) if is_tested)
            elif identifiers(getattr(node, "subject", ast.Pass())) & names:
                for case in getattr(node, "cases", ()):  # Of a `match`, which Python 3.8 lacks.
                    selected = " ".join(map(words_in, case.body))
                    yield from ((value, selected) for part in ast.walk(case.pattern) for value in constants(part))
            elif isinstance(node, ast.Subscript) and identifiers(node.slice) & names:
                table = tables.get(name_of(node.value))
                for key, item in zip(table.keys, table.values) if isinstance(table, ast.Dict) else ():
                    yield from ((value, words_in(item)) for value in constants(key or item))

    def choices(self, function: ast.AST, parameter: str) -> list[Choice]:
        """Likeliest first."""
        names, lower = self.aliases(parameter), parameter.lower()
        passed = [value for owner, name, value in self.arguments() if owner is function and name == parameter]
        assigned = [it for it in self.nodes if isinstance(it, ast.Assign)]
        passed += [it.value for it in assigned if name_of(it.targets[0]) in {*map(name_of, passed)} - {""}]
        options = [*self.options(names), *((value, "") for given in passed for value in constants(given))]
        avoided = [value for value, selected in options if merit(str(value)) < 0 or merit(selected) < 0]
        options = [option for option in options if option[0] not in avoided and not read_board(option[0])]
        options.sort(key=lambda option: -merit(f"{option[0]} {option[1]}"))
        found = [Choice("constant", value) for value, _ in options[:1]]
        found += [Choice("constant", value) for words, value in BY_NAME.items() if re.fullmatch(words, lower)]
        if any(isinstance(node, ast.Call) and name_of(node.func) in names for node in self.nodes):
            own = [name for name in [*map(name_of, passed), parameter] if name in self.defined() and merit(name) >= 0]
            found += [Choice("name", name) for name in sorted(own, key=lambda name: -merit(name))[:1]]
        if re.search(HEURISTIC_PARAMETERS, lower) or any("heur" in name.lower() for name in names):
            found += [Choice(kind, name) for name in self.heuristics() for kind in ("name", "instance")]
        return list(dict.fromkeys(found + [Choice("goal", None)] * ("goal" in lower)))

    def defined(self) -> dict[str, ast.AST]:
        return {
            name.split(".")[-1]: node
            for each in reversed(self.source.nearby())
            for name, node in (*each.functions.items(), *each.classes.items())
        }

    def heuristics(self) -> list[str]:
        """The best few. One that another of a like name calls is only its helper."""
        named = {name: node for name, node in self.defined().items() if re.search(HEURISTICS, name.lower())}
        helpers = {used for name, node in named.items() for used in identifiers(node) if merit(used) == merit(name)}
        return sorted(named, key=lambda name: (-merit(name), name in helpers))[:3]


def constants(node: ast.AST) -> list[Any]:
    items = node.elts if isinstance(node, (ast.Tuple, ast.List, ast.Set)) else [node]
    return [item.value for item in items if isinstance(item, ast.Constant) and isinstance(item.value, (str, int))]


def words_in(node: ast.AST) -> str:
    texts = [part.value for part in ast.walk(node) if isinstance(part, ast.Constant) and isinstance(part.value, str)]
    return " ".join([*identifiers(node), *texts])


def choices_for(source: Source) -> Iterator[dict[str, Choice]]:
    """The ways to fill the parameters of a search and of its class, likeliest first. The first that may be a board is one."""
    found: dict[str, list[Choice]] = {}
    for function in filter(None, map(source.functions.get, (source.name.split(".")[0] + ".__init__", source.name))):
        names = parameters(function)
        defaults = dict(zip(reversed(names), reversed(function.args.defaults)))
        lacking = [
            name for name, default in defaults.items() if "heur" in name and getattr(default, "value", 0) is None
        ]
        required = [name for name in names if name not in defaults]
        others = [name for name in required if role_of(name) == "other" or name in ("h", "f")]
        for name in others + lacking + [name for name in required if role_of(name) == "board"][1:]:
            found[name] = Uses(source).choices(function, name)
    found = {name: choices for name, choices in found.items() if choices}
    return (dict(zip(found, each)) for each in itertools.product(*found.values()))
