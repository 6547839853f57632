"""The functions that each run one command of the shell."""

from __future__ import annotations

import os
from typing import Any, overload

from _tilesh import native

from ._board import Board
from ._call import Call
from ._errors import Error, native_errors
from ._inputs import AnswerLike, BoardLike, PuzzleLike, answer_text
from ._results import Hint, Result, Review, Solution, Verification

MOST_THREADS = 1024


def load(
    board: BoardLike,
    *,
    goal: BoardLike | None = None,
    size: str | int | None = None,
    puzzle: PuzzleLike | None = None,
    index: int | None = None,
    blank: str | int | None = None,
) -> Board:
    """Reads a board: text in any form that the shell reads, a flat or nested list, an array, or a `pathlib.Path`.

    `goal` is "ordered" (the default), "blank-first", "spiral" or a board. `size`, such as "4x3", gives the columns and
    rows of a flat list that is not square. `puzzle` is a cycle puzzle: a name such as "pancakes-8", or a definition's
    text or path. `index` picks one of several boards in a text, from 1. `blank` is the blank's label, where that
    is not plain.

    >>> load([[1, 2, 3], [4, 0, 5]]).after("R").solved
    True
    """
    return Call().load(board, goal, size, puzzle, index, blank)


@overload
def scramble(size: str | int | None = None, *, count: None = None, **options: Any) -> Board: ...
@overload
def scramble(size: str | int | None = None, *, count: int, **options: Any) -> list[Board]: ...
def scramble(size: str | int | None = None, *, count: int | None = None, **options: Any) -> Board | list[Board]:
    """A random solvable board, or a list of `count` of them. `size` is "3x3" (the default), "rotation" or "pancakes-8".

    A `seed` gives the same boards in every release, and the same as in the shell. With `distance`, the shortest
    solution has exactly that length. With `moves`, the board is the end of a random walk from the goal. `distinct=True`
    lists no board twice. `goal`, `puzzle`, `metric` and `time` work as for `solve`.

    >>> scramble("3x3", seed=1).cells
    [4, 7, 6, 3, 5, 1, 2, 8, 0]
    """
    call = Call()
    if count is None:
        call.run(Result, "scramble", size=size, **options)
        return call.board()
    call.run(Result, "scramble", size=size, goal=options.get("goal"), puzzle=options.get("puzzle"), moves=0)
    solved = call.board()
    listed = call.run(Result, "scramble", size=size, count=count, **options)["boards"] if count else []
    return [solved._with_cells(cells) for cells in listed]


def verify(board: BoardLike, answer: AnswerLike, **options: Any) -> Verification:
    """Replays an answer, and says whether it is shortest, merely valid, illegal or unfinished.

    The answer is letters, words, the tiles that move or the boards on the way, as text or as a list. Text may be a
    program's whole output. The options are those of `load`, and `directions`, `time` and `metric`.

    >>> verify([1, 2, 3, 4, 5, 6, 0, 7, 8], ["left", "left"]).flipped
    True
    """
    blank, call = options.get("blank"), loaded(board, options)
    return call.run(Verification, "verify", answer_word(call, answer), blank=blank, **options)


def review(board: BoardLike, answer: AnswerLike, **options: Any) -> Review:
    """Names each move that did not bring the board closer, and what was better. It is called as `verify` is.

    >>> review("1 2 3/4 5 6/0 7 8", "RLRR").mistakes[0].at
    2
    """
    call = loaded(board, options)
    return call.run(Review, "review", answer_word(call, answer), **options)


def hint(board: BoardLike, **options: Any) -> Hint:
    """Lists every legal move with the true distance after it. The options are those of `load`, and `time` and `metric`.

    >>> [(option.move, option.distance) for option in hint("1 2 3/4 5 6/0 7 8").options]
    [('R', 1), ('U', 3)]
    """
    return loaded(board, options).run(Hint, "hint", **options)


def configure(
    *, threads: int | None = None, cache_dir: str | os.PathLike[str] | None = None, cache_limit: int | None = None
) -> None:
    """Sets up the solver for later calls, and frees the tables that are in memory.

    What is left out gets its default: all cores, and the table cache of the `tilesh` command. `cache_limit` is in
    bytes.
    """
    if threads is not None and not 1 <= threads <= MOST_THREADS:
        raise Error(f"`threads` must be from 1 to {MOST_THREADS}, not {threads}")
    if cache_limit is not None and not 0 <= cache_limit < 1 << 64:
        raise Error(f"`cache_limit` must be a number of bytes, not {cache_limit}")
    with native_errors():
        native.configure(threads, None if cache_dir is None else os.path.abspath(cache_dir), cache_limit)


def loaded(board: BoardLike, options: dict[str, Any]) -> Call:
    call = Call()
    load_into(call, board, options)
    return call


def load_into(call: Call, board: BoardLike, options: dict[str, Any]) -> Board:
    """The options that say how to read the board are removed from `options`."""
    return call.load(board, *(options.pop(name, None) for name in ("goal", "size", "puzzle", "index", "blank")))


def answer_word(call: Call, answer: AnswerLike) -> str:
    if isinstance(answer, os.PathLike):
        return os.path.abspath(answer)
    moves = answer.moves if isinstance(answer, Solution) else answer
    if moves is None:
        raise Error("the answer is None", "move", "to check that a board has no solution, use `load(board).solvable`")
    text = answer_text(moves)
    # An empty word is an answer of no moves, whereas an empty file holds no answer.
    return "" if text.strip() in ("", "[]") else call.file("answer", text)
