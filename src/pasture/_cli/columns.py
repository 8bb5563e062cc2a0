"""Plain tables, which are the same on a terminal and in a pipe, and never cut a cell short."""

from collections.abc import Sequence

import click

_WIDEST = 32  # a longer cell pushes the rest of its own row along


def echo_columns(alignments: str, rows: Sequence[Sequence[str]]) -> None:
    """Print the rows indented, with each column aligned left (<) or right (>)."""
    columns = zip(*rows, strict=True)
    widths = [max((len(cell) for cell in column if len(cell) <= _WIDEST), default=0) for column in columns]
    for row in rows:
        cells = zip(row, alignments, widths, strict=True)
        click.echo(
            "".join(f"  {cell:{side}{width}}" for cell, side, width in cells if cell or width).rstrip()
        )
