"""Follows the *priority* of a search, the value that orders its queue, back through the source to where it is made.

It should be g + h. tilesh asks only about a program whose answers are known to be too long, to find the line at fault.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from .source import FUNCTIONS, name_of

PUSHES = {"heappush", "put", "put_nowait", "insort"}
SEQUENCES = (ast.Tuple, ast.List)
COPIES = (ast.Name, ast.Attribute, ast.Subscript, ast.IfExp)
BOUND_NAMES = "bound|thresh"
COMPARISONS = ("__lt__", "__le__", "__gt__", "__cmp__")
HEURISTIC_NAMES = r"_*h(_?(n|val|value|score|cost))?|.*(heur|manh|misplac|hamming|dist|estim).*"
PRIORITY_NAMES = r"_*f_.*|.*(total|priority).*"


class Site(NamedTuple):
    """An expression, and the function that it is in."""

    value: ast.expr
    scope: ast.AST


def own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """The parts of a function or a module, without those of the functions in it."""
    for child in ast.iter_child_nodes(scope):
        if not isinstance(child, FUNCTIONS):
            yield child
            yield from own_nodes(child)


def assignments(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    """The places that a statement sets, each with its new value."""
    if isinstance(node, ast.AugAssign):
        yield node.target, ast.copy_location(ast.BinOp(node.target, node.op, node.value), node)
    elif isinstance(node, ast.AnnAssign) and node.value:
        yield node.target, node.value
    elif isinstance(node, ast.Dict):
        keys = [getattr(key, "value", None) for key in node.keys]
        yield from ((ast.Attribute(node, key), value) for key, value in zip(keys, node.values) if isinstance(key, str))
    elif isinstance(node, ast.Assign):
        for target in node.targets:
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                yield from zip(target.elts, node.value.elts)
            else:
                yield target, node.value


def bound(call: ast.Call, parameters: list[str]) -> dict[str, ast.expr]:
    """The arguments of a call, by the names of their parameters."""
    return {**dict(zip(parameters, call.args)), **{each.arg or "": each.value for each in call.keywords}}


def is_operation(node: ast.AST, operator: type[ast.AST]) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, operator)


class Flow:
    """Where values come from, among the functions of a program that were really called."""

    def __init__(self, trees: dict[str, ast.Module], called: set[tuple[str, int]]) -> None:
        def was_called(file: str, node: ast.AST) -> bool:
            starts = (node, *node.decorator_list) if isinstance(node, FUNCTIONS) else ()
            return isinstance(node, ast.Module) or any((file, each.lineno) in called for each in starts)

        self.files = {node: file for file, tree in trees.items() for node in ast.walk(tree) if was_called(file, node)}
        self.nodes = [(node, scope) for scope in self.files for node in own_nodes(scope)]
        self.assigned = [
            (place, Site(value, scope)) for node, scope in self.nodes for place, value in assignments(node)
        ]
        self.calls = [(node, scope) for node, scope in self.nodes if isinstance(node, ast.Call)]
        classes = [node for tree in trees.values() for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
        self.owners = {member: owner.name for owner in classes for member in owner.body}
        self.ordered = {
            owner.name: [name_of(member.target) for member in owner.body if isinstance(member, ast.AnnAssign)]
            for owner in classes
            if any(each.arg == "order" for call in owner.decorator_list for each in getattr(call, "keywords", ()))
        }

    def queued(self, verbs: set[str]) -> list[tuple[ast.Tuple | ast.List, ast.AST]]:
        items = [(call.args[-1], scope) for call, scope in self.calls if call.args and name_of(call.func) in verbs]
        items = [(self.as_tuple(item), scope) for item, scope in items]
        return [(item, scope) for item, scope in items if isinstance(item, SEQUENCES)]

    def as_tuple(self, item: ast.expr) -> ast.expr:
        """A data class with `order=True` compares as the tuple of its fields."""
        if not isinstance(item, ast.Call) or name_of(item.func) not in self.ordered:
            return item
        names = self.ordered[name_of(item.func)]
        given = bound(item, names)
        return ast.copy_location(ast.Tuple([given[names[0]]]), item) if names and names[0] in given else item

    def priorities(self) -> list[Site]:
        """The expressions that order a queue. Where a tuple or a key does, `__lt__` only breaks ties."""
        pushed = [Site(*item) for item in self.queued(PUSHES)]
        keys = [(each.value, scope) for call, scope in self.calls for each in call.keywords if each.arg == "key"]
        tests = [(node, scope) for node, scope in self.nodes if isinstance(node, ast.Compare)]
        return [
            # The start is pushed first, with a priority that does not matter.
            *(site for site in pushed if not is_before_loops(site)),
            *(Site(key.body, scope) for key, scope in keys if isinstance(key, ast.Lambda)),
            *(site for key, _ in keys for site in self.returned(name_of(key))),
            *(Site(test.left, scope) for test, scope in tests if re.search(BOUND_NAMES, name_of(test.comparators[0]))),
        ] or [Site(test.left, scope) for test, scope in tests if getattr(scope, "name", "") in COMPARISONS][-1:]

    def sources(self, site: Site) -> list[Site]:
        """The expressions whose values this one has, or is computed from."""
        value, scope = site
        if isinstance(value, ast.BinOp):
            return [Site(value.left, scope), Site(value.right, scope)]
        if isinstance(value, ast.IfExp):
            return [Site(value.body, scope), Site(value.orelse, scope)]
        if isinstance(value, SEQUENCES):
            return [Site(first, scope) for first in value.elts[:1]]
        if isinstance(value, ast.Call):
            return self.returned(name_of(value.func))
        if isinstance(value, ast.Name):
            local = [own for place, own in self.assigned if getattr(place, "id", "") == value.id and own.scope is scope]
            return [] if is_total(site) else local + self.passed(value.id, scope) + self.unpacked(value.id, scope)
        fields = [
            own for place, own in self.assigned if name_of(place) == name_of(value) and not isinstance(place, ast.Name)
        ]
        return fields + self.returned(name_of(value)) if name_of(value) else []

    def returned(self, name: str) -> list[Site]:
        returns = [(node, scope) for node, scope in self.nodes if getattr(scope, "name", None) == name]
        return [Site(node.value, scope) for node, scope in returns if isinstance(node, ast.Return) and node.value]

    def passed(self, parameter: str, scope: ast.AST) -> list[Site]:
        if not isinstance(scope, FUNCTIONS):
            return []
        names = [each.arg for each in scope.args.args if each.arg not in ("self", "cls")]
        called_as = self.owners.get(scope) if scope.name == "__init__" else scope.name
        sites = []
        for call, caller in self.calls:
            given = bound(call, names)
            if name_of(call.func) == called_as and parameter in given:
                sites.append(Site(given[parameter], caller))
        return sites

    def unpacked(self, name: str, scope: ast.AST) -> list[Site]:
        """After `f, g, board = heappop(queue)`, `g` comes from the second item of each triple that is queued."""
        targets = [place for place, own in self.assigned if own.scope is scope and isinstance(place, ast.Tuple)]
        rows = [[name_of(each) for each in target.elts] for target in targets]
        return [
            Site(item.elts[row.index(name)], caller)
            for row in rows
            for item, caller in self.queued({*PUSHES, "append"})
            if name in row and len(item.elts) == len(row)
        ]

    def history(self, sites: list[Site]) -> list[Site]:
        """Some sites and all their sources, the nearest first."""
        found = list(sites)
        for later in found:
            found += [source for source in self.sources(later) if source not in found]
        return found

    def flaw(self, priority: Site) -> tuple[str, int, str] | None:
        """The file and line at which the priority stops being g + h, and tilesh's name for that mistake."""
        history = self.history([priority])
        terms = [term for site in history if is_operation(site.value, ast.Add) for term in self.sources(site)]
        if weighted := next(filter(self.is_weighted, history), None):
            return self.files[weighted.scope], weighted.value.lineno, "weighted"
        places = filter(None, map(self.copy_that_never_grows, terms)) if terms else filter(self.is_heuristic, history)
        # The start has no g to add.
        place = min(places, key=is_before_loops, default=None)
        return place and (self.files[place.scope], place.value.lineno, "greedy")

    def is_heuristic(self, site: Site) -> bool:
        name = name_of(site.value.func if isinstance(site.value, ast.Call) else site.value)
        is_f = not isinstance(site.value, ast.Call) and re.fullmatch(PRIORITY_NAMES, name.lower())
        return is_total(site) or bool(re.fullmatch(HEURISTIC_NAMES, name.lower()) and not is_f)

    def is_weighted(self, site: Site) -> bool:
        factors = [getattr(factor.value, "value", None) for factor in self.sources(site)]
        return is_operation(site.value, ast.Mult) and any(isinstance(it, (int, float)) and it > 1 for it in factors)

    def copy_that_never_grows(self, term: Site) -> Site | None:
        """The place at which a child gets its parent's g, if g is only ever that or a constant."""
        history = [site for site in self.history([term]) if not isinstance(site.value, ast.Constant)]
        if not all(isinstance(site.value, COPIES) and self.sources(site) for site in history):
            return None
        round_trip = [site for site in reversed(history) if site in self.history(self.sources(site))]
        # A bare name most often only hands on what a constructor was given.
        return min(round_trip, key=lambda site: isinstance(site.value, ast.Name), default=None)


def is_total(site: Site) -> bool:
    """Whether it is a variable that is added to. That is a heuristic's total, whose own sums are not g + h."""
    added = [node.target for node in own_nodes(site.scope) if isinstance(node, ast.AugAssign)]
    return isinstance(site.value, ast.Name) and site.value.id in map(name_of, added)


def is_before_loops(site: Site) -> bool:
    loops = [node for node in own_nodes(site.scope) if isinstance(node, (ast.For, ast.While))]
    return bool(loops) and all(site.value.lineno < loop.lineno for loop in loops)


def priority_flaw(trees: dict[str, ast.Module], called: set[tuple[str, int]]) -> tuple[str, int, str] | None:
    """The file and line at fault and the mistake, if every queue in use has that one flaw. `called` has the file and
    first line of each function that ran.
    """
    flow = Flow(trees, called)
    flaws = set(map(flow.flaw, flow.priorities()))
    return flaws.pop() if len(flaws) == 1 else None
