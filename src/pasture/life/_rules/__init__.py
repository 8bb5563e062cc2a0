"""Rules: their spellings, their canonical names, and what they compute.

Each family is imported only when a rule of its own is met, so that B3/S23 costs next to nothing.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from os.path import isfile
from pathlib import Path

from pasture._errors import FormatError, LimitError
from pasture._files import FilePath
from pasture._text import quoted
from pasture.life._rules.grid import parse_grid
from pasture.life._rules.notation import parse_binary
from pasture.life._rules.rule import Automaton, Rule

MAX_RULE_LENGTH = 1000

_DASHES = str.maketrans("‐‑‒–—−", "------")  # as copied from a web page
_LIKE_A_NOTATION = r"MAP|(?i:[bs][0-9/]|g[0-9]+b|w[0-9]+$|[0-9]*(/|,|$)|[0-9][^/]*/|map.{20})"


def parse_rule(text: str, folders: Sequence[FilePath] = (), embedded: str | None = None) -> Rule:
    """The rule that `text` spells. A rule file is looked for in the `embedded` text, then in `folders`."""
    if len(text) > MAX_RULE_LENGTH:
        raise LimitError(f"the rule {quoted(text)} is past the limit of {MAX_RULE_LENGTH:,} characters.")
    name, _, suffix = map(str.strip, text.partition(":"))
    if not name:
        raise FormatError(f"{quoted(text)} names no rule. Conway's is B3/S23.")
    automaton = _automaton(name, folders, embedded)
    return Rule(automaton, automaton.fit(parse_grid(suffix)))


def _automaton(name: str, folders: Sequence[FilePath], embedded: str | None) -> Automaton:
    """A notation comes first, then a rule file of the user's own, a well-known name, and other rule files."""
    if "," in name:
        from pasture.life._rules.larger import parse_larger

        if larger := parse_larger(name):
            return larger
    try:
        return _parse_notation(name)
    except FormatError as error:
        malformed = f"the rule {quoted(name, 100)} is not valid: {error}"

    from pasture.life._rules.names import spelled_out, unsupported_family

    if (spelling := spelled_out(name)) and (name == "Life" or not _is_brought(name, folders, embedded)):
        return _automaton(spelling, (), None)

    from pasture.life._rules.rule_file import find_rule_file

    try:
        return find_rule_file(name, folders, embedded)
    except FormatError:
        if _is_brought(name, folders, embedded):
            raise  # the fault is in the file
        if family := unsupported_family(name):
            raise FormatError(f"the rule {quoted(name)} cannot be run: {family} are not supported.") from None
        if re.match(_LIKE_A_NOTATION, name):
            raise FormatError(malformed) from None
        raise


def _is_brought(name: str, folders: Sequence[FilePath], embedded: str | None) -> bool:
    beside = any(isfile(Path(folder, f"{name}.rule")) for folder in folders)  # noqa: PTH113 (it never raises)
    return beside or bool(re.search(rf"@RULE\s+{re.escape(name)}(?!\S)", embedded or ""))


@lru_cache(maxsize=256)
def _parse_notation(spaced: str) -> Automaton:
    text = "".join(spaced.split()).translate(_DASHES)
    lower = text.lower()
    if lower.endswith("history"):
        from pasture.life._rules.history import history_of
        from pasture.life._rules.names import spelled_out

        name = text[: -len("history")]
        return history_of(parse_binary(spelled_out(name) or name))
    if not re.fullmatch(r"b[0-8]*/s[0-8]*", lower):
        from pasture.life._rules.generations import parse_generations

        if generations := parse_generations(text):
            return generations
    return parse_binary(text)
