"""Heuristics to search with: `solve astar:examples/heuristics.py:euclidean`."""

import math


def euclidean(board: list[int], goal: list[int], width: int) -> float:
    """The sum of the tiles' straight-line distances from home."""
    homes = {tile: divmod(cell, width) for cell, tile in enumerate(goal)}
    return sum(math.dist(divmod(cell, width), homes[tile]) for cell, tile in enumerate(board) if tile)
