"""Life-like rules on sets of cells: too short to be wrong."""

from collections import Counter

AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def successor(live, birth=(3,), survival=(2, 3), place=lambda x, y: (x, y)):
    """`place` takes a cell to where it is on the grid, or to None if it is off it."""
    touching = Counter(place(x + dx, y + dy) for x, y in live for dx, dy in AROUND)
    return {
        cell
        for cell in {*touching, *live} - {None}
        if touching[cell] in (survival if cell in live else birth)
    }


def after(generations, live, *rule):
    for _ in range(generations):
        live = successor(live, *rule)
    return live


def torus(width, height):
    """A size of 0 is endless."""

    def wrap(value, size):
        return (value + size // 2) % size - size // 2 if size else value

    return lambda x, y: (wrap(x, width), wrap(y, height))


def plane(width, height):
    return lambda x, y: (x, y) if torus(width, height)(x, y) == (x, y) else None
