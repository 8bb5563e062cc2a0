# mypy: disable-error-code="empty-body"
"""A window: 32×32 cells that live in vector registers, a row to a lane, the leftmost cell the lowest bit.

The rows are dealt out to four *quarters*, so that quarter q holds rows q, q + 4, q + 8 and so on. The rows
above one quarter are then simply the quarter before, and a generation needs two shuffles in place of eight.
Nothing is known beyond the edges, so each generation spoils one more cell on every side.
"""

from collections.abc import Callable
from typing import Any

from pasture._jit import U8, U32, kernel, primitive
from pasture._jit.bits import leading_zeros, mix, trailing_zeros
from pasture._jit.vectors import Vector, equal, lane_bits, less, or_lanes, shuffle, splat, sum_lanes
from pasture.life._rules.circuit import Circuit, Operation

SIDE = 32
QUARTERS = 4
QUARTER_LANES = SIDE // QUARTERS

Bounds = tuple[int, int, int, int]  # left, top, right and bottom; the last two lie just outside

_ROW_IN_LANE = [row for quarter in range(QUARTERS) for row in range(quarter, SIDE, QUARTERS)]
_LANE_OF_ROW = [_ROW_IN_LANE.index(row) for row in range(SIDE)]


class Window(Vector, item=U32, lanes=SIDE):
    pass


class Quarter(Vector, item=U32, lanes=QUARTER_LANES):
    pass


class QuarterBytes(Vector, item=U8, lanes=4 * QUARTER_LANES):
    pass


# Each takes its window twice.
in_reading_order = shuffle(_LANE_OF_ROW)
dealt = shuffle(_ROW_IN_LANE)
_above = shuffle([_LANE_OF_ROW[row - 1] for row in _ROW_IN_LANE])
_below = shuffle([_LANE_OF_ROW[(row + 1) % SIDE] for row in _ROW_IN_LANE])


def _emit_joined(code: Any, *quarters: Any) -> Any:
    halves = [code.lanes_of(*pair, list(range(SIDE // 2))) for pair in (quarters[:2], quarters[2:])]
    return code.lanes_of(*halves, list(range(SIDE)))


@primitive(_emit_joined)
def joined(first: Quarter, second: Quarter, third: Quarter, fourth: Quarter) -> Window: ...


def _emit_folded(code: Any, window: Any) -> Any:
    for lanes in (SIDE // 2, SIDE // 4):
        halves = [code.lanes_of(window, window, list(range(at, at + lanes))) for at in (0, lanes)]
        window = code.or_(*halves)
    return window


@primitive(_emit_folded)
def folded(window: Window) -> Quarter:
    """The quarters overlaid: lane n has the cells of rows 4n to 4n + 3."""


@primitive(lambda code: code.result(_ROW_IN_LANE))
def _row_numbers() -> Window: ...


@primitive(lambda code: code.result([pow(0x9E3779B1, lane + 1, 1 << 31) for lane in range(SIDE)]))
def _odd_numbers() -> Window: ...


@primitive(lambda code, window: code.overloaded("ctpop", code.result, window))
def _row_populations(window: Window) -> Window: ...


def successor_in(circuit: Circuit) -> Callable[[Window], Window]:
    """A kernel that gives a window's next generation."""

    def emit(code: Any, *rows: Any) -> Any:
        zeros, one = code.result([0] * SIDE), code.result([1] * SIDE)
        signals = [zeros, code.not_(zeros), *rows]
        operations = {
            Operation.AND: code.and_,
            Operation.OR: code.or_,
            Operation.XOR: code.xor,
            Operation.AND_NOT: lambda a, b: code.and_(a, code.not_(b)),
            Operation.WEST: lambda a, _: code.shl(a, one),
            Operation.EAST: lambda a, _: code.lshr(a, one),
        }
        for operation, a, b in circuit.gates:
            signals.append(operations[operation](signals[a], signals[b]))
        return signals[circuit.outputs[0]]

    @primitive(emit)
    def gates(above: Window, own: Window, below: Window) -> Window: ...

    @kernel(inline=True)
    def successor(window: Window) -> Window:
        return gates(_above(window, window), window, _below(window, window))

    return successor


@kernel(inline=True)
def is_empty(window: Window) -> bool:
    return or_lanes(folded(window)) == 0


@kernel(inline=True)
def population(window: Window) -> int:
    return sum_lanes(_row_populations(window))


@kernel(inline=True)
def digest(window: Window) -> int:
    return mix(sum_lanes((window ^ window >> 15) * _odd_numbers()))


@kernel(inline=True)
def _occupied_rows(window: Window) -> int:
    return lane_bits(~equal(in_reading_order(window, window), splat(Window, 0)))


@kernel(inline=True)
def bounds_of(window: Window) -> Bounds:
    """The window must not be empty."""
    columns, rows = or_lanes(folded(window)), _occupied_rows(window)
    return (
        trailing_zeros(columns),
        trailing_zeros(rows),
        64 - leading_zeros(columns),
        64 - leading_zeros(rows),
    )


@kernel(inline=True)
def moved(bounds: Bounds, dx: int, dy: int) -> Bounds:
    left, top, right, bottom = bounds
    return left + dx, top + dy, right + dx, bottom + dy


@kernel(inline=True)
def rectangle(left: int, top: int, right: int, bottom: int) -> Window:
    rows = less(_row_numbers(), splat(Window, bottom)) & ~less(_row_numbers(), splat(Window, top))
    return rows & (1 << right) - (1 << left)


@kernel(inline=True)
def some_cell(window: Window) -> tuple[int, int]:
    """The x and y of a live cell. There must be one."""
    lane = trailing_zeros(lane_bits(~equal(window, splat(Window, 0))))
    return trailing_zeros(window[lane]), lane % QUARTER_LANES * QUARTERS + lane // QUARTER_LANES


@kernel(inline=True)
def flooded(start: Window, cells: Window, reach: int) -> Window:
    """The cells that are joined to `start` by hops of at most `reach`. Hops may wrap from top to bottom."""
    while True:
        near = start
        for _ in range(reach):
            near |= near << 1 | near >> 1
            near |= _above(near, near) | _below(near, near)
        if is_empty(near & cells ^ start):
            return start
        start = near & cells
