"""Boards as people write them: lists of lists in JSON, Python or NumPy, and tables from spreadsheets."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, pairwise
from typing import NamedTuple

from pasture._errors import LimitError, PastureError
from pasture._text import quoted
from pasture.life._formats.intake.paste import is_comment
from pasture.life._formats.intake.text import Text
from pasture.life._formats.limits import MAX_BOARD_BYTES, MAX_BOARD_LINES

Rows = Sequence[Sequence[int]]

_NUMBER = r"[-+]?\d[\d.,]*(?:e[-+]?\d+)?|true|false"
_ROW = r"[\[({]([^\[\](){}]*)[\])}]"
_FIELD = r"[^\s,;\"']+"
_SINGLE_DIGIT = r"[0-9]"
_DELIMITERS = ";\t|,"  # a comma may be a decimal point between the others


class Matrix(NamedTuple):
    rows: list[bytes]
    spell: Callable[[Rows], str]  # other cells, in the same notation


class _Row(NamedTuple):
    line: int
    fields: list[str]


def read_matrix(text: Text, preamble: int, states: int) -> Matrix:
    """Read all of the text. Its first cells come after `preamble` lines."""
    lines = []
    for number, line in text.lines():
        if text.bytes_read > MAX_BOARD_BYTES or number > MAX_BOARD_LINES:
            limit = f"{MAX_BOARD_BYTES:,} bytes or {MAX_BOARD_LINES:,} lines"
            raise text.error(f"the board is past the limit of {limit}. RLE holds more.", number, LimitError)
        lines.append("" if is_comment(line) else line)
    if re.search(r"[\[({]", lines[preamble]):
        return _read_lists(text, lines, preamble, states)
    return _read_table(text, lines, states)


def _read_lists(text: Text, lines: list[str], preamble: int, states: int) -> Matrix:
    """The rows are the innermost brackets. New cells are put in the very places of the old."""
    source = "\n".join(re.sub(r"(?:#|//).*", "", line).rstrip() for line in lines[preamble:]).rstrip()
    source = re.sub(r"np\.(?:\w+\(([\d.]+)\)|(True|False)_)", r"\1\2", source)
    groups = list(re.finditer(_ROW, source))
    _check_brackets(text, source, groups, preamble + 1)
    spans = [group.span(1) for group in groups]
    if len(groups) == 1 and not re.search(
        r"[\[({]\s*$", re.sub(r"\w\(\s*$", "", source[: groups[0].start()])
    ):
        # One flat list: of strings, or with its rows parted as in MATLAB.
        row = r"[01]{2,}" if re.search(r"[01]{2}", groups[0][1]) else r"[^;\s,][^;\n]*"
        spans = [match.span() for match in re.compile(row).finditer(source, *spans[0])]
    are_strings = all(re.search("[\"']", source[start - 1 : end]) for start, end in spans)
    field = _SINGLE_DIGIT if are_strings and not re.search("[A-Za-z.]", source[spans[0][0] :]) else _FIELD
    rows, line, reached = [], preamble + 1, 0
    for start, end in spans:
        line, reached = line + source.count("\n", reached, start), start
        rows.append(_Row(line, re.findall(field, source[start:end])))
    cells = _cells(text, rows, states, preamble + 1)
    return Matrix(cells, partial(_refilled, source, spans, field, _spelling(rows)))


def _check_brackets(text: Text, source: str, groups: list[re.Match[str]], first_line: int) -> None:
    def fault(cause: str, at: int) -> PastureError:
        return text.error(cause, first_line + source.count("\n", 0, at))

    if "..." in source:
        raise fault(
            '"..." stands where cells were left out. Save the board with numpy.savetxt.', source.index("...")
        )
    if not groups or any(source.count(left) != source.count(right) for left, right in ("[]", "()", "{}")):
        raise fault("the board's brackets do not match: it may be cut short.", len(source))
    gaps = [(0, groups[0].start(), r"(?:[^\W\d][\w.]*+|[\s\[({=:\"'])*+")]
    gaps += [
        (left.end(), right.start(), r"(?:[\s,;]|(?:np\.)?array\(|\))*+") for left, right in pairwise(groups)
    ]
    gaps.append((groups[-1].end(), len(source), r"(?:[\s\])},;]|dtype\s*=\s*[\w.'\"]+)*+"))
    for start, end, allowed in gaps:
        found = re.compile(allowed).match(source, start, end)
        if found and found.end() < end:
            raise fault(
                f"{quoted(source[found.end() : end].strip())} is not part of a list of rows.", found.end()
            )


def _refilled(source: str, spans: list[tuple[int, int]], field: str, spelling: list[str], rows: Rows) -> str:
    parts, reached = [], 0
    for (start, end), row in zip(spans, rows, strict=True):
        gaps = re.split(field, source[start:end])
        cells = (spelling[cell] for cell in row)
        parts += [source[reached:start], gaps[0], *chain.from_iterable(zip(cells, gaps[1:], strict=True))]
        reached = end
    text = "".join(parts) + source[reached:]
    if re.search(r"  True|\[ True", source):  # NumPy pads True to the width of False
        return re.sub(
            r"(?<=[\[,e]) *(True|False)",
            lambda cell: cell[1].rjust(5 + (text[cell.start() - 1] != "[")),
            text,
        )
    return text


def _read_table(text: Text, lines: list[str], states: int) -> Matrix:
    numeric = [line for line in lines[:1000] if re.search(r"(?i)(?:\d|true|false)\W*$", line)][-20:]
    delimiter = next(
        (mark for mark in _DELIMITERS if 2 * sum(mark in line for line in numeric) > len(numeric)), ""
    )
    if not delimiter and any(re.search(r"\d\s+\d|e\s+[tfTF]|\d\.", line) for line in numeric):
        delimiter = " "
    table = [
        _Row(number, _split(line, delimiter, states))
        for number, line in enumerate(lines, 1)
        if line.strip(" -|:=")
    ]
    header, rows = _without_prose(text, table)
    rows = _without_labels(header, _without_margins(rows), states)
    if any("" in row.fields for row in rows):  # then a row may also stop at its last live cell
        width = max(len(row.fields) for row in rows)
        rows = [_Row(line, fields + [""] * (width - len(fields))) for line, fields in rows]
    cells, spelling = _cells(text, rows, states, 1), _spelling(rows)
    joint = delimiter + " " * (delimiter in (",", ";") and f"{delimiter} " in lines[rows[0].line - 1])

    def spell(rows: Rows) -> str:
        return "\n".join(joint.join([spelling[cell] for cell in row]) for row in rows)

    return Matrix(cells, spell)


def _split(line: str, delimiter: str, states: int) -> list[str]:
    line = line.replace('"', "").replace("'", "")
    if delimiter == " ":
        return line.split()
    if not delimiter:
        line = line.strip()
        is_row = 2 * (line.count("0") + line.count("1")) > len(line) or line.isdigit()
        return list(line) if is_row and states <= 10 else [line]
    fields = line.split(delimiter)
    return (
        [field.strip() for field in fields] if " " in line or (delimiter != "\t" and "\t" in line) else fields
    )


def _is_number(field: str) -> bool:
    return field in ("0", "1") or bool(re.fullmatch(_NUMBER, field, re.IGNORECASE))


def _is_prose(row: _Row) -> bool:
    """A title or a note, rather than a row of cells with a slip in it."""
    filled = [field for field in row.fields if field]
    if not filled or filled[0] in ("0", "1"):
        return False
    return 2 * sum(map(_is_number, filled)) <= len(filled)


def _without_prose(text: Text, table: list[_Row]) -> tuple[_Row | None, list[_Row]]:
    """The last title above the cells, and the rows of cells."""
    prose = [_is_prose(row) for row in table]
    filled = [index for index, row in enumerate(table) if any(row.fields) and not prose[index]]
    if not filled or (len(filled) == 1 and any(prose) and len(table[filled[0]].fields) < 3):
        first = table[0] if table else _Row(1, [])
        raise text.error(
            f"{quoted(' '.join(first.fields))} is not the start of a pattern or a board.", first.line
        )
    start = max((index + 1 for index in range(filled[0]) if prose[index]), default=0)
    end = next((index for index in range(filled[-1], len(table)) if prose[index]), len(table))
    return table[start - 1] if start else None, table[start:end]


def _without_margins(rows: list[_Row]) -> list[_Row]:
    """Where dead cells are spelled out, empty rows and columns around them are no part of the board."""
    if not any(_state(field) == 0 for field in _distinct(rows) if field):
        return rows
    filled = [index for index, row in enumerate(rows) if any(row.fields)]
    rows = rows[filled[0] : filled[-1] + 1]
    left = min(_leading_gap(fields) for _, fields in rows if any(fields))
    right = max(len(fields) - _leading_gap(fields[::-1]) for _, fields in rows if any(fields))
    return [_Row(line, fields[left:right] or [""]) for line, fields in rows]


def _leading_gap(fields: list[str]) -> int:
    return next(index for index, field in enumerate(fields) if field)


def _without_labels(header: _Row | None, rows: list[_Row], states: int) -> list[_Row]:
    """Without a first row that numbers the columns, and a first column that numbers or names the rows."""

    def counts_up(fields: list[str], least: int) -> bool:
        start = int(fields[:1] == ["1"])
        numbers = range(start, start + len(fields))
        return numbers.stop > least and fields == list(map(str, numbers))

    # A row of 0, 1, 2 may as well be a slip, so only a longer count, or an empty corner, is taken for labels.
    top, corner = rows[0].fields, bool(header and not header.fields[0])
    if (
        len(rows) > 1
        and not top[0]
        and counts_up(top[1:], 0)
        and counts_up([row.fields[0] for row in rows[1:]], 1)
    ):
        rows, corner = rows[1:], True
    elif len(rows) > 1 and (counts_up(top, states + 1) or (not top[0] and counts_up(top[1:], states))):
        rows = rows[1:]
    side = [row.fields[0] for row in rows]
    named = (
        len(rows) > 1 and len(set(side)) == len(side) and all(name and not _is_number(name) for name in side)
    )
    if named or counts_up(side, 1 if corner else states if header else states + 1):
        return [_Row(line, fields[1:]) for line, fields in rows]
    return rows


def _distinct(rows: list[_Row]) -> set[str]:
    return set(chain.from_iterable(row.fields for row in rows))


def _state(field: str) -> int | None:
    if field.lower() in ("", "false", "true"):
        return int(field.lower() == "true")
    number = re.fullmatch(r"\+?([0-9]{1,3})(?:[.,]0*)?(?:[eE]\+?0+)?", field)
    return int(number[1]) if number else None


def _cells(text: Text, rows: list[_Row], states: int, first_line: int) -> list[bytes]:
    if not any(row.fields for row in rows):
        raise text.error("the board has no cells.", first_line)
    known = {
        field: state
        for field in _distinct(rows)
        if (state := _state(field)) in range(states) and state is not None
    }
    cells, width = [], len(rows[0].fields)
    for index, (line, fields) in enumerate(rows, 1):
        try:
            cells.append(bytes(map(known.__getitem__, fields)))
        except KeyError as error:
            place = f"row {index}, column {fields.index(error.args[0]) + 1}"
            allowed = "0 or 1" if states == 2 else f"a state from 0 to {states - 1}"
            raise text.error(
                f"the cell in {place} is {quoted(error.args[0])}, not {allowed}.", line
            ) from None
        if len(fields) != width:
            count = f"{len(fields)} cell{'s' * (len(fields) != 1)}"
            raise text.error(f"row {index} has {count}, but row 1 has {width}.", line)
    return cells


def _spelling(rows: list[_Row]) -> list[str]:
    """How the board writes a dead cell and a live one."""
    sample = next((field for row in rows for field in row.fields if field), "0")
    if sample[0].isalpha():
        case = str.upper if sample.isupper() else str.lower if sample.islower() else str.title
        return [case("false"), case("true")]
    return [digit + sample.lstrip("+0123456789") for digit in "01"]
