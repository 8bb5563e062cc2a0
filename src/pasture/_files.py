"""Reading text however it was saved, and writing files so that a failure loses nothing."""

import codecs
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

FilePath = str | os.PathLike[str]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Latin-1, with every line ending as a newline."""
    try:
        text = data.decode(likely_encoding(data))
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def likely_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in every other byte.
    start = data[:200]
    if start[1::2].count(0) * 4 > len(start):
        return "utf-16-le"
    if start[::2].count(0) * 4 > len(start):
        return "utf-16-be"
    return "utf-8"


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole. On any failure the old file stays."""
    given = Path(path)
    if given.exists() and not given.is_file():
        with given.open("wb") as device:  # a pipe or a device cannot be replaced
            yield device
        return
    target = given.resolve()  # write through a link, not over it
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    except OSError as error:
        error.filename, error.filename2 = os.fspath(path), None  # the user never heard of the draft
        raise
    finally:
        draft.unlink(missing_ok=True)
