"""Rules defined in Golly's rule files, and where those are found."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import takewhile
from pathlib import Path

from pasture._errors import FormatError
from pasture._files import FilePath, decode
from pasture._text import printable, quoted
from pasture.life._rules.circuit import Circuit
from pasture.life._rules.rule import Automaton, Color
from pasture.life._rules.rule_file.gates import circuit_of
from pasture.life._rules.rule_file.sections import Section, is_number, rules_in
from pasture.life._rules.rule_file.table import Table, read_table
from pasture.life._rules.rule_file.tree import Tree, read_tree

GOLLY_FOLDERS = (
    "~/.golly/Rules",
    "~/Library/Application Support/Golly/Rules",
    "~/AppData/Roaming/Golly/Rules",
    "/usr/local/share/golly/Rules",
    "/usr/share/golly/Rules",
)
_FEW_GATES = 300
_BUILT_IN = "WireWorld"
_EMBEDDED = "the pattern's @RULE block"
_NAME = r"\w[\w.,+=()-]{0,199}"  # never a path

Sections = dict[str, Section]


@dataclass(frozen=True)
class RuleFile(Automaton):
    logic: Table | Tree = field(repr=False, hash=False)
    palette: tuple[tuple[int, Color], ...] = field(repr=False)
    embedded: str | None = field(repr=False, compare=False)  # the text, if it came inside a pattern file

    @cached_property
    def tree(self) -> Tree | None:
        """None for a table that is too intricate to become one."""
        return self.logic.tree() if isinstance(self.logic, Table) else self.logic

    def circuits(self) -> tuple[Circuit, ...]:
        """None for a large rule, which HashLife runs faster by looking cells up."""
        return self._circuits

    @cached_property
    def _circuits(self) -> tuple[Circuit, ...]:
        circuit = circuit_of(self.tree, _FEW_GATES) if self.tree else None
        return (circuit,) if circuit else ()

    def colors(self) -> dict[int, Color]:
        return dict(self.palette)


def find_rule_file(name: str, folders: Sequence[FilePath] = (), embedded: str | None = None) -> RuleFile:
    """The rule of that name in the `embedded` text, in `folders`, built in, or in an installed Golly.

    As in Golly, a file with colours alone lends them to one found later.
    """
    if not re.fullmatch(_NAME, name):
        raise FormatError(
            f"{quoted(name)} is neither a rule, like B3/S23, nor the name of a rule file, like WireWorld. "
            "For a rule file, give its name alone, and its folder with --rule-dir."
        )
    colors = None
    for found_name, sections in _candidates(name, folders, embedded):
        colors = colors or sections.get("COLORS")
        if heading := next((heading for heading in sections if heading in ("TABLE", "TREE")), None):
            logic = _read(heading, sections[heading])
            palette = _palette(colors or _shared_colors(name, folders, embedded), logic.states)
            text = embedded if sections[heading].source == _EMBEDDED else None
            return RuleFile(found_name, logic.states, logic, tuple(palette.items()), text)
    raise _missing(name, folders, embedded)


def _candidates(
    name: str, folders: Sequence[FilePath], embedded: str | None
) -> Iterator[tuple[str, Sections]]:
    """Each definition of the rule in the order of the search, with the rule's canonical name."""
    if sections := rules_in(embedded or "", _EMBEDDED).get(name):
        yield name, sections
    yield from _files(name, list(map(Path, folders)))
    if name.lower() == _BUILT_IN.lower():
        yield from _files(_BUILT_IN, [Path(__file__).parent])
    yield from _files(name, _golly_folders())


def _golly_folders() -> list[Path]:
    # Unlike Path's, these two functions never raise, even for a user without a home.
    return [Path(folder) for folder in map(os.path.expanduser, GOLLY_FOLDERS) if os.path.isdir(folder)]  # noqa: PTH112


def _files(name: str, folders: list[Path]) -> Iterator[tuple[str, Sections]]:
    for path in (folder / f"{name}.{kind}" for folder in folders for kind in ("rule", "table", "tree")):
        if not path.is_file():
            continue
        text, whole = decode(path.read_bytes()), printable(str(path))
        if path.suffix != ".rule":  # from before rule files had sections
            yield name, {path.suffix[1:].upper(): Section(whole, 0, text)}
        elif rules := rules_in(text, whole):
            yield name, rules.get(name) or next(iter(rules.values()))
        else:
            raise Section(whole, 1, text).fault(f"a rule file starts with @RULE {name}.")


@lru_cache(8)
def _read(heading: str, section: Section) -> Table | Tree:
    logic = read_table(section) if heading == "TABLE" else read_tree(section)
    if not logic.keeps_empty_space():
        raise section.fault("this rule brings empty space to life, which a rule file may not do.")
    return logic


def _shared_colors(name: str, folders: Sequence[FilePath], embedded: str | None) -> Section | None:
    """Foo-1 and Foo-2 may leave their colours to Foo-shared."""
    family = name.rpartition("-")[0]
    relatives = _candidates(f"{family}-shared", folders, embedded) if family else ()
    return next((sections["COLORS"] for _, sections in relatives if "COLORS" in sections), None)


def _palette(section: Section | None, states: int) -> dict[int, Color]:
    """A line is a state and its colour, or two colours for the live states to span. Golly skips others."""
    palette: dict[int, Color] = {}
    for line in section.lines() if section else ():
        match [min(int(word), 255) for word in takewhile(is_number, line.text.replace(",", " ").split())]:
            case [r0, g0, b0, r1, g1, b1, *_]:
                for state in range(1, states):
                    share = (state - 1) / max(states - 2, 1)
                    r, g, b = (round(a + (z - a) * share) for a, z in ((r0, r1), (g0, g1), (b0, b1)))
                    palette[state] = r, g, b
            case [state, r, g, b, *_] if state < states:
                palette[state] = r, g, b
    return palette


def _missing(name: str, folders: Sequence[FilePath], embedded: str | None) -> FormatError:
    for _, sections in _candidates(name, folders, embedded):
        return sections["RULE"].fault(f"the rule {name} has neither a @TABLE nor a @TREE.")
    places = [printable(str(Path(folder).absolute())) for folder in (*folders, *_golly_folders())]
    if others := rules_in(embedded or "", _EMBEDDED):
        places.insert(0, f"{_EMBEDDED} (which defines {quoted(next(iter(others)))})")
    if not _golly_folders():
        places.append("the folders of an installed Golly (there is none)")
    return FormatError(
        f"unknown rule {quoted(name)}: there is no {name}.rule in {' or '.join(dict.fromkeys(places))}. "
        "Put it beside the pattern, or pass its folder with --rule-dir."
    )
