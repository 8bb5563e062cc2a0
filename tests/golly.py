"""bgolly as an oracle: it runs a pattern file, and its answer is read here without pasture's help."""

import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from tests.peers import golly_folder, program


class Outcome(NamedTuple):
    rule: str  # canonical
    generation: int
    cells: dict  # from (x, y) to state


class RefusedError(Exception):
    """bgolly did not take the file."""


def run_file(path, generation=0, algorithm="HashLife", rules=None):
    """The file at an absolute generation. `rules` is the folder of rule files, by default Golly's.

    The algorithm is HashLife, QuickLife, Generations, Larger than Life or RuleLoader. QuickLife and Larger
    than Life cannot write positions, so their cells come with the top-left corner of their box at (0, 0).
    """
    placed = algorithm not in ("QuickLife", "Larger than Life")
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "out.mc" if placed else "out.rle")
        command = [program("bgolly", "golly"), "-q", "-q", "-a", algorithm, "-m", str(generation), "-i", "1"]
        command += ["-s", f"{rules or golly_folder() / 'Rules'}/", "-o", output, path]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=90)
        if done.returncode or not output.exists():
            raise RefusedError(done.stdout + done.stderr)
        text = output.read_text(errors="replace")
    return read_macrocell(text) if placed else _read_rle(text, generation)


def run_cells(cells, rule, generations=0, algorithm="HashLife", rules=None):
    """As `run_file`, for a mapping from (x, y) to state, or a collection of (x, y)."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "in.rle")
        path.write_text(rle(cells if isinstance(cells, dict) else dict.fromkeys(cells, 1), rule))
        return run_file(path, generations, algorithm, rules)


def cells_of(pattern):
    """One of our patterns, in the form of `Outcome.cells`."""
    cells = pattern.cells()
    if pattern._rule.automaton.states == 2 or not cells:
        return dict.fromkeys(cells, 1)
    states = pattern.to_array()
    return dict(zip(cells, states[states != 0].tolist(), strict=True))


def at_origin(cells):
    """The cells with the top-left corner of their box at (0, 0)."""
    left, top = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    return {(x - left, y - top): state for (x, y), state in cells.items()}


def rle(cells, rule):
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*cells or [(0, 0)], strict=True))
    rows = "$\n".join("".join(_symbol(cells.get((x, y), 0)) for x in xs) for y in ys)
    return f"#CXRLE Pos={xs[0]},{ys[0]}\nx = {len(xs)}, y = {len(ys)}, rule = {rule}\n{rows}!\n"


def _symbol(state):
    high, low = divmod(state - 1, 24)
    return " pqrstuvwxy"[high].strip() + chr(ord("A") + low) if state else "."


def _read_rle(text, generation):
    header, _, body = text[text.index("x = ") :].partition("\n")
    cells, x, y = {}, 0, 0
    for digits, symbol in re.findall(r"(\d*)([p-y]?[A-X]|[bo.$])", body.replace("\n", "")):
        count = int(digits or 1)
        if symbol == "$":
            x, y = 0, y + count
            continue
        if symbol not in "b.":
            state = 1 if symbol == "o" else ord(symbol[-1]) - ord("A") + 1
            state += 24 * (ord(symbol[0]) - ord("o")) if len(symbol) == 2 else 0
            cells.update({(x + step, y): state for step in range(count)})
        x += count
    return Outcome(header.partition("rule = ")[2].strip(), generation, cells)


def read_macrocell(text):
    notes = {line[1]: line[2:].strip() for line in text.splitlines() if line.startswith("#")}
    nodes = [None, *(line for line in text.splitlines() if line and line[0] not in "[#")]
    cells = {}

    def level_of(node):
        return int(nodes[node].split()[0]) if nodes[node][0].isdigit() else 3

    def paint(node, left, top):
        if not nodes[node][0].isdigit():
            for y, row in enumerate(nodes[node].split("$")):
                cells.update({(left + x, top + y): 1 for x, cell in enumerate(row) if cell == "*"})
            return
        level, *children = map(int, nodes[node].split())
        for place, child in enumerate(children):
            x, y = left + (place % 2 << level - 1), top + (place // 2 << level - 1)
            if child and level == 1:
                cells[x, y] = child
            elif child:
                paint(child, x, y)

    if root := len(nodes) - 1:
        half = 1 << level_of(root) - 1
        paint(root, -half, 1 - half)
    return Outcome(notes.get("R", ""), int(notes.get("G", 0)), cells)
