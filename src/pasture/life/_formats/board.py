"""Boards as patterns: read from any notation in `boards`, and written as JSON, CSV or TSV."""

from collections.abc import Iterator

from pasture._notices import announce
from pasture.life._formats.boards import read_matrix
from pasture.life._formats.cells.run_reader import RunReader, symbols_for
from pasture.life._formats.intake.draft import CONWAY, Draft
from pasture.life._formats.limits import MAX_BOARD_AREA
from pasture.life._formats.writing import rows_of
from pasture.life._pattern import Pattern

_NUMERALS = [str(state) for state in range(256)]


def read(draft: Draft) -> Pattern:
    rule, runs = draft.rule(), RunReader(draft)
    rows = read_matrix(draft.text, draft.preamble, rule.automaton.states).rows
    symbols = symbols_for(rule.automaton.states)
    for row in rows:
        runs.draw(row.decode("latin-1").translate(symbols).encode() + b"$", draft.text.line)
    return draft.unplaced(runs.tree(rule), rule, len(rows[0]), len(rows))


def write_json(pattern: Pattern) -> Iterator[bytes]:
    for index, row in enumerate(_joined(pattern, ", ")):
        yield (b",\n [" if index else b"[[") + row + b"]"
    yield b"]\n"


def write_csv(pattern: Pattern) -> Iterator[bytes]:
    return (row + b"\n" for row in _joined(pattern, ","))


def write_tsv(pattern: Pattern) -> Iterator[bytes]:
    return (row + b"\n" for row in _joined(pattern, "\t"))


def _joined(pattern: Pattern, joint: str) -> Iterator[bytes]:
    for row in rows_of(pattern, "a board", MAX_BOARD_AREA):
        yield joint.join([_NUMERALS[state] for state in row]).encode()
    if pattern.rule != CONWAY:
        announce(f"A board does not hold its rule: give --rule {pattern.rule} when you open it.")
