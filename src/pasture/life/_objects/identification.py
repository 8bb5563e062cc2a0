"""What `identify` answers, and how it reads."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import gcd
from typing import Literal

from pasture._text import grouped
from pasture.life._objects.growth import Growth
from pasture.life._objects.names import names_in

Kind = Literal["still life", "oscillator", "spaceship", "settles", "grows", "unknown"]


@dataclass(frozen=True, kw_only=True)
class Identification:
    """What a pattern is or becomes. A field that does not apply is None, and `str` gives a sentence."""

    kind: Kind
    rule: str
    period: int | None = None
    displacement: tuple[int, int] | None = None
    apgcode: str | None = None
    lifespan: int | None = None  # counted from the pattern's own generation
    final_population: int | None = None
    objects: Mapping[str, int] | None = None  # by apgcode, the commonest first
    growth: Growth | None = None
    generations: int | None = None  # how far it looked, where the answer is not a proof
    note: str | None = None  # what it could not tell, and why

    @property
    def name(self) -> str | None:
        return self.names.get(self.apgcode or "")

    @property
    def names(self) -> dict[str, str]:
        """The common names of the pattern and its objects, by apgcode, for those that have one."""
        return names_in(self.rule, [self.apgcode or "", *(self.objects or ())])

    @property
    def speed(self) -> str | None:
        """Like "c/4 diagonal", for what moves."""
        if not (self.period and self.displacement and any(self.displacement)):
            return None
        lesser, greater = sorted(map(abs, self.displacement))
        common = gcd(lesser, greater, self.period)
        lesser, greater, period = lesser // common, greater // common, self.period // common
        if 0 < lesser < greater:
            return f"({greater},{lesser})c/{period} oblique"
        fraction = f"{greater if greater > 1 else ''}c{f'/{period}' if period > 1 else ''}"
        return f"{fraction} {'diagonal' if lesser else 'orthogonal'}"

    def __str__(self) -> str:
        return " ".join(filter(None, [f"{self._sentence()}.", self.note]))

    def _sentence(self) -> str:
        period = f"period {grouped(self.period or 0)}"
        motion = f"{period}, moving {self.displacement} at {self.speed}" if self.speed else period
        looked = _count(self.generations or 0, "generation")
        match self.kind:
            case "unknown":
                return f"unknown after {looked}"
            case "grows":
                beat = f", with {period}" if self.period else ""
                return f"keeps growing: {self.growth}{beat} (observed for {looked}, not proven)"
            case "settles" if not self.final_population:
                return f"dies out after {_count(self.lifespan, 'generation')}" if self.lifespan else "empty"
            case "settles":
                cycle = f", in a cycle of {motion}" if self.period else ""
                after = _count(self.lifespan or 0, "generation")
                return f"settles after {after}, with {_count(self.final_population or 0, 'cell')}{cycle}"
        what = {"still life": "a still life", "oscillator": f"an oscillator of {period}"}
        phrases = [self.name, what.get(self.kind, f"a spaceship of {motion}"), self.apgcode]
        return ", ".join(filter(None, phrases))


def _count(number: int, noun: str) -> str:
    return f"{grouped(number)} {noun}{'s' * (number != 1)}"
