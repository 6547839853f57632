"""Shortest solutions for sliding puzzles, the Rotation Game and cycle puzzles, and tests for your own solver.

A board is text, a flat or nested list, or a NumPy array. Keyword arguments are the shell's options, and results have
the fields of its JSON as attributes.

>>> import tilesh
>>> tilesh.solve([[1, 2, 3], [4, 0, 5], [7, 8, 6]]).moves
'RD'
>>> tilesh.distances(tilesh.scramble("4x4", distance=20, count=3))
[20, 20, 20]
>>> tilesh.verify("1 2 3/4 0 5/7 8 6", "right, down").verdict
'optimal'
"""

from _tilesh.native import VERSION as _VERSION

from ._audit import audit
from ._board import Board
from ._commands import configure, hint, load, review, scramble, verify
from ._distances import distances
from ._errors import Error, ReadingWarning
from ._hunt import hunt
from ._results import Audit, Comparison, Hint, Hunt, Record, Result, Review, Solution, Trace, Verification
from ._searches import compare, solve, trace
from ._session import Reply, Session

__version__: str = _VERSION

__all__ = [
    "Audit",
    "Board",
    "Comparison",
    "Error",
    "Hint",
    "Hunt",
    "ReadingWarning",
    "Record",
    "Reply",
    "Result",
    "Review",
    "Session",
    "Solution",
    "Trace",
    "Verification",
    "audit",
    "compare",
    "configure",
    "distances",
    "hint",
    "hunt",
    "load",
    "review",
    "scramble",
    "solve",
    "trace",
    "verify",
]

# Tracebacks, help and pickles then give the public names, which stay the same when a private module is renamed.
for _name in __all__:
    globals()[_name].__module__ = __name__
