"""The forms in which a function may take a board, and which of them a file suggests."""

from __future__ import annotations

import ast
import math
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from .source import IMPORTS, Source, base_name, bound_names, identifiers, role_of

LAYOUTS = {
    "list": "a flat list",
    "tuple": "a flat tuple",
    "lists": "a list of lists",
    "tuples": "a tuple of tuples",
    "packed": "a string of digits",
    "matrix": "a two-dimensional NumPy array",
    "vector": "a flat NumPy array",
    "list-of-tuples": "a list of tuples",
    "spaced": "a string with spaces",
    "commas": "a string with commas",
    "printed": "a list of lists, printed as a string",
    "integer": "one integer, with a digit for each cell",
}
SEPARATORS = {"packed": "", "integer": "", "spaced": " ", "commas": ","}
PACKED = ("packed", "integer")
NESTED = ("lists", "tuples", "list-of-tuples", "matrix", "printed")
BLANKS = (None, -1, "0", "_", " ", "", "x", "X", "b", "B", "*", "-", ".", "#", "e", "E")


class Form(NamedTuple):
    """How a board is handed over."""

    layout: str
    blank: Any = 0
    has_text_tiles: bool = False
    wrapper: str = ""  # A class of the file's, which is constructed from the board.
    wraps_goal: bool = False

    def board(self, cells: list[int], width: int) -> Any:
        flat = [self.blank if cell == 0 else str(cell) if self.has_text_tiles else cell for cell in cells]
        if self.layout in SEPARATORS:
            text = SEPARATORS[self.layout].join(map(str, flat))
            return int(text) if self.layout == "integer" else text
        items: list[Any] = flat
        if self.layout in NESTED:
            row = tuple if self.layout.endswith("tuples") else list
            items = [row(flat[at : at + width]) for at in range(0, len(flat), width)]
        if self.layout in ("matrix", "vector"):
            return __import__("numpy").array(items)
        return str(items) if self.layout == "printed" else tuple(items) if self.layout.startswith("tuple") else items

    def summary(self) -> dict[str, str]:
        text = LAYOUTS[self.layout]
        if self.has_text_tiles and self.layout not in SEPARATORS:
            text += f", with strings for tiles and {self.blank!r} for the blank"
        else:
            text += f", with {self.blank!r} for the blank"
        wrapping = f", in a {self.wrapper}{' like the goal' * self.wraps_goal}" if self.wrapper else ""
        return {"form": repr(tuple(self)), "description": text + wrapping}


def read_board(value: Any) -> tuple[Form, list[int]] | None:
    """The form and the cells of a value that is a board."""
    flat: list[Any]
    if isinstance(value, str) and re.fullmatch(r"\[\[[][\d, ]+", value):
        layout, flat = "printed", [int(cell) for cell in re.findall(r"\d+", value)]
    elif type(value) is int and 10**7 <= value < 10**9:
        layout, flat = "integer", list(f"{value:09}")
    elif isinstance(value, str):
        layout = "commas" if "," in value else "spaced" if value.count(" ") > 1 else "packed"
        flat = list(value) if layout == "packed" else value.replace(",", " ").split()
    elif not isinstance(value, (list, tuple)):
        return None
    elif value and all(isinstance(row, (list, tuple)) for row in value):
        flat = [cell for row in value for cell in row]
        layout = "tuples" if isinstance(value, tuple) else "lists" if isinstance(value[0], list) else "list-of-tuples"
    else:
        flat, layout = list(value), "list" if isinstance(value, list) else "tuple"
    tiles = {str(tile): tile for tile in range(1, len(flat))}
    cells = [tiles.get(str(cell), 0) for cell in flat]
    if len(cells) < 4 or sorted(cells) != list(range(len(cells))):
        return None
    return Form(layout, flat[cells.index(0)], isinstance(flat[cells.index(1)], str)), cells


def literals(node: ast.AST) -> Iterator[Any]:
    """The constant values in some code, but not the parts of a board."""
    try:
        value = ast.literal_eval(node)
    except (ValueError, TypeError):
        pass
    else:
        yield value
        if read_board(value):
            return
    for child in ast.iter_child_nodes(node) if not isinstance(node, ast.UnaryOp) else ():
        yield from literals(child)


def written_boards(node: ast.AST) -> list[tuple[Form, list[int]]]:
    """The boards that stand in some code. A run such as 1 to 9 is one only if code compares with its last number."""
    boards = [board for board in map(read_board, literals(node)) if board and len(board[1]) >= 6]
    tested = [str(value) for value in compared_values([node])]
    return [(form, cells) for form, cells in boards if str(form.blank) != str(len(cells)) or str(form.blank) in tested]


def shown_boards(source: Source) -> list[tuple[Form, list[int]]]:
    """Those of the first file of the program that has any."""
    return next(filter(None, (written_boards(each.tree) for each in source.program())), [])


def compared_values(nodes: Iterable[ast.AST]) -> list[Any]:
    """The constants that some code tests for or passes on, among which is its blank."""
    values: list[Any] = []
    for part in (part for node in nodes for part in ast.walk(node)):
        if isinstance(part, ast.Compare):
            values += literals(part)
        elif isinstance(part, ast.Call) and identifiers(part.func) & {"index", "find", "locate"}:
            values += [value for given in part.args for value in literals(given)]
        elif isinstance(part, ast.Assign) and role_of(base_name(part.targets[0])) == "blank":
            values += literals(part.value)
    return values


