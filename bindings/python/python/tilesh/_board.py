"""`Board`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import overload

from _tilesh import native

from ._errors import Error, native_errors

# A larger picture would slow a notebook down, and could not be read.
MOST_CELLS_DRAWN = 1024


class Board(Sequence[int]):
    """A board with its goal, from `load` or `scramble`. It never changes.

    It is a sequence of its cells, so `list(board)` and `numpy.array(board)` work. It prints as a drawing, and shows as
    a picture in Jupyter.
    """

    __slots__ = ("_puzzle",)

    def __init__(self, _puzzle: native.Puzzle) -> None:
        if not isinstance(_puzzle, native.Puzzle):
            raise TypeError("make a board with tilesh.load(...) or tilesh.scramble(...)")
        self._puzzle = _puzzle

    @property
    def cells(self) -> list[int]:
        """The cells row by row, with 0 for the blank. Tiles that have labels are numbered in the order of those."""
        return self._puzzle.cells()

    @property
    def rows(self) -> list[list[int]]:
        """The cells of a sliding board, as a list of rows. Any other board has one row."""
        cells, step = self.cells, self.width or len(self)
        return [cells[at : at + step] for at in range(0, len(cells), step)]

    @property
    def labels(self) -> list[str | None]:
        """What each cell shows. The blank's is None."""
        return self._puzzle.labels()

    @property
    def width(self) -> int | None:
        """The columns of a sliding board."""
        size = self._puzzle.size()
        return size[0] if size else None

    @property
    def height(self) -> int | None:
        """The rows of a sliding board."""
        size = self._puzzle.size()
        return size[1] if size else None

    @property
    def puzzle(self) -> str:
        """The kind of puzzle: "sliding", "rotation" or "cycles"."""
        return "sliding" if self.width else "cycles" if self._puzzle.definition() else "rotation"

    @property
    def name(self) -> str:
        """Which puzzle it is, such as "4x4", "rotation" or "pancakes-8"."""
        return self._puzzle.name()

    @property
    def goal(self) -> str:
        """The goal's name, or a custom goal as one word."""
        return self._puzzle.goal()

    @property
    def solved(self) -> bool:
        """Whether it stands at its goal."""
        return self._puzzle.is_solved()

    @property
    def solvable(self) -> bool:
        """Whether it can reach its goal. False is always proven; on a few large cycle puzzles, True is not."""
        return self._puzzle.is_solvable()

    @property
    def legal_moves(self) -> list[str]:
        """The moves that can be made. A direction names where the blank goes."""
        return self._puzzle.legal_moves()

    def after(self, moves: Iterable[str]) -> Board:
        """The board that moves such as "ULD", "up left" or ["U", "L"] lead to."""
        with native_errors():
            return Board(self._puzzle.after(moves if isinstance(moves, str) else " ".join(moves)))

    def svg(self, moves: str = "") -> str:
        """A picture, as the text of an SVG file. It plays `moves` in a loop, if there are any."""
        with native_errors():
            return self._puzzle.svg(moves)

    def tolist(self) -> list[int]:
        """The cells, as a NumPy array would give them."""
        return self.cells

    def _with_cells(self, cells: Sequence[int]) -> Board:
        puzzle = self._puzzle.with_cells(cells)
        if puzzle is None:
            raise Error(f"{cells} is not a board of {self.name}", "internal")
        return Board(puzzle)

    def _identity(self) -> tuple[object, ...]:
        return self.name, self._puzzle.definition(), self.goal, *self.labels

    def __len__(self) -> int:
        return len(self.cells)

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> list[int]: ...
    def __getitem__(self, index: int | slice) -> int | list[int]:
        return self.cells[index]

    def __iter__(self) -> Iterator[int]:
        return iter(self.cells)

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self.labels))

    def __getstate__(self) -> str:
        """A pickle holds a saved session, which every later release can open."""
        with native_errors():
            return self._puzzle.saved()

    def __setstate__(self, saved: str) -> None:
        with native_errors():
            puzzle = native.Puzzle.restored(saved)
        if puzzle is None:
            raise Error("the pickle holds no board", "file")
        self._puzzle = puzzle

    def __str__(self) -> str:
        return self._puzzle.drawing().rstrip("\n")

    def __repr__(self) -> str:
        goal = "" if self.goal == "ordered" else f", goal={self.goal!r}"
        puzzle = f", puzzle={self.name!r}" if self.puzzle == "cycles" else ""
        return f"tilesh.load({self._puzzle.word()!r}{goal}{puzzle})"

    def _repr_svg_(self) -> str | None:
        return self.svg() if len(self) <= MOST_CELLS_DRAWN else None
