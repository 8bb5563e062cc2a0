import copy
import random
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from pasture import PastureError, life


def successor(board, birth, survival, wrap):
    height, width = len(board), len(board[0])

    def at(y, x):
        return board[y % height][x % width] if wrap or (0 <= y < height and 0 <= x < width) else 0

    def count(y, x):
        return sum(at(y + dy, x + dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx)

    return [
        [int(count(y, x) in (survival if board[y][x] else birth)) for x in range(width)]
        for y in range(height)
    ]


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        ([[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]], [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]),
        ([[1, 1], [1, 0]], [[1, 1], [1, 1]]),
        ([[1]], [[0]]),
    ],
)
def test_the_callers_own_rows_change(board, expected):
    rows = list(board)
    assert life.step_board(board) is None
    assert rows == expected


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("height", [1, 2, 3, 7])
@pytest.mark.parametrize("width", [1, 2, 3, 8])
def test_any_size_and_life_like_rule_follows_the_definition(width, height, wrap):
    chance = random.Random(width * 10 + height)
    for _ in range(20):
        birth, survival = (chance.sample(range(9), chance.randrange(9)) for _ in range(2))
        board = [[chance.randrange(2) for _ in range(width)] for _ in range(height)]
        expected = successor(board, birth, survival, wrap)
        life.step_board(board, f"B{''.join(map(str, birth))}/S{''.join(map(str, survival))}", wrap=wrap)
        assert board == expected


def test_a_rule_with_a_direction_is_the_right_way_round():
    board = [[0, 1, 0], [0, 0, 0]]
    life.step_board(board, "W2")  # born below and to the left of a live cell
    assert board == [[0, 1, 0], [1, 0, 0]]


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int8, np.int64, np.uint64, float, object])
@pytest.mark.parametrize("view", [lambda a: a, lambda a: a.T, lambda a: a[::2, ::-3], list])
def test_arrays_and_views_of_them_change_in_place(dtype, view):
    board = view(np.random.default_rng(1).integers(2, size=(9, 12)).astype(dtype))
    expected = successor(np.array(board, int).tolist(), {3}, {2, 3}, wrap=True)
    life.step_board(board, wrap=True)
    assert np.array(board).tobytes() == np.array(expected).astype(dtype).tobytes()


def test_booleans_stay_booleans():
    board = [[True, True], [True, False]]
    life.step_board(board)
    assert repr(board) == "[[True, True], [True, True]]"


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ([[0, 1], [1]], r"board\[1\] has length 1, but board\[0\] has length 2"),
        ([[1, 1], [1, 2]], r"board\[1\]\[1\] is 2,"),
        ([[1, 1], ["1", 0]], r"board\[1\]\[0\] is '1',"),
        ([[1, None]], r"board\[0\]\[1\] is None"),
        ([[1, 0.5]], r"board\[0\]\[1\] is 0.5"),
        ([[0] * 3] * 3, r"board\[1\] is the same list"),
        ([[True] * 3] * 2, r"board\[1\] is the same list"),
        ([shared := [1, 1], [1, 0], shared], r"board\[2\] is the same list"),
        ([[1, 1], (1, 0)], r"board\[1\] must be a list"),
        ([1, 0], r"board\[0\] must be a list"),
        (np.array([1, 0]), r"board\[0\] must be a list"),
        (np.ones((2, 2, 1)), r"board\[0\]\[0\]"),
        (np.array([[1, 1], [1, -1]]), r"board\[1\]\[1\] is -1,"),
        (np.broadcast_to(1, (2, 2)), "read-only"),
        ([[]], r"board\[0\] must be a list"),
        ([], "one or more rows"),
        (None, "one or more rows"),
    ],
)
def test_a_faulty_board_is_named_and_left_untouched(board, message):
    before = repr(copy.deepcopy(board))
    with pytest.raises(PastureError, match=message):
        life.step_board(board)
    assert repr(board) == before


@pytest.mark.parametrize(("rule", "message"), [("/2/3", "two-state"), ("B3/S23:T2,2", "its own grid")])
def test_a_rule_that_does_not_suit_a_board_is_refused(rule, message):
    with pytest.raises(PastureError, match=message):
        life.step_board([[1, 1], [1, 0]], rule)


@pytest.mark.parametrize("shape", [(2, 5000), (5000, 2)])
@pytest.mark.parametrize("kind", [np.ndarray.tolist, lambda array: array.astype(bool)])
def test_extra_space_does_not_grow_with_the_board(shape, kind):
    board = kind(np.random.default_rng(2).integers(2, size=shape))
    life.step_board(kind(np.ones((2, 2), int)))
    tracemalloc.start()
    life.step_board(board, wrap=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4000  # less than a byte for each row or column


def test_no_compiler_and_no_numpy_are_loaded():
    script = "import sys; from pasture import life; life.step_board([[1]], 'HighLife'); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert not {"numba", "llvmlite", "numpy"} & set(modules.split())
