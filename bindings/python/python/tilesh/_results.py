"""The results of commands. Their attributes are the fields of the shell's JSON."""

from __future__ import annotations

import copy
from typing import Any

from ._board import MOST_CELLS_DRAWN, Board

MOST_MOVES_ANIMATED = 2000


class Record:
    """A part of a result. Its fields can be read as attributes, or by name as in a dictionary."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields
        vars(self).update({name: _with_records(value) for name, value in fields.items()})

    def as_dict(self) -> dict[str, Any]:
        """The fields as the JSON has them."""
        return copy.deepcopy(self._fields)

    # Otherwise Python would try to iterate with `__getitem__`.
    __iter__ = None

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={self[name]!r}' for name in self._shown())})"

    def _shown(self) -> list[str]:
        return list(self._fields)


def _with_records(value: Any) -> Any:
    if isinstance(value, list):
        return [_with_records(item) for item in value]
    return Record(value) if isinstance(value, dict) else value


class ValuedBoard(Record):
    cells: list[int]
    value: float
    distance: int


class Sample(Record):
    nearest: int
    radius: int
    sampled: int
    farthest: int


class Location(Record):
    file: str
    line: int
    function: str | None
    cell: int | None


class Part(Location):
    role: str
    ok: bool
    flaw: str | None


class ChangedLine(Record):
    line: int
    old: str
    new: str


class Mend(Location):
    changes: list[ChangedLine]
    also_passes: int


class Stage(Record):
    name: str
    length: int


class Answer(Record):
    line: int
    reading: str
    verdict: str
    length: int
    at: int | None


class Mistake(Record):
    at: int
    played: str
    best: str | None
    before: int
    after: int


class Choice(Record):
    move: str
    distance: int | None
    lower_bound: int | None
    upper_bound: int | None


class Result(Record):
    """What a command found. It prints as the shell would show it, and `notes` has the shell's notes."""

    command: str
    ok: bool
    notes: list[str]
    _HEADLINE: tuple[str, ...] = ()

    def __init__(self, fields: dict[str, Any], text: str, notes: list[str], subject: Board | None) -> None:
        super().__init__(fields)
        self._text, self.notes = text.rstrip("\n"), notes
        for name in ("board", "end"):
            if subject and fields.get(name):
                setattr(self, name, subject._with_cells(fields[name]["cells"]))

    def __str__(self) -> str:
        return self._text

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        printer.text(self._text)

    def _shown(self) -> list[str]:
        return list(self._HEADLINE)


class Solution(Result):
    """The end of a search. In Jupyter it plays its moves.

    `status` is "solved", "unsolvable" or "limit". Unless it is "solved", `moves` and `length` are None. `optimal` says
    whether the solution is proven shortest, and no solution is shorter than `lower_bound`.
    """

    status: str
    moves: str | None
    length: int | None
    optimal: bool | None
    lower_bound: int | None
    upper_bound: int | None = None
    seconds_left: float | None = None
    stages: list[Stage] | None = None
    symbol: int | None
    algorithm: str
    heuristic: str | None
    expanded: int
    generated: int
    seconds: float
    limit: str | None
    board: Board
    metric: str
    _HEADLINE = ("status", "moves", "length", "optimal")

    def _repr_svg_(self) -> str | None:
        if self.moves is None or len(self.moves) > MOST_MOVES_ANIMATED or len(self.board) > MOST_CELLS_DRAWN:
            return None
        return self.board.svg(self.moves)


class Verification(Result):
    """A judged answer. `verdict` is "optimal", "valid", "illegal", "unsolved" or "wrong-claim".

    `at` is the number of the illegal move, and `end` the board where the answer stops. If the answer fails, `flipped`,
    `reversed` and `reaches` say whether it works with its directions turned round, backwards, or for another goal.
    """

    verdict: str
    reading: str
    length: int
    distance: int | None
    lower_bound: int | None
    upper_bound: int | None
    at: int | None
    claim: str | None
    flipped: bool
    reversed: bool
    reaches: str | None
    end: Board
    answers: list[Answer]
    metric: str
    _HEADLINE = ("verdict", "length", "distance")


class Review(Result):
    """The moves of an answer that did not bring the board closer to its goal."""

    length: int
    distance: int | None
    lower_bound: int | None
    upper_bound: int | None
    mistakes: list[Mistake]
    mistake_count: int
    flipped: bool
    scramble: int
    unjudged: int
    remaining: int | None
    metric: str
    _HEADLINE = ("length", "distance", "mistake_count")


class Hint(Result):
    """The `best` move, and whether that is `proven`. `options` has every legal move with the distance after it, or
    bounds where that is out of reach.
    """

    best: str | None
    proven: bool
    options: list[Choice]
    distance: int | None
    lower_bound: int | None
    upper_bound: int | None
    metric: str
    _HEADLINE = ("best", "distance", "options")


class Audit(Result):
    """How a heuristic compares with the true distances, on `states` boards.

    `overestimates` counts the boards that are valued too high, and `example` is one nearest the goal. `inconsistent`
    counts those that are valued more than 1 above a neighbour. `cause` names a well-known mistake.
    """

    heuristic: str | None
    states: int
    complete: bool
    sample: Sample | None
    overestimates: int
    inconsistent: int | None
    example: ValuedBoard | None
    inconsistency: list[ValuedBoard] | None
    mean_value: float
    mean_distance: float
    cause: str | None
    interface: str | None
    warnings: list[str]
    metric: str
    _HEADLINE = ("states", "overestimates", "inconsistent", "cause")

    def _warn(self, warnings: list[str]) -> None:
        self.warnings = self._fields["warnings"] = self.warnings + warnings
        self._text += "".join(f"\nWarning: {warning}" for warning in warnings)


class Hunt(Result):
    """Whether a solver has a fault. If one is `found`, `board` is the easiest board that was seen to fail.

    `result` is "pass", "fault" or "unclear".
    `verdict` says how it failed, such as "wrong-answer", "crashed" or "timeout", and `cause` gives the likely reason.
    """

    judge: str | None
    interface: str | None
    result: str
    found: bool
    tried: int
    runs: int
    unclear: int
    farthest: int | None
    slow_from: int | None
    board: Board | None
    goal: str | None
    distance: int | None
    easiest: bool | None
    verdict: str | None
    cause: str | None
    input: str | None
    case: int | None
    expected: str | None
    got: str | None
    stderr: str | None
    location: Location | None
    parts: list[Part]
    mistake: str | None
    mend: Mend | None
    only_checked: str | None
    only_function: str | None
    _HEADLINE = ("found", "verdict", "distance", "cause")

    @property
    def traceback(self) -> str | None:
        """The traceback, if the fault is an exception."""
        return self.stderr if self.verdict == "crashed" else None


class Expansion(Record):
    cells: list[int]
    g: int
    h: float
    f: float
    bound: float | None
    parent: int | None
    move: str | None


class Trace(Result):
    """The first boards that a search expanded, and for "ida" and "iddfs" the size of each pass."""

    status: str
    length: int | None
    expanded: int
    generated: int
    expansions: list[Expansion]
    bounds: list[Record]
    _HEADLINE = ("status", "expanded")


class Comparison(Result):
    """A row for each search, and on many boards for each distance too."""

    rows: list[Record]
    _HEADLINE = ("rows",)
