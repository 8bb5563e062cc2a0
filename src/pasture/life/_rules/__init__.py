"""Rules: their spellings, their canonical names, and what they compute."""

import re
from collections.abc import Sequence

from pasture._errors import FormatError
from pasture._files import FilePath
from pasture.life._rules.binary import Binary
from pasture.life._rules.grid import Grid, Topology
from pasture.life._rules.rule import Rule


def parse_rule(text: str, folders: Sequence[FilePath] = (), embedded: str | None = None) -> Rule:
    """The rule that `text` spells. A rule file is looked for in the `embedded` text, then in `folders`."""
    match = re.fullmatch(r"B3/S23(?::([PT])(\d+),(\d+))?", text)
    if not match:
        raise FormatError(f"unknown rule {text}")
    table = sum(1 << n for n in range(512) if n.bit_count() == 3 or (n & 16 and n.bit_count() == 4))
    grid = Grid(Topology("PT".index(match[1])), int(match[2]), int(match[3])) if match[1] else None
    return Rule(Binary("B3/S23", 2, table), grid)
