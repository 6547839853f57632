"""Searches that a callable guides, `trace` and `compare`."""

import numpy
import pytest

import tilesh

BOARD = [7, 2, 4, 5, 0, 6, 8, 3, 1]


def manhattan(board):
    return sum(abs(at // 3 - (tile - 1) // 3) + abs(at % 3 - (tile - 1) % 3) for at, tile in enumerate(board) if tile)


def work(solution):
    return solution.moves, solution.expanded, solution.generated, solution.optimal


@pytest.mark.parametrize("algorithm", ["astar", "ida", "rbfs"])
def test_a_callable_searches_as_the_same_heuristic_of_tileshs_does(algorithm):
    ours = work(tilesh.solve(BOARD, algorithm=algorithm, heuristic="manhattan"))
    assert work(tilesh.solve(BOARD, algorithm=algorithm, heuristic=manhattan)) == ours

    def at_once(boards):
        return numpy.array([manhattan(board) for board in boards])

    assert work(tilesh.solve(BOARD, algorithm=algorithm, heuristic=at_once, batch=True)) == ours


def test_an_answer_that_is_too_long_is_not_called_shortest():
    solution = tilesh.solve("867254301", algorithm="astar", heuristic=lambda board: 9.5 * manhattan(board))
    assert (solution.length > 31, solution.optimal, solution.lower_bound) == (True, False, 31)


def test_a_callable_guides_a_cycle_puzzle():
    def gaps(stack):
        return sum(abs(upper - lower) > 1 for upper, lower in zip(stack, [*stack[1:], len(stack) + 1]))

    board = tilesh.scramble("pancakes-8", seed=1)
    assert tilesh.solve(board, algorithm="astar", heuristic=gaps).length == tilesh.solve(board).length


def test_a_callable_that_fails_or_has_another_goal_is_an_error():
    with pytest.raises(tilesh.Error, match="ZeroDivisionError"):
        tilesh.solve("867254301", heuristic=lambda board: manhattan(board) // (manhattan(board) != 19))
    with pytest.raises(tilesh.Error, match="not for this goal"):
        tilesh.solve(BOARD, goal="blank-first", heuristic=manhattan)


def test_compare_tells_callables_apart():
    searches = ["astar:manhattan", manhattan, ("rbfs", manhattan), lambda board: manhattan(board) / 2]
    rows = tilesh.compare(*searches, distance=range(8, 13, 4), count=5, seed=1, weight=[1, 2]).rows
    assert [row.heuristic for row in rows[:8:2]] == ["manhattan", "manhattan()", "manhattan()#2", "lambda()"]
    assert [(row.distance, row.weight) for row in rows[7:9]] == [(8, 2), (12, 1)]
    assert rows[0].mean_generated == rows[2].mean_generated < rows[6].mean_generated


def test_compare_takes_one_board_or_a_file(tmp_path):
    assert [row.length for row in tilesh.compare("bidirectional", manhattan, board=BOARD).rows] == [20, 20]
    (tmp_path / "boards.txt").write_text("1 2 3 4 5 6 0 7 8\n1 2 3 4 0 5 7 8 6\n")
    assert [row.boards for row in tilesh.compare(manhattan, boards=tmp_path / "boards.txt").rows] == [2]


def test_a_trace_has_the_callables_values():
    steps = tilesh.trace(BOARD, "astar", lambda board: manhattan(board) / 4, limit=3).expansions
    assert [step.h for step in steps] == [manhattan(step.cells) / 4 for step in steps]
    assert len(steps) == 3
