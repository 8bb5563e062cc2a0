"""Stepping the patches that are due. A generation may take several calls, since one can take seconds."""

from pasture._jit import U8, Ptr, kernel
from pasture._jit.bits import leading_zeros, lesser, trailing_zeros
from pasture._jit.pointers import address_of, atomic_replace, atomic_write, clear, copy, struct_at
from pasture._jit.vectors import equal, lane_bits, load, splat, store
from pasture.life._engines.bytewise import Cells
from pasture.life._engines.crew import Crew, share
from pasture.life._engines.larger.counting import LANES, Bench, count, find_edge, successors, sums_needed
from pasture.life._engines.larger.patches import Quilt, include, make_due, patch_at, place, stretch

_NEVER_BORN = -(1 << 30)  # the count of a cell beyond the grid's edge


@kernel
def run(quilt: Quilt, crew: Crew, generations: int) -> int:
    done = 0
    while done < generations and quilt.fuel > 0:
        if not quilt.pending:
            _plan(quilt)
        if quilt.full or quilt.at_rest:
            break
        batch = 0
        while quilt.pending and (quilt.fuel > 0 or batch % crew.size):
            quilt.pending, batch = quilt.pending - 1, batch + 1
            quilt.fuel -= _cost(quilt, quilt.due[quilt.pending])
        share(crew, _step_patch, address_of(quilt), batch)
        if not quilt.pending:
            quilt.cells, quilt.spare = quilt.spare, quilt.cells
            done += 1
    return done


@kernel(inline=True)
def _cost(quilt: Quilt, patch: int) -> int:
    due, border = quilt.patches[patch].due[0], 2 * quilt.law.reach
    return (due.right - due.left + border + LANES) * (due.bottom - due.top + border)


@kernel
def _plan(quilt: Quilt) -> None:
    """Find what the last generation's changes can affect."""
    stepped, previous, reach = quilt.due + quilt.capacity + 1, quilt.due_count, quilt.law.reach
    copy(stepped, quilt.due, previous)
    quilt.due_count = quilt.due_cells = 0
    for index in range(previous):
        patch = quilt.patches[stepped[index]]
        area, x, y = patch.changed[0], patch.column << quilt.level, patch.row << quilt.level
        if area.right:
            make_due(
                quilt,
                x + area.left - reach,
                y + area.top - reach,
                x + area.right + reach,
                y + area.bottom + reach,
            )
    for index in range(quilt.due_count):
        quilt.due_cells += _cost(quilt, quilt.due[index])
    quilt.pending, quilt.at_rest = quilt.due_count, not (quilt.due_count or quilt.full)


@kernel
def _step_patch(context: int, index: int) -> None:
    quilt = struct_at(Quilt, context)
    number, bench = quilt.due[quilt.pending + index], _take_a_bench(quilt.benches)
    patch = quilt.patches[number]
    due, law = patch.due[0], quilt.law
    left = due.left & -LANES
    x, y = (patch.column << quilt.level) + left, (patch.row << quilt.level) + due.top
    bench.width, bench.height = due.right - left + LANES - 1 & -LANES, due.bottom - due.top
    first_row = _fill_window(quilt, bench, x, y)

    counts, edge = bench.counts, bench.edge
    clear(bench.sums, sums_needed(law, bench))
    clear(counts, bench.width)
    for column in range(lesser(quilt.width - x, bench.width), bench.width):
        counts[column] = _NEVER_BORN
    patch.changed[0].right = 0
    for row in range(-2 * law.reach, bench.height):
        find_edge(law, bench, first_row + row * bench.pitch, row)
        if row >= 0:
            _apply_to_row(quilt, bench, number, left, due.top + row)
            continue
        for column in range(0, bench.width, LANES):
            count(counts + column, edge + column)
    due.right = 0
    atomic_write(bench.taken, 0)


@kernel(inline=True)
def _take_a_bench(benches: Ptr[Bench]) -> Bench:
    """There are as many as threads, and all take the first that is free, so none runs off the end."""
    index = 0
    while not atomic_replace(benches[index].taken, 0, 1):
        index += 1
    return benches[index]


@kernel(inline=True)
def _apply_to_row(quilt: Quilt, bench: Bench, number: int, left: int, y: int) -> None:
    start, law, counts, edge = place(quilt, number, left, y), quilt.law, bench.counts, bench.edge
    old, new, first, end = quilt.cells + start, quilt.spare + start, bench.width, 0
    for x in range(0, bench.width, LANES):
        before = load(Cells, old + x)
        after = successors(law, before, count(counts + x, edge + x))
        store(new + x, after)
        changes = lane_bits(~equal(before, after))
        first = lesser(first, x + trailing_zeros(changes) if changes else first)
        end = x + 64 - leading_zeros(changes) if changes else end
    if end:
        include(quilt.patches[number].changed[0], left + first, y, end - first, 1)


@kernel
def _fill_window(quilt: Quilt, bench: Bench, left: int, top: int) -> Ptr[U8]:
    """With the bench's rectangle at (left, top), and a range more on every side. Returns that corner."""
    reach = quilt.law.reach
    columns, rows = bench.width + 2 * reach, bench.height + 2 * reach
    gap = 2 * LANES + (2 * reach if quilt.law.is_diamond else 0)  # between one row and the next
    bench.pitch = pitch = columns + gap
    corner = bench.window + (2 * reach + 3) * pitch
    clear(bench.window, (2 * reach + 3) * pitch)
    down = 0
    while down < rows:
        y, height = stretch(quilt, top - reach + down, top - reach + rows, quilt.height)
        across = 0
        while across < columns:
            x, width = stretch(quilt, left - reach + across, left - reach + columns, quilt.width)
            cells = quilt.cells + place(quilt, patch_at(quilt, x, y, False), x, y)
            _copy_live(corner + down * pitch + across, pitch, cells, 1 << quilt.level, width, height)
            across += width
        down += height
    if quilt.law.is_diamond:
        for row in range(rows):
            clear(corner + row * pitch + columns, gap)
    return corner + reach * pitch + reach


@kernel(inline=True)
def _copy_live(target: Ptr[U8], pitch: int, cells: Ptr[U8], side: int, width: int, height: int) -> None:
    """Whole vectors, so it spills to the right."""
    alive = splat(Cells, 1)
    for row in range(height):
        for x in range(0, width, LANES):
            store(target + row * pitch + x, equal(load(Cells, cells + row * side + x), alive) & alive)
