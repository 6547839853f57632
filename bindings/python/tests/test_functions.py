"""`audit` and `hunt` on callables."""

import collections
import dataclasses
import functools
import heapq
import runpy
import signal
import sys
import threading

import numpy
import pytest

import tilesh

GOAL = (1, 2, 3, 4, 5, 0)
# Long enough for any machine. A hunt ends as soon as it has its fault.
AMPLE = 600


def manhattan(cells, goal=GOAL, width=3):
    places = [(divmod(at, width), divmod(list(goal).index(tile), width)) for at, tile in enumerate(cells) if tile]
    return sum(abs(at[0] - home[0]) + abs(at[1] - home[1]) for at, home in places)


@dataclasses.dataclass  # So it has no hash.
class Model:
    def __call__(self, board):
        return numpy.float32(manhattan(board.reshape(6).tolist()))


@pytest.mark.parametrize(
    "heuristic",
    [
        manhattan,
        functools.partial(manhattan, width=3),
        Model(),
        lambda rows: manhattan([rows[row][column] for row in range(2) for column in range(3)]),
        lambda grid: manhattan([grid[row, column] for row in range(2) for column in range(3)]),
        lambda text: manhattan(map(int, text.strip())),
        lambda board: manhattan(board.cells),
        lambda state, goal, n: manhattan(state, goal, n),
        lambda goal, state: manhattan(state, goal),
        functools.cache(manhattan),
        lambda board, w=2: manhattan(board) * w / 2,
        lambda *boards: manhattan(*boards),
    ],
)
def test_a_right_heuristic_is_cleared_in_any_form(heuristic, true_distances):
    audit = tilesh.audit(heuristic, size="3x2")
    assert (audit.states, audit.overestimates, audit.inconsistent, audit.warnings) == (360, 0, 0, [])
    assert audit.mean_value == pytest.approx(sum(map(manhattan, true_distances)) / 360)


ARRAY = numpy.array(GOAL).reshape(2, 3)


@pytest.mark.parametrize(
    ("heuristic", "counts_blank"),
    [
        (lambda board: numpy.sum((board != ARRAY) & (board != 0)), False),
        (lambda board: numpy.sum(board != ARRAY), True),
        (lambda board, goal: numpy.sum(board != goal), True),
        (lambda board, goal: sum(a != b for a, b in zip(board, goal)), True),
        (lambda board, *, goal: sum(a != b and a != 0 for a, b in zip(board, goal)), False),
        (lambda board, goal: sum(a != b and a != "0" for a, b in zip(board, goal)), False),
        (lambda board, goal: sum(a != b and a is not None for a, b in zip(board, goal)), False),
        (lambda board, goal: sum(a != b and a != 6 for a, b in zip(board, goal)), False),
        (lambda b, rows, cols: sum(b[at] not in (0, at + 1) for at in range(rows * cols)), False),
    ],
)
def test_a_form_that_merely_runs_is_not_taken_for_the_right_one(heuristic, counts_blank, true_distances):
    values = [sum(a != b and (counts_blank or a != 0) for a, b in zip(board, GOAL)) for board in true_distances]
    assert tilesh.audit(heuristic, size="3x2").mean_value == pytest.approx(sum(values) / 360)


@pytest.mark.parametrize("check", [tilesh.audit, tilesh.hunt])
@pytest.mark.parametrize("function", [Model.__call__, lambda start, heuristic: heuristic(start), lambda a, b: b(a)])
def test_a_function_that_wants_other_arguments_is_not_accused(check, function):
    with pytest.raises(tilesh.Error) as caught:
        check(function)
    assert caught.value.kind == "program"


def test_overestimates_match_brute_force(true_distances):
    wanted = sum(2 * manhattan(board) > distance for board, distance in true_distances.items())
    assert tilesh.audit(lambda board: 2 * manhattan(board), size="3x2").overestimates == wanted
    batched = tilesh.audit(lambda all: numpy.array([[2 * manhattan(b)] for b in all.tolist()]), size="3x2", batch=True)
    assert batched.overestimates == wanted


def test_a_heuristic_for_another_goal_or_size_is_noticed():
    def blank_first(board):
        return manhattan(board, range(6))

    assert tilesh.audit(blank_first, size="3x2").overestimates == 0
    assert "blank-first" in tilesh.audit(blank_first, size="3x2", goal="ordered").warnings[0]
    assert "4x4" in tilesh.audit(lambda board: manhattan(board, range(1, 16), 4)).warnings[0]


