"""How large a pattern file may be. docs/formats.md states these."""

from pasture._errors import LimitError
from pasture._text import grouped

MAX_TEXT_BYTES = 1_500_000_000  # after unpacking
MAX_REMARK_BYTES = 32_000_000  # comments, an embedded rule, and whatever else surrounds the cells
MAX_REMARK_LINES = 500_000
MAX_LINE_BYTES = 32_000_000  # but RLE data may be one line of any length
MAX_DIGITS = 100_000  # in a generation or a position
MAX_DEPTH = 100_000  # of a macrocell tree
MAX_SPAN = 10**18  # the width or height of anything but macrocell, and so the longest run
MAX_OFFSET = 10**17  # of a cell from the first, in Life 1.05 and 1.06
MAX_BOARD_BYTES = 100_000_000
MAX_BOARD_LINES = 1_000_000
MAX_SPARE_LEAVES = 1 << 20  # that long runs may fill, beyond one for each byte of text

# When saving.
MAX_RLE_CELLS = 1_000_000_000
MAX_RLE_LEAVES = 1 << 24
MAX_LISTED_CELLS = 10_000_000  # in Life 1.05 and 1.06
MAX_PLAINTEXT_AREA = 1 << 29
MAX_BOARD_AREA = 30_000_000


def too_large(what: str, size: int, limit: int, format_name: str) -> LimitError:
    return LimitError(
        f"the pattern's {what}, {grouped(size)}, is past the limit of {limit:,} for {format_name}. "
        "Crop it first, or save it as macrocell (.mc), which holds any size."
    )
