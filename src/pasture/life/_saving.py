"""The one way out for every format. It stands above them, since an apgcode is found by evolving."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from pasture._errors import FormatError, LimitError
from pasture._files import FilePath, replacing
from pasture._text import quoted
from pasture.life._formats.limits import MAX_LISTED_CELLS, MAX_TEXT_BYTES, too_large
from pasture.life._formats.writing import announce_lost_rule, require_two_states
from pasture.life._pattern import Pattern

# Each format's module and function, and then its other names. Any of the names serves as an extension.
_FORMATS = {
    "rle": ("_formats.rle.write", []),
    "macrocell": ("_formats.macrocell.write", ["mc"]),
    "plaintext": ("_formats.plaintext.write", ["cells", "txt"]),
    "life105": ("_formats.life105.write", ["lif", "life"]),
    "life106": ("_formats.life106.write", []),
    "json": ("_formats.board.write_json", []),
    "csv": ("_formats.board.write_csv", []),
    "tsv": ("_formats.board.write_tsv", []),
    "python": ("_formats.board.write_python", ["py"]),
    "numpy": ("_formats.board.write_numpy", []),
    "apgcode": ("_saving.write_apgcode", []),
}
_GZIP_LEVEL = 4  # several times as fast as the usual 6 on cells, for a few percent more bytes


def dumps(pattern: Pattern, format: str = "rle") -> str:
    """The text of the pattern's file.

    The formats are rle, macrocell, plaintext, life105, life106, json, csv, tsv, python, numpy and apgcode.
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
            module, function = writer.rsplit(".", 1)
            blocks: Iterator[bytes] = getattr(import_module(f"{__package__}.{module}"), function)(pattern)
            return blocks if name == "macrocell" else _limited(blocks)
    known = ", ".join(
        f"{name} (.{aliases[0]})" if aliases else name for name, (_, aliases) in _FORMATS.items()
    )
    raise FormatError(f"{quoted(format)} is not a format that patterns are saved in. Choose from {known}.")


def write_apgcode(pattern: Pattern) -> Iterator[bytes]:
    """The canonical code, which stands for every phase and orientation."""
    from pasture.life._objects.identify import identify

    require_two_states(pattern, "an apgcode")
    if pattern.population > MAX_LISTED_CELLS:
        raise too_large("population", pattern.population, MAX_LISTED_CELLS, "an apgcode")
    if not (code := identify(pattern).apgcode if pattern.box else "xs0_0"):
        raise FormatError(
            "this pattern has no apgcode, which is for a still life, an oscillator or a spaceship. "
            "Save it as RLE or macrocell."
        )
    announce_lost_rule(pattern, "An apgcode")
    yield f"{code}\n".encode()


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
