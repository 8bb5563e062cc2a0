"""Rules: their spellings, their canonical names, and what they compute.

Each family is imported only when a rule of its own is met, so that B3/S23 costs next to nothing.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from pasture._errors import FormatError, LimitError
from pasture._files import FilePath
from pasture._text import quoted
from pasture.life._rules.binary import Binary
from pasture.life._rules.grid import parse_grid
from pasture.life._rules.notation import parse_binary
from pasture.life._rules.rule import Automaton, Rule

MAX_RULE_LENGTH = 1000


def parse_rule(text: str, folders: Sequence[FilePath] = (), embedded: str | None = None) -> Rule:
    """The rule that `text` spells. A rule file is looked for in the `embedded` text, then in `folders`."""
    if len(text) > MAX_RULE_LENGTH:
        raise LimitError(f"the rule {quoted(text)} is past the limit of {MAX_RULE_LENGTH:,} characters.")
    name, _, suffix = map(str.strip, text.partition(":"))
    if not name:
        raise FormatError(f"{quoted(text)} names no rule. Conway's is B3/S23.")
    return Rule(_automaton(name, folders, embedded), parse_grid(suffix))


def _automaton(name: str, folders: Sequence[FilePath], embedded: str | None) -> Automaton:
    """A notation comes first, then a rule that the pattern brings along, a built-in name, and a file."""
    try:
        return _parse_notation(name)
    except FormatError as error:
        fault = FormatError(f"the rule {quoted(name, 100)} is not valid: {error}")

    from pasture.life._rules.names import spelled_out, unsupported_family

    if not (embedded and re.search(rf"^\s*@RULE\s+{re.escape(name)}(?!\S)", embedded, re.MULTILINE)):
        if spelling := spelled_out(name):
            return _parse_notation(spelling)
        fault_is_plain = "/" in name or "," in name  # no file has such a name
        if family := unsupported_family(name):
            fault = FormatError(f"the rule {quoted(name)} cannot be run: {family} are not supported.")
        if fault_is_plain:
            raise fault
        if family or re.match(r"MAP|(?i:[bs][0-9]|g[0-9]+b|w[0-9]+$|[0-9]+$)", name):
            return _find_file(name, folders, embedded, fault)
    return _find_file(name, folders, embedded, None)


def _find_file(
    name: str, folders: Sequence[FilePath], embedded: str | None, fault: FormatError | None
) -> Automaton:
    """`fault` is the better thing to say if there is no such file."""
    from pasture.life._rules.rule_file import find_rule_file

    try:
        return find_rule_file(name, folders, embedded)
    except FormatError:
        if fault:
            raise fault from None
        raise


@lru_cache(maxsize=256)
def _parse_notation(spaced: str) -> Automaton:
    text = "".join(spaced.split())
    lower = text.lower()
    if re.match(r"r[0-9]+,|[0-9]+(,[0-9]+){4}$", lower):
        from pasture.life._rules.larger import parse_larger

        if larger := parse_larger(text):
            return larger
    if lower.endswith("history"):
        from pasture.life._rules.history import history_of
        from pasture.life._rules.names import spelled_out

        name = text[: -len("history")]
        if not isinstance(base := _parse_notation(spelled_out(name) or name), Binary):
            raise FormatError("History goes after a two-state rule, as in B36/S23History.")
        return history_of(base)
    if not re.fullmatch(r"b[0-8]*/s[0-8]*", lower):
        from pasture.life._rules.generations import parse_generations

        if generations := parse_generations(text):
            return generations
    return parse_binary(text)