def spellings(source: Source) -> list[tuple[Any, bool]]:
    """The likely blanks, each with whether the tiles are strings."""
    shown = [(form.blank, form.has_text_tiles) for form, _ in shown_boards(source)]
    own, others = tested_blanks(source.subject()), tested_blanks([each.tree for each in source.program()])
    if shown:
        # A file may parse its boards, so that those in it are text and those in its functions are not.
        return list(dict.fromkeys(shown + own + [(0, False)] * all(is_text for _, is_text in shown)))
    words = [spelling for spelling in own if isinstance(spelling[0], str)]
    return list(dict.fromkeys([*words[:2], (0, False), *own, *others, ("0", True)]))


def tested_blanks(nodes: list[ast.AST]) -> list[tuple[Any, bool]]:
    blanks = [value for value in compared_values(nodes) if value in BLANKS]
    return [(blank, is_text) for blank in blanks for is_text in (isinstance(blank, str), False)]


def wrappers(source: Source) -> dict[str, int]:
    """The classes that a board may be wrapped in, each with a score above 0 if the function seems to want it."""
    owner_name = source.name.split(".")[0]
    takers = filter(None, map(source.functions.get, (source.name, f"{owner_name}.__init__")))
    taken = [(each, it) for each in takers for it in each.args.args if it.arg not in ("self", "cls")]
    if not taken:
        return {}
    function, parameter = taken[0]
    parts = [part for part in ast.walk(function) if isinstance(part, ast.Attribute)]
    used = {part.attr for part in parts if base_name(part) == parameter.arg}
    used -= {*dir(list), *dir(str)}
    helpers = [node for node in source.subject() if node in source.statements]
    constructed = set().union(*map(identifiers, [function, *helpers]))
    scores = {}
    files = source.nearby() if used else source.program()
    classes = [(file, name, owner) for file in reversed(files) for name, owner in file.classes.items()]
    for file, name, owner in classes:
        own = set().union(*map(bound_names, owner.body))
        constructor = file.functions.get(f"{name}.__init__")
        parameters = [each.arg for each in constructor.args.args[1:]] if constructor else own - set(dir(object))
        if any(role_of(each) == "board" and f"{name}.{each}" not in file.functions for each in parameters):
            is_wanted = name in identifiers(parameter) or used & (own | identifiers(owner))
            # It calls the class's methods and makes no instance, so one must come from outside.
            is_implied = name not in constructed and own & identifiers(function) - set(dir(list))
            scores[name] = 8 if is_wanted else 2 if is_implied and name != owner_name else -5
    return scores


def likely_forms(source: Source) -> list[Form]:
    """Every form worth trying, likeliest first."""
    parts = [part for node in source.subject() for part in ast.walk(node)]
    used = set().union(*map(identifiers, source.subject()))
    is_nested = any(isinstance(part, ast.Subscript) and isinstance(part.value, ast.Subscript) for part in parts)
    imports = [node for each in source.program() for node in ast.walk(each.tree) if isinstance(node, IMPORTS)]
    modules = [getattr(node, "module", None) or node.names[0].name for node in imports]
    shown = {form.layout for form, _ in shown_boards(source)}
    scores = {layout: 4.0 * (layout in shown) - 0.3 * at for at, layout in enumerate(LAYOUTS)}
    for layout in NESTED:
        scores[layout] += 1.0 if is_nested else 0.0
    scores["printed"] += 8 if "eval" in used else 0
    scores["spaced"] += 3 if "split" in used else 0
    for layout in ("matrix", "vector"):
        scores[layout] += 5 if used & {"np", "numpy"} else 0
        if "numpy" not in modules:
            del scores[layout]
    function = source.functions.get(source.name)
    takes_more = function is not None and len(function.args.args) > 1
    wrappings = [("", False, 0)]
    for name, score in wrappers(source).items():
        wrappings += [(name, wraps_goal, score) for wraps_goal in (False, True)[: 1 + takes_more]]
    forms = {
        Form(layout, blank, is_text, wrapper, wraps_goal): score + bonus - 0.8 * at
        for layout, score in scores.items()
        for at, (blank, is_text) in enumerate(spellings(source))
        for wrapper, wraps_goal, bonus in wrappings
        if layout not in SEPARATORS or len(str(blank)) == 1 and (layout != "integer" or str(blank).isdigit())
    }
    # In a string, 0 and '0' come to the same.
    distinct: dict[str, Form] = {}
    for form in sorted(forms, key=lambda form: -forms[form]):
        same = form._replace(blank=str(form.blank), has_text_tiles=True) if form.layout in SEPARATORS else form
        distinct.setdefault(repr(same), form)
    return list(distinct.values())


def likely_width(source: Source) -> int | None:
    """The side of the square board that the file is written for, if it shows just one."""
    numbers: list[Any] = []
    for part in (part for node in source.subject() for part in ast.walk(node)):
        if isinstance(part, ast.BinOp) and isinstance(part.op, (ast.FloorDiv, ast.Mod)):
            numbers += literals(part.right)
        elif isinstance(part, ast.Call) and base_name(part.func) == "divmod":
            numbers += literals(part.args[-1]) if part.args else []
    settings = [node for node in source.statements if isinstance(node, ast.Assign)]
    sizes = [value for n in settings if role_of(base_name(n.targets[0])) == "width" for value in literals(n.value)]
    sides = [math.sqrt(len(cells)) for _, cells in shown_boards(source)]
    ranges = [part for node in source.subject() for part in ast.walk(node) if isinstance(part, ast.Call)]
    loops = [value for call in ranges if base_name(call.func) == "range" for value in literals(call)]
    for evidence in (numbers, sides, sizes, loops):
        widths = {int(number) for number in evidence if number in (3, 4, 5)}
        if widths:
            return widths.pop() if len(widths) == 1 else None
    return None