PLACES = "numpy.argwhere(numpy.array(b) == t) - numpy.argwhere(numpy.array(goal) == t)"


@pytest.mark.parametrize(
    "text",
    [
        # On a flat board this runs too, and overestimates.
        f"def h(b, goal): return sum(abs({PLACES}).sum() for t in range(1, 6))",
        "def h(b, rows, cols): return sum(b[at] not in (0, at + 1) for at in range(rows * cols))",
        "def h(b, w, h): return sum(b[at] not in (0, at + 1) for at in range(w * h))",
        "def h(b, blank, depth): return depth + sum(at != blank and b[at] != at + 1 for at in range(6))",
    ],
)
def test_a_callable_is_treated_as_it_is_in_a_file(text, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(f"import numpy\n{text}\n")
    live = tilesh.audit(runpy.run_path(str(file))["h"], size="3x2")
    filed = tilesh.audit(f"{file}:h", size="3x2", python=sys.executable)
    assert (live.overestimates, filed.overestimates, live.mean_value) == (0, 0, filed.mean_value)


@pytest.mark.parametrize(
    ("form", "kind"),
    {"list": list, "tuple": tuple, "rows": list, "tuple-rows": tuple, "string": str, "board": tilesh.Board}.items(),
)
def test_a_chosen_form_is_given_for_the_board_and_the_goal(form, kind):
    audit = tilesh.audit(lambda board, goal: 1 - (type(board) is type(goal) is kind), size="2x2", form=form)
    assert audit.mean_value == 0


def test_a_form_that_only_correlates_better_leads_to_no_accusation():
    def top_row(board, goal):
        return sum(a != b and a != 0 for a, b in zip(board[:2], goal))

    assert tilesh.audit(top_row, size="2x3", goal="blank-first").overestimates == 0


def test_one_value_for_every_board_is_no_verdict_unless_the_form_is_known():
    with pytest.raises(tilesh.Error, match="even for the goal"):
        tilesh.audit(lambda board: 7, size="2x2")
    assert tilesh.audit(lambda board: 7, size="2x2", form="list").overestimates > 0


@pytest.mark.skipif(not hasattr(signal, "SIGALRM"), reason="there is no alarm")
def test_an_audit_leaves_the_alarm_alone():
    handler = signal.getsignal(signal.SIGALRM)
    tilesh.audit(manhattan, size="3x2")
    assert signal.getsignal(signal.SIGALRM) is handler


def test_other_puzzles_are_audited():
    def gaps(stack):
        return sum(abs(one - other) > 1 for one, other in zip(stack, [*stack[1:], 7]))

    audit = tilesh.audit(gaps, puzzle="pancakes-6")
    assert (audit.states, audit.overestimates) == (720, 0)


def test_a_heuristics_exception_comes_with_its_board_and_traceback():
    def fragile(board):
        return manhattan(board) + 0 // (list(board) != [4, 5, 0, 1, 2, 3])

    with pytest.raises(tilesh.Error, match=r"(?s)\[4, 5, 0, 1, 2, 3\].*in fragile.*ZeroDivisionError") as caught:
        tilesh.audit(fragile, size="3x2")
    assert caught.value.kind == "program" and isinstance(caught.value.__cause__, ZeroDivisionError)
    for value in (None, float("nan"), "3"):
        with pytest.raises(tilesh.Error, match="not a finite number"):
            tilesh.audit(lambda _, value=value: value, size="3x2")


Node = collections.namedtuple("Node", "state parent move")


def search(start, goal=GOAL, deepest=99):
    queue, seen = collections.deque([Node(start, None, "")]), {tuple(start)}
    while queue:
        node = queue.popleft()
        if node.state == goal:
            return node
        assert len(node.move) < deepest, "too deep"
        blank = node.state.index(0)
        for move, cell in zip("UDLR", (blank - 3, blank + 3, blank - 1, blank + 1)):
            if 0 <= cell < 6 and (move in "UD" or cell // 3 == blank // 3):
                state = tuple(0 if at == cell else node.state[cell if at == blank else at] for at in range(6))
                if state not in seen:
                    seen.add(state)
                    queue.append(Node(state, node, node.move + move))
    raise ValueError("unsolvable")


@pytest.mark.parametrize(
    "solver",
    [
        search,
        lambda board: search(board).move,
        lambda board: len(search(board).move),
        lambda board: print("Path:", *search(board).move),
        lambda board: print("Order: up, down, left, right") or list(search(tuple(board)).move),
        lambda board: print("Path:", *search(board).move) or True,
        lambda board: board.index(None) * "" + search(tuple(tile or 0 for tile in board)).move,
        lambda board: (move for move in search(board).move),
        lambda board, goal: search(tuple(board), tuple(goal)).move,
        lambda rows: search((*rows[0], *rows[1]), (0, 1, 2, 3, 4, 5)).move,
        lambda board: tilesh.solve(board, size="3x2"),
    ],
)
def test_a_right_solver_is_cleared(solver, capsys):
    hunt = tilesh.hunt(solver, size="3x2", time=0.3)
    assert not hunt.found and hunt.tried > 0, hunt
    assert capsys.readouterr().out == ""


def test_a_wrong_answer_is_found_on_the_easiest_board(true_distances):
    hunt = tilesh.hunt(lambda board: search(tuple(board)).move[:8], size="3x2", time=AMPLE)
    assert (hunt.verdict, hunt.distance, hunt.easiest, hunt.traceback) == ("wrong-answer", 9, True, None)
    assert true_distances[tuple(hunt.board)] == 9


@pytest.mark.parametrize("deepest", [0, 2, 11])
def test_a_solvers_exception_is_a_fault_with_its_traceback(deepest):
    hunt = tilesh.hunt(lambda board: search(tuple(board), deepest=deepest).move, size="3x2", time=AMPLE)
    assert (hunt.found, hunt.verdict) == (True, "crashed") and hunt.distance in (deepest, deepest + 1)
    assert "in search" in hunt.traceback and "too deep" in hunt.traceback and "_hunt" not in hunt.traceback
    assert hunt.location.function == "search"


def misplaced_twice(state):
    return 2 * sum(tile not in (0, home) for tile, home in zip(state, GOAL))


def after_one_move(state):
    blank = state.index(0)
    cells = [blank - 3, blank + 3, *(cell for cell in (blank - 1, blank + 1) if cell // 3 == blank // 3)]
    swapped = lambda cell: tuple(0 if at == cell else state[cell if at == blank else at] for at in range(6))
    return [swapped(cell) for cell in cells if 0 <= cell < 6]


def astar(start):
    queue, closed = [(0, [tuple(start)])], set()
    while queue:
        _, path = heapq.heappop(queue)
        if path[-1] == GOAL:
            return path
        closed.add(path[-1])
        for state in set(after_one_move(path[-1])) - closed:
            heapq.heappush(queue, (len(path) + 3 * misplaced_twice(state), [*path, state]))


def test_a_callables_faulty_part_is_named_with_its_lines():
    hunt = tilesh.hunt(astar, size="3x2", time=AMPLE)
    assert (hunt.location.function, hunt.location.line) == ("misplaced_twice", misplaced_twice.__code__.co_firstlineno)
    assert [(part.role, part.ok) for part in hunt.parts] == [("heuristic", False), ("neighbours", True)]
    assert "return 2 * sum(" in str(hunt) and sys.getprofile() is None


def test_a_test_is_no_heuristic():
    with pytest.raises(tilesh.Error, match="a test and not a heuristic"):
        tilesh.audit(lambda board: tuple(board) != GOAL, size="3x2")


def test_a_solver_that_never_ends_is_stopped_on_any_thread():
    def stuck(board):
        try:
            return search(tuple(board)).move
        except ValueError:
            try:
                while True:
                    pass
            except BaseException:  # noqa: BLE001
                while True:
                    pass

    found, streams = [], (sys.stdin, sys.stdout)
    thread = threading.Thread(target=lambda: found.append(tilesh.hunt(stuck, size="3x2", time=0.2, timeout=2)))
    thread.start()
    thread.join()
    assert (found[0].verdict, found[0].distance, found[0].board.solvable) == ("timeout", None, False)
    assert (sys.stdin, sys.stdout) == streams


def test_a_function_that_answers_nothing_is_not_accused():
    with pytest.raises(tilesh.Error, match="found no way"):
        tilesh.hunt(lambda board: None)


@pytest.mark.parametrize("check", [tilesh.audit, tilesh.hunt])
def test_an_interruption_in_a_function_is_not_its_fault(check):
    def interrupted(board):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check(interrupted)
