"""The one way out for every format."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from pasture._errors import FormatError, LimitError
from pasture._files import FilePath, replacing
from pasture._text import quoted
from pasture.life._formats.comments import harmless
from pasture.life._formats.limits import (
    MAX_LISTED_CELLS,
    MAX_OFFSET,
    MAX_TEXT_BYTES,
    too_large,
)
from pasture.life._pattern import Pattern

# Each format's module and function, and then its other names. Any of the names serves as an extension.
_FORMATS = {
    "rle": ("rle.write", []),
    "macrocell": ("macrocell.write", ["mc"]),
    "plaintext": ("plaintext.write", ["cells", "txt"]),
    "life105": ("life105.write", ["lif", "life"]),
    "life106": ("life106.write", []),
    "json": ("board.write_json", []),
    "csv": ("board.write_csv", []),
    "tsv": ("board.write_tsv", []),
}
_GZIP_LEVEL = 4  # several times as fast as the usual 6 on cells, for a few percent more bytes


def dumps(pattern: Pattern, format: str = "rle") -> str:
    """The text of the pattern's file.

    The formats are rle, macrocell, plaintext, life105, life106, json, csv and tsv.
    """
    return b"".join(_blocks(pattern, format)).decode()


def save(pattern: Pattern, path: FilePath, *, format: str | None = None) -> None:
    """Write a file, in the format that its extension names. A further .gz or .zip compresses it.

    A failure leaves any old file whole.
    """
    name = Path(Path(path).name)
    packing = name.suffix.lower() if name.suffix.lower() in (".gz", ".zip") else ""
    inner = Path(name.stem) if packing else name
    format = format or inner.suffix[1:] or "rle"
    blocks = _blocks(pattern, format)
    with replacing(path) as file:
        if packing == ".gz":
            _write_gzip(file, blocks)
        elif packing == ".zip":
            _write_zip(file, blocks, inner.name if inner.suffix else f"{inner}.{format}")
        else:
            file.writelines(blocks)


def _blocks(pattern: Pattern, format: str) -> Iterator[bytes]:
    wanted = "".join(filter(str.isalnum, format.lower()))
    for name, (writer, aliases) in _FORMATS.items():
        if wanted in (name, *aliases):
            module, function = writer.split(".")
            blocks: Iterator[bytes] = getattr(import_module(f"{__package__}.{module}"), function)(pattern)
            return blocks if name == "macrocell" else _limited(blocks)
    known = ", ".join(
        f"{name} (.{aliases[0]})" if aliases else name for name, (_, aliases) in _FORMATS.items()
    )
    raise FormatError(f"{quoted(format)} is not a format that patterns are saved in. Choose from {known}.")


def _limited(blocks: Iterator[bytes]) -> Iterator[bytes]:
    size = 0
    for block in blocks:
        size += len(block)
        if size > MAX_TEXT_BYTES:
            raise LimitError(f"the text is past the limit of {MAX_TEXT_BYTES:,} bytes. Use macrocell (.mc).")
        yield block


def _write_gzip(file: BinaryIO, blocks: Iterator[bytes]) -> None:
    import zlib

    stream = zlib.compressobj(_GZIP_LEVEL, wbits=zlib.MAX_WBITS + 16)
    file.writelines(map(stream.compress, blocks))
    file.write(stream.flush())


def _write_zip(file: BinaryIO, blocks: Iterator[bytes], name: str) -> None:
    from zipfile import ZIP_DEFLATED, ZipFile

    with (
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=_GZIP_LEVEL) as archive,
        archive.open(name, "w") as member,
    ):
        member.writelines(blocks)


def lines(texts: Iterable[str]) -> bytes:
    return "".join(f"{text}\n" for text in texts).encode()


def require_two_states(pattern: Pattern, format_name: str) -> None:
    if (states := pattern._rule.automaton.states) > 2:
        raise FormatError(
            f"{format_name} holds two states, but {pattern.rule} has {states}. Save it as RLE or macrocell."
        )


def rows_of(pattern: Pattern, format_name: str, max_area: int) -> Iterator[bytes]:
    """The states of the box, or of the whole grid, which is what keeps the cells' places on it."""
    x, y, width, height = pattern.box or (0, 0, 1, 1)
    if (grid := pattern._rule.grid) and 0 < grid.width * grid.height <= max_area:
        x, y, width, height = grid.left, grid.top, grid.width, grid.height
    if width * height > max_area:
        raise too_large("area", width * height, max_area, format_name)
    return (row.tobytes() for row in pattern.to_array((x, y, width, height)))


def cells_of(pattern: Pattern, format_name: str) -> Iterator[tuple[int, int]]:
    require_two_states(pattern, format_name)
    if pattern.population > MAX_LISTED_CELLS:
        raise too_large("population", pattern.population, MAX_LISTED_CELLS, format_name)
    if pattern.box and (side := max(pattern.box.width, pattern.box.height)) > MAX_OFFSET:
        raise too_large("width or height", side, MAX_OFFSET, format_name)
    return iter(pattern.cells())


def rule_file(pattern: Pattern) -> list[str]:
    """The lines that define the pattern's rule, if they came in its file."""
    embedded: str | None = getattr(pattern._rule.automaton, "embedded", None)
    return [harmless(line) for line in embedded.strip().split("\n")] if embedded else []
